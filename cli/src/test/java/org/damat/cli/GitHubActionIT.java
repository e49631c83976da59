package org.damat.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GitHubActionIT {
    private static final Pattern WORKFLOW = Pattern.compile("(?s)```yaml\\n(on: .*?)```");

    @TempDir
    private Path folder;

    /** actionlint reads workflows, and the actions that they use from the same repository. */
    @Test
    void theActionAndTheManualsWorkflowsPassActionlint() {
        Needs.program("actionlint");
        Project home = Project.at(Project.HOME);
        Project repository = Project.at(folder).write("tools/damat/action.yml", home.read("action.yml"));
        List<String> workflows = WORKFLOW.matcher(home.read("docs/ci.md") + home.read("docs/clusters.md"))
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(workflows).hasSize(2);
        workflows.forEach(text -> repository.write(".github/workflows/" + workflows.indexOf(text) + ".yml", text));
        // As the steps of a job, the action's own steps are checked too.
        String steps = StringUtils.substringAfter(home.read("action.yml"), "  steps:\n")
                .indent(2);
        String inputs = Stream.of("workspace", "flags", "save-history")
                .map(name -> name + ": {type: string}")
                .collect(joining(", "));
        repository.write(
                ".github/workflows/steps.yml",
                "on: {workflow_call: {inputs: {" + inputs
                        + "}}}\njobs:\n  steps:\n    runs-on: ubuntu-latest\n    steps:\n" + steps);

        assertThat(repository.shell("mkdir .git && actionlint")).isEmpty();
    }

    @Test
    void itsRunWritesTheJobSummaryEvenIfAGateIsMissed() {
        Project project = Project.in(folder)
                .variable("GITHUB_ACTION_PATH", Project.HOME.toString())
                .variable("GITHUB_STEP_SUMMARY", folder.resolve("job.md").toString())
                .variable("DAMAT_WORKSPACE", ".")
                .variable("DAMAT_FLAGS", "--min-score 90 --singleton '$(touch ran)'");

        assertThat(project.shell("\"$GITHUB_ACTION_PATH/config/action/run.sh\" >/dev/null; echo $?")
                        .strip())
                .isEqualTo("1");
        assertThat(project.read("job.md")).isEqualTo(project.read("results/summary.md"));
        assertThat(folder.resolve("ran")).doesNotExist();
    }
}
