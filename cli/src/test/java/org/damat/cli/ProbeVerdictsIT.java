package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Verdicts that rest on what the probes can tell of their arguments and their surroundings. */
class ProbeVerdictsIT {
    private static final String DRAW = "M,0,1,UINT,INV,0,255,,,,";

    @TempDir
    Path folder;

    /** Its one test runs the program. */
    private Project program(String code) {
        return Project.in(folder)
                .write("subject.c", "#include <unistd.h>\n#include \"FAQAS_dataDrivenMutator.h\"\n" + code)
                .configure("buffer_type=uint8_t")
                .script("./subject");
    }

    private Project inJava() {
        return Project.in(folder)
                .configure("buffer_type=uint8_t\ntarget=java")
                .write("Subject.java", """
                        class Subject {
                            public static void main(String[] arguments) {
                                System.out.println(damat.DamatProbes.mutate_FM_M(new byte[] {10})[0]);
                            }
                        }""")
                .compile("javac -d . Subject.java damat/DamatProbes.java");
    }

    private static String refusedBuild(Project project) {
        return project.run().withStatus(3) + project.shell("cat $(find results -type f -name '*.log')");
    }

    @Test
    void aConstBufferDoesNotBuild() {
        Project project = program("int main(void) { static const uint8_t fixed[2] = {1}; mutate_FM_M(fixed); }");

        assertThat(refusedBuild(project)).contains("cannot be const. Probe a copy");
    }

    @Test
    void anItemPastTheEndOfAnArrayIsNotAppliedAndSaysWhy() {
        Project project = program("""
                int main(void) {
                  struct { uint8_t message[2], next; } both = {{1, 2}, 3};
                  mutate_FM_M(both.message);
                  return both.message[1] != 2 || both.next != 3;
                }""").rows(Project.SHIFT_B, Project.SHIFT_C);

        assertThat(project.judged()).containsExactly("KILLED", "NOT_APPLIED");
        assertThat(project.column("Evidence").get(1)).contains("ended before the item");
    }

    @ParameterizedTest
    @CsvSource({"'flags,INT,IV,8', needs the value 8", "'data[2],INT,IV,1', names data[2]"})
    void aRowThatDoesNotFitItsMemberIsNamed(String row, String why) {
        Project project = program("int main(void) { struct { unsigned flags : 3; char data[2]; } m; mutate_FM_M(&m); }")
                .write("fault_model.csv", "FaultModel,Member,Type,FaultClass,Value\nM,flags,INT,IV,7\nM," + row);

        assertThat(refusedBuild(project)).contains("Line 3 of the fault model " + why);
    }

    @ParameterizedTest
    @CsvSource({"c, none", "c, auto", "java, none", "java, auto"})
    void aProcessWithNoEnvironmentHasTheSameMutantAndSeed(String language, String isolation) {
        boolean inC = language.equals("c");
        String command = inC ? "./subject" : Path.of(System.getProperty("java.home"), "bin/java") + " Subject";
        Project project = (inC ? Project.in(folder) : inJava())
                .rows(DRAW)
                .script("[[ $(env -i %1$s; true) == \"$(%1$s)\" ]]".formatted(command));

        assertThat(project.judged("--isolation", isolation, "--seed", "77")).containsExactly("LIVE");
        assertThat(project.column("Evidence").getFirst()).contains("applied 2 times");
        assertThat(project.shell("env -i " + command)).startsWith("10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"once", "per-mutant"})
    void aDaemonWithNoEnvironmentIsMutatedInASandbox(String build) {
        Project.needSandbox();
        Project project = Project.in(folder).script("""
                mkfifo answer
                env -i /usr/bin/setsid --fork /bin/sh -c 'exec ./subject >answer'
                read -r a _ <answer
                [[ $a == 10 ]]""");

        assertThat(project.judged("--build", build)).containsExactly("KILLED", "LIVE");
    }

    @Test
    void anEmptyRecordVariableKeepsAProcessUnmutated() {
        Project project = Project.in(folder).script("send; [[ $(env -i DAMAT_RECORD= ./subject) == '10 20 30 40' ]]");

        assertThat(project.judged()).containsExactly("LIVE", "LIVE");
    }

    @Test
    void ofModelsThatShareTheirCallsOneWhoseConditionsNeverHoldIsNotCovered() {
        Project project = program("int main(void) { return write(1, \"\\1\\2\", 2) != 2; }")
                .configure("buffer_type=uint8_t\nintercept=intercept.csv")
                .compile("gcc subject.c -o subject")
                .write("intercept.csv", "Function,FaultModels,Path\nwrite,Ping Pong,link")
                .write("fault_model.csv", """
                        FaultModel,DataItem,Span,Type,FaultClass,Delta,When
                        Ping,1,1,UINT,SS,1,[0] == 1
                        Ping,1,1,UINT,SS,1,[0] == 1 and length > 9
                        Pong,1,1,UINT,SS,1,[0] == 2""")
                .script("./subject >link");

        assertThat(project.judged()).containsExactly("LIVE", "NOT_APPLIED", "NOT_COVERED");
    }

    @Test
    void linkTimeOptimizationIsNamedWhereItHidesAWrappedFunction() {
        Project project = Project.in(folder)
                .configure("buffer_type=char\nintercept=intercept.csv\nintercept_by=wrap")
                .write("intercept.csv", "Function,FaultModels,Signature,Buffer,When\nput,M,int put(char b[2]),b,before")
                .write("main.c", "int put(char *); int main(void) { char frame[2] = {0}; return put(frame); }")
                .write("put.c", "int put(char *frame) { return frame[0]; }")
                .compile(
                        "gcc -O2 -flto -DMUTATIONOPT=$1 main.c put.c FAQAS_intercept.c @FAQAS_intercept.flags -o subject")
                .script("./subject");

        assertThat(project.run().withStatus(3)).contains("-flto").doesNotContain("intercept_by=wrap");
    }

    @Test
    void aHexValueOnAFloatIsItsBitPattern() {
        Project project = program("int main(void) { float volts = 1; mutate_FM_M(&volts); return volts != volts; }")
                .configure("buffer_type=float")
                .rows("M,0,1,FLOAT,IV,,,,,,0x7FC00000");

        assertThat(project.judged()).containsExactly("KILLED");
        assertThat(project.column("After")).containsExactly("NaN");
    }

    @Test
    void aMisspeltGateIsRefused() {
        Project project = Project.in(folder).configure("min_scor=90");

        assertThat(project.run().withStatus(2)).contains("min_scor", "Did you mean min_score?");
    }
}
