package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportIT {
    @TempDir
    private Path folder;

    @Test
    void oneCommandAndOneProbeGiveAScoreInTheUsersOwnNamesAndUnits() {
        Project project = Project.copyOf("examples/can", folder);
        String tables = project.shell(
                "cat layouts.csv fault_model.csv && rm layouts.csv fault_model.csv && sed -i /^layouts=/d DAMAt_configure.sh");

        project.damat("import", "battery.dbc").ok();
        assertThat(project.shell("cat layouts.csv fault_model.csv"))
                .as("the example has the tables that an import writes")
                .isEqualTo(tables);
        assertThat(project.read("README.md"))
                .contains(Pattern.compile("\\d+ mutants: .*")
                        .matcher(project.run().ok())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group());
        assertThat(String.join("\n", project.column("Evidence"))).contains("STANDBY became", "12.6 V became");
    }

    @Test
    void noFileOfTheUsersIsReplacedAndACheckWritesNothing() {
        Project project = Project.copyOf("examples/can", folder).write("fault_model.csv", "mine");

        assertThat(project.importing("battery.dbc").ok()).contains("fault_model.imported.csv");
        assertThat(project.read("fault_model.csv")).isEqualTo("mine\n");
        project.importing("battery.dbc", "--check").ok();

        String before = project.shell("sed -i 's/7|8@0+/6|7@0+/' battery.dbc && cksum *");
        assertThat(project.importing("battery.dbc", "--check").withStatus(1))
                .contains("Status.voltage differs from the source in Bits");
        project.importing("battery.dbc", "--check", "--messages", "Cel*").ok();
        assertThat(project.shell("cksum *")).isEqualTo(before);
    }
}
