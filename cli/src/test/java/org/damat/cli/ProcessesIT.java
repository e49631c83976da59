package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.CHECK_A;
import static org.damat.cli.Project.COMPILE;
import static org.damat.cli.Project.SHIFT_A;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold for a test's processes, in a sandbox and without one. */
@ParameterizedClass
@ValueSource(strings = {"auto", "none"})
class ProcessesIT {
    @Parameter
    String isolation;

    private Project project;

    @BeforeEach
    void makeAProject(@TempDir Path folder) {
        project = Project.in(folder).configure("isolation=" + isolation);
    }

    @Test
    void aGigabyteOfOutputLeavesItsStartAndEndInASmallHeap() {
        project.rows(SHIFT_A).variable("DAMAT_JAVA_OPTIONS", "-Xmx100m").tests("only,20000");
        project.script("send; [[ $a == 10 ]] && exit; echo START; head -c 1G /dev/zero; echo END; exit 1");

        assertThat(project.judged("--no-confirm")).containsExactly("KILLED");
        assertThat(project.read("results/" + project.column("Log").get(0)))
                .startsWith("START\n")
                .endsWith("END\n")
                .hasSizeLessThan(600_000);
    }

    @Test
    void aTestGetsItsArgumentsItsEnvironmentAndNoInput() {
        project.configure("isolation=" + isolation + "\nexport MINE='a b'; seed=7; singleton=FALSE; exit 9")
                .variable("LC_ALL", "C");
        project.compile("[[ $1/$2/$MUTATIONOPT/$MINE == '-2/FALSE/-2/a b' ]] && " + COMPILE)
                .tests("é/$(date) x,2100")
                .script("""
                set -ex
                [[ $DAMAT_TEST == 'é/$(date) x' && $DAMAT_MUTANT == "$1" && $DAMAT_SEED == 7 && $MINE == 'a b' && $LC_ALL == C ]]
                [[ $3 == "$PWD" && -z $(cat) && -d results/run_$1 && -z $(ls -A "results/run_$1") ]]
                (($1 < 0)) || [[ $(cat "$2") == "$DAMAT_TEST,2250" ]]
                """ + CHECK_A);

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");
    }

    @Test
    void nothingOutlivesAnExecution() {
        String nap = "sleep 600." + Math.abs(project.root.hashCode());
        project.script("""
                trap '' TERM
                %1$s &
                setsid -f %1$s
                env -i %1$s &
                send
                [[ $a == 10 ]] || %1$s""".formatted(nap));

        assertThat(project.judged("--no-confirm")).containsExactly("KILLED", "LIVE");
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").endsWith(nap));
    }

    @Test
    void anExecutionThatIsEndedHasItsRealProcessorTime() throws IOException {
        project.rows(SHIFT_A)
                .script("send; [[ $a == 10 ]] || sleep 600")
                .run("--no-confirm", "--hang-limit", "2s")
                .ok();

        assertThat(project.result()
                        .verdicts()
                        .getFirst()
                        .bestEvidence()
                        .orElseThrow()
                        .usage())
                .matches(usage -> usage.millis() >= 2000 && usage.cpuMillis() < usage.millis() / 2);
    }

    @Test
    void aProgramThatReplacesTheScriptUnderAnEmptyEnvironmentIsStillMutated() {
        project.rows(SHIFT_A).script("exec env -i /bin/sh -c './subject | grep ^10'");

        assertThat(project.judged()).containsExactly("KILLED");
    }

    @Test
    void aScriptThatSignalsItsOwnGroupKeepsItsStatus() {
        assertThat(project.script("trap '' TERM; kill 0 $PPID; " + CHECK_A).judged())
                .containsExactly("KILLED", "LIVE");
    }

    @Test
    void aMutantThatAllocatesWithoutEndDiesAlone() {
        // tail holds its input until the first line ends. The address limit is only a net under the test.
        project.tests("only,20000").script("ulimit -v 6000000; send; [[ $a == 10 ]] || tail /dev/zero");

        assertThat(project.judged("--no-confirm")).containsExactly("KILLED", "LIVE");
        assertThat(project.column("Evidence").get(0)).contains("MB of memory");
    }

    @Test
    void theMemorySettingIsALimitForAllExecutions() {
        project.rows(SHIFT_A)
                .tests("only,20000")
                .script("send; [[ $a == 10 ]] || { head -c 300M /dev/zero; sleep 15; } | tail");

        assertThat(project.judged("--no-confirm", "--memory", "100")).containsExactly("KILLED");
        assertThat(project.column("Evidence").get(0)).containsPattern("held [123]\\d\\d MB of memory");
    }

    @Test
    void noScriptMayReboot() {
        String mayNot = "(( (0x$(sed -n 's/^CapEff:\\s*//p' /proc/self/status) >> 22 & 1) == 0 ))";
        project.compile(mayNot + " && " + COMPILE).script(mayNot + " && { " + CHECK_A + "; }");

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");
    }

    @Test
    void testsThatShareAFileAndAPortGiveTheSameVerdictsWithSeveralJobs() {
        project.resource("port.c").compile(COMPILE + " && gcc port.c -o port").tests("one", "two", "three");
        project.script("./subject > shared && ./port && [[ $(cat shared) == 10* ]]");

        assertThat(project.judged("--jobs", "6")).containsExactly("KILLED", "LIVE");
    }
}
