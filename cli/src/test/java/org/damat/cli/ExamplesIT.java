package org.damat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.damat.testkit.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesIT {
    private static final Pattern STATED = Pattern.compile("`(\\d+ mutants: [^`]*)`");

    @TempDir
    Path folder;

    private Project example(String name) {
        return Project.copyOf("examples/" + name, folder.resolve("a path: with spaces"));
    }

    static void givesWhatItsReadmeStates(Project project, String... flags) {
        String stated = STATED.matcher(project.read("README.md"))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        assertThat(project.run(flags).ok()).contains(stated).doesNotContain("Reached no probe", "copied by hand");
        assertThat(project.column("Status")).contains("KILLED", "LIVE");
    }

    @Test
    void libmodbusIsProbedUntouchedAndInParallelOnOnePort() throws IOException {
        Needs.that("libmodbus-dev is installed", "echo | gcc -E -include modbus/modbus.h -");
        Project.needSandbox();
        Project project = example("modbus");

        givesWhatItsReadmeStates(project, "--jobs", "4");
        assertThat(project.executions()).anyMatch(run -> run.usage().concurrency() > 1);
        assertThat(project.column("Evidence").get(7)).contains("640 became 650 at intercept.csv:3");
    }

    @Test
    void firmwareIsProbedUnderQemuWithinItsBudget() {
        Needs.program("arm-none-eabi-gcc");
        Needs.program("qemu-system-arm");
        Project project = example("cortex-m");

        givesWhatItsReadmeStates(project);
        List<String> statuses = project.column("Status");
        assertThat(project.column("Evidence").get(0)).contains("0 became 1 at heater.c:");
        assertThat(project.judged("--build", "per-mutant", "--mutants", "3,7"))
                .filteredOn(status -> !status.equals("PENDING"))
                .containsExactly(statuses.get(3), statuses.get(7));
        int[] off = sizes(project, -1);
        assertThat(sizes(project, -2)[0] - off[0]).isLessThanOrEqualTo(3136 + 48 * statuses.size());
        assertThat(sizes(project, 0)[1] - off[1]).isLessThanOrEqualTo(128);
    }

    /** Flash and RAM. */
    private static int[] sizes(Project project, int build) {
        String sizes = project.shell("bash DAMAt_compile.sh " + build
                + " && arm-none-eabi-size build/firmware.elf | awk 'NR == 2 {print $1, $2 + $3}'");
        return Stream.of(sizes.strip().split(" ")).mapToInt(Integer::parseInt).toArray();
    }

    @Test
    void javaIsProbedWhereDamatPutsTheProbes() {
        Project project = example("java");
        String station = "src/ground/Station.java";
        String probed = project.read(station);

        project.command("probes remove").ok();
        assertThat(project.read(station)).doesNotContain("damat");
        project.command("probes insert").ok();
        project.command("probes insert", "--method", "Station.payloadCommand", "--model", "Command")
                .ok();
        assertThat(project.read(station)).isEqualToIgnoringWhitespace(probed);
        givesWhatItsReadmeStates(project);
        assertThat(project.shell("find src -name 'DamatProbes*'")).isEmpty();

        project.shell("mkdir -p src/main/java");
        assertThat(project.command("generate", "--header-dir", "src/main/java").ok())
                .contains("among the sources that you ship");
        project.write("ByHand.java", "import damat.DamatProbes;");
        assertThat(project.damat("probes", "remove", "src").ok()).contains("ByHand.java still uses it");
        assertThat(project.root.resolve("damat/DamatProbes.java")).exists();
        project.write("ByHand.java", "// DamatProbes is gone")
                .damat("probes", "remove")
                .ok();
        assertThat(project.shell("find . -name damat -o -name 'DamatProbes*'")).isEmpty();
    }

    @Test
    void aMissingToolIsNamedByItsPackage() {
        Project project = Project.copyOf("examples/modbus", folder).standIn("cc", "[[ $1 != -E ]] && exec gcc \"$@\"");

        assertThat(project.run().withStatus(3)).contains("Install the package libmodbus-dev");
    }

    @Test
    void aProgramWithNoBuildIsInterceptedInPlaceAndItsMarkersCanBeProbedToo() {
        Project project = Project.at(folder.resolve("in place"))
                .configure("buffer_type=char\nintercept=intercept.csv\nisolation=none")
                .write("intercept.csv", "Function,FaultModels,Path,Program\nread,M,wire,dd")
                .write("wire", "AB")
                .rows(Project.SHIFT_A, Project.SHIFT_B)
                .tests("only")
                .script("[[ $(dd status=none < wire) == A? ]]");

        assertThat(project.judged()).containsExactly("KILLED", "LIVE");

        project.write("good.c", "void f(char *b) {\n// mutation_probe(M, b)\n}")
                .write("bad.c", "\n// mutation_probe(N, b)");
        assertThat(project.command("probes insert").withStatus(2)).contains("bad.c:2: there is no fault model 'N'");
        assertThat(project.read("good.c")).doesNotContain("mutate_FM");
        assertThat(project.shell("\"$damat\" probes insert good.c && gcc -Werror -DMUTATIONOPT=0 -c good.c"))
                .contains("Inserted probes in good.c");
    }
}
