package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateMachinesIT {
    @TempDir
    Path folder;

    @Test
    void aSurvivorsAdviceNamesAPropertyOfTheFileAndTheScoreIsTheTestsOwn() {
        Project project = Project.copyOf("examples/states", folder);

        assertThat(project.damat("properties", "camera.json").ok()).contains("6 liveness, 10 safety and 3 concurrency");
        assertThat(project.run().ok()).contains("4 mutants: 1 killed, 3 live").doesNotContain("With no mutant");
        String named =
                StringUtils.substringBetween(project.column("Advice").get(0), "The property ", " would have killed it");
        assertThat(project.read("property.txt").lines()).contains(named);
        assertThat(project.column("Advice").get(0))
                .endsWith("Camera went from Standby to Standby on shoot, and not to Imaging.");
        assertThat(project.column("Advice").get(3)).doesNotContain("property");
        assertThat(project.command("replay", "--mutant", "0").ok()).contains("It broke the property " + named);
    }

    @Test
    void aViolationWithNoMutantComesFirstWithItsTraceAndIsNoAdvice() {
        Project project = Project.copyOf("examples/states", folder);
        project.shell("sed -i 's/\"shoot\": \"Imaging\"/\"shoot\": \"Off\"/' camera.json");

        assertThat(project.run().ok())
                .containsSubsequence(
                        "With no mutant, ends_switched_off breaks",
                        "Camera: Off -wake-> Standby (Lit); ",
                        "Mutation score");
        assertThat(project.column("Advice").get(0)).doesNotContain("property");
    }

    @Test
    void javaReportsItsTransitionsToo() {
        Project project = Project.copyOf("examples/java", folder)
                .write("m.json", Project.at(Project.HOME).read("examples/states/camera.json"));
        project.shell("sed -i 's|byte.. packet = Packets.pack|damat.DamatProbes.transition(\"Supply\","
                + " \"Open\", \"wake\", \"Open\", null); &|' src/ground/Station.java");

        assertThat(project.run("--fsm", "m.json", "--mutants", "8").ok())
                .contains("Supply went from Open to Open on wake, and not to Closed");
    }
}
