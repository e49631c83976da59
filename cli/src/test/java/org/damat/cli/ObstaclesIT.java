package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What interception cannot do ends in NOT_APPLIED or an error that names the cause. */
class ObstaclesIT {
    @TempDir
    Path directory;

    private Project createProject(String statements, String faults) {
        return Project.in(directory)
                .configure("layouts=layouts.csv\nintercept=intercept.csv")
                .write("subject.c", "#include <unistd.h>\nint main(int count, char **arguments) { " + statements + " }")
                .compile("gcc subject.c -o subject")
                .write("layouts.csv", "Layout,Field,Type,Bits\nM,level,UINT,8\nM,mode,UINT,8")
                .write("fault_model.csv", "FaultModel,DataItem,FaultClass,Delta,When\n" + faults)
                .write("intercept.csv", "Function,FaultModels,Path\nwrite,M,wire");
    }

    @Test
    void mutantIsNotLiveIfATestCouldNotApplyItToASplitMessage() {
        Project project = createProject(
                        "if (*arguments[1] == 'w') write(1, \"ab\", 2); else write(1, \"a\", 1), write(1, \"b\", 1);",
                        "M,level,SS,1,mode == 98\nM,mode,SS,1,")
                .tests("whole", "split")
                .script("./subject $DAMAT_TEST > wire; [[ $DAMAT_TEST == whole || $(< wire) == a? ]]");

        assertThat(project.run().ok()).contains("a message was split over several calls");
        assertThat(project.column("Status")).containsExactly("NOT_APPLIED", "LIVE");
    }

    @Test
    void failureAfterHalfOfAMutationIsNoKill() {
        // The first part is mutated as if mode could not be 98.
        Project project = createProject(
                        "write(1, \"a\", 1), write(1, \"b\", 1); write(1, \"ac\", 2);", "M,level,SS,1,mode != 98")
                .script("./subject > wire; [[ $(< wire) == ab?? ]]");

        assertThat(project.judged()).containsExactly("NOT_APPLIED");
    }

    @Test
    void errorNamesProgramsThatCouldNotReachAProbe() {
        Project project = createProject("write(1, \"ab\", 2);", "M,level,SS,1,")
                .script("env -i ./subject > wire; printf ab | dd status=none > wire");

        assertThat(project.run().withStatus(3))
                .contains("subject runs without LD_PRELOAD", "dd makes a matching call, but no Program cell names it");
    }
}
