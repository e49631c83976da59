package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.cli.Project.SHIFT_A;

import java.nio.file.Path;
import java.util.Collections;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Situations in which damat's own machinery must cause no kill and no survivor. */
class OwnFaultsIT {
    @TempDir
    Path directory;

    private Project createProgram(String code) {
        return Project.in(directory)
                .write(
                        "subject.c",
                        "#define _DEFAULT_SOURCE\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                                + "#include \"FAQAS_dataDrivenMutator.h\"\n" + code)
                .script("./subject");
    }

    @ParameterizedTest
    @ValueSource(strings = {"once", "per-mutant"})
    void reportsErrorForFirmwareWithMessageInFlashAndNoFaultHandler(String build) {
        Project project = createProgram("""
                        void damat_write(const char *text, size_t length) { if (write(1, text, length) < 0) abort(); }
                        static const int flash[2] = {1, 2};
                        int main(void) {
                          int ram[2] = {1, 2}, *volatile constant = (int *)flash;
                          damat_select(atol(getenv("DAMAT_MUTANT")));
                          mutate_FM_M(ram);
                          mutate_FM_M(constant);
                        }""").rows(SHIFT_A).compile(Project.COMPILE + " -DDAMAT_BARE_METAL");

        project.run("--build", build).withStatus(4);

        assertThat(project.column("Status")).containsExactly("ERROR");
        assertThat(project.column("Evidence").getFirst()).contains("null mutant", "the fault is damat's");
    }

    @Test
    void killsMutantWhileOtherThreadsAreInProbe() {
        Project project = createProgram("""
                        #include <pthread.h>
                        static volatile int last = -1;
                        static void *send_all(void *unused) {
                          for (;;) { int m[4] = {0}; mutate_FM_M(m); last = *m; }
                        }
                        int main(void) {
                          pthread_t thread;
                          for (int i = 0; i < 4; i++) pthread_create(&thread, 0, send_all, 0);
                          do usleep(3000); while (last < 0);
                          _exit(last);
                        }""")
                .compile(Project.COMPILE + " -O2 -lpthread")
                .rows(Collections.nCopies(8, SHIFT_A).toArray(String[]::new));

        assertThat(project.judged()).containsOnly("KILLED");
    }

    /** A large project is copied only after an overlay has rejected a rename. */
    @ParameterizedTest
    @CsvSource({"0, ''", "2100, perror(\"rename\");"})
    void keepsMutantAliveThatRenamesDirectory(int extraFileCount, String report) {
        Project project = createProgram("""
                int main(void) {
                  int m[2] = {1, 2};
                  mutate_FM_M(m);
                  if (m[1] != 2 && (rename("spool", "spool.bad") || rename("spool.bad", "spool"))) { %s return 1; }
                  return m[0] != 1;
                }""".formatted(report));
        project.shell("mkdir spool && cd spool && seq 0 " + extraFileCount + " | xargs touch");

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");
    }

    /** The test sends the trigger, or reaches the probe at all, only from its fourth execution on. */
    @ParameterizedTest
    @ValueSource(strings = {"send 10", "exit"})
    void findsKillerWhoseBaselineNeverSentTrigger(String early) {
        Project project = Project.in(directory)
                .rows("M,0,1,INT,FVAT,,,100,1,,")
                .tests("weak", "strong")
                .script("""
                [[ $DAMAT_TEST == weak ]] && send 200 && exit
                echo >>count
                if (($(wc -l <count) < 5)); then %s; else send 200; ((a == 200)); fi""".formatted(early));

        assertThat(project.judged("--isolation", "none")).containsExactly("KILLED");
    }

    @Test
    void countsSanitizerReportAsCrash() {
        Needs.that("gcc has AddressSanitizer", "echo 'int main(){}' | gcc -fsanitize=address -x c - -o /dev/null");
        Project project = createProgram(
                        "int main(void) { int m[2] = {0}, *table = calloc(1, 4); mutate_FM_M(m); table[*m] = 1; free(table); }")
                .compile(Project.COMPILE + " -fsanitize=address")
                .rows(SHIFT_A);

        assertThat(project.run().ok()).contains("0 by an assertion", "1 by a crash");
    }

    @Test
    void staysInSandboxIfNoProbeIsReached() {
        Project.needSandbox();
        Project project = Project.in(directory).script("touch ran");

        assertThat(project.run().withStatus(3))
                .contains("no test reaches a probe")
                .doesNotContain("sandbox");
        assertThat(project.root.resolve("ran")).doesNotExist();
    }

    @Test
    void blamesInterceptionAndStaysInSandbox() {
        Project.needSandbox();
        Project project = Project.in(directory)
                .configure("intercept=intercept.csv\nbuffer_type=char")
                .write("intercept.csv", "Function,FaultModels,Path\nwrite,M,link")
                .script("touch ran; [[ $LD_PRELOAD != *FAQAS* ]]");

        assertThat(project.run().withStatus(3))
                .contains("interception broke test 'only'")
                .doesNotContain("in place");
        assertThat(project.root.resolve("ran")).doesNotExist();
    }
}
