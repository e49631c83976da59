package org.damat.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.damat.workspace.files.Workspace;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares damat's verdicts on random suites with those of a plain loop, which runs the whole suite in order for each mutant,
 * with no sandbox. {@code -Dsuites=N} tries more suites.
 */
class DifferentialIT {
    private static final String PROGRAM = """
            #include <stdio.h>
            #include <stdlib.h>
            #include "FAQAS_dataDrivenMutator.h"
            int main(int argc, char **argv) {
              int message[2] = {atoi(argv[2]), atoi(argv[3])};
              if (*argv[1] == 'M') mutate_FM_M(message); else mutate_FM_N(message);
              printf("%d %d\\n", message[0], message[1]);
              return 0;
            }""";

    private static final String PLAIN_LOOP = """
            bash DAMAt_compile.sh -2 || exit
            for ((mutant = 0; mutant < %d; mutant++)); do
              rm -rf ../scratch && cp -R . ../scratch
              failed=false
              while read -r name; do
                (cd ../scratch && DAMAT_MUTANT=$mutant DAMAT_TEST=$name bash DAMAt_run_tests.sh) </dev/null &>/dev/null
                [[ $? == @(0|77) ]] || failed=true
              done <tests.csv 2>/dev/null
              echo $failed
            done""";

    private static final int MUTANT_COUNT = 6;

    @TempDir
    Path directory;

    static IntStream getSeeds() {
        return IntStream.range(0, Integer.getInteger("suites", 8));
    }

    private static String createRow(Random random) {
        String item = (random.nextBoolean() ? "M," : "N,") + random.nextInt(2) + ",1,INT,";
        int value = 10 * random.nextInt(1, 4);
        return item
                + List.of(
                                "SS,,,,1,,",
                                "SS,,,,15,,",
                                "IV,,,,,," + value,
                                "VAT,,," + value + ",1,,",
                                "FVAT,,," + value + ",1,,")
                        .get(random.nextInt(5));
    }

    /** {@code files} maps each file that an earlier test has written to its content, and is updated. */
    private static String createTest(Random random, int index, Map<String, Integer> files, Project project) {
        int[] sent = {10 * random.nextInt(1, 4), 10 * random.nextInt(1, 4)};
        int item = random.nextInt(2);
        String send = "read -ra got < <(./subject %s %d %d); value=${got[%d]}; "
                .formatted(random.nextBoolean() || index == 0 ? "M" : "N", sent[0], sent[1], item);
        String isIntact = "((value == " + sent[item] + "))";
        if (!files.isEmpty() && random.nextBoolean()) {
            String file = List.copyOf(files.keySet()).get(random.nextInt(files.size()));
            String check = "grep -qx " + files.get(file) + " " + file;
            return List.of(
                            check,
                            "[[ ! -e " + file + " ]] || " + check,
                            "[[ -e " + file + " ]] || exit 77; " + check,
                            check + " && echo " + files.get(file) + " >" + file)
                    .get(random.nextInt(random.nextBoolean() ? 3 : 4));
        }
        if (random.nextInt(3) == 0) {
            files.put("file" + index, sent[item]);
            if (random.nextBoolean()) {
                project.write("file" + index, Integer.toString(sent[item]));
            }
            return send + "echo $value >file" + index;
        }
        return send
                + List.of(
                                isIntact,
                                "((value <= 30))",
                                isIntact + " || exit 77",
                                isIntact + " || kill -SEGV $$",
                                isIntact
                                        + " || { ./subject-rename spool spool.old && ./subject-rename spool.old spool; }",
                                "echo $value >scratch; grep -qx " + sent[item] + " scratch",
                                "echo $value >>log")
                        .get(random.nextInt(7));
    }

    private static void createSuite(Project project, int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        int testCount = random.nextInt(2, 6);
        Map<String, Integer> files = new TreeMap<>();
        String cases = IntStream.range(0, testCount)
                .mapToObj(index -> "t" + index + ") " + createTest(random, index, files, project) + " ;;\n")
                .collect(joining());
        Stream<String> rows = Stream.concat(
                Stream.of("M,0,1,INT,SS,,,,2,,", "N,1,1,INT,SS,,,,2,,"),
                Stream.generate(() -> createRow(random)).limit(MUTANT_COUNT - 2));
        project.write("subject.c", PROGRAM)
                .write(
                        "rename.c",
                        "#include <stdio.h>\nint main(int argc, char **argv) { return rename(argv[1], argv[2]); }")
                .write("spool/old", "")
                .compile(Project.COMPILE + " && gcc rename.c -o subject-rename")
                .rows(rows.toArray(String[]::new))
                .tests(IntStream.range(0, testCount)
                        .mapToObj(index -> "t" + index)
                        .toArray(String[]::new))
                .write(Workspace.RUN_TESTS, "case $DAMAT_TEST in\n" + cases + "esac");
    }

    @ParameterizedTest
    @MethodSource("getSeeds")
    void killsExactlyTheMutantsThatFailThePlainLoop(int seed) {
        Project reference = Project.in(directory.resolve("reference"));
        createSuite(reference, seed);
        reference.command("generate").ok();
        List<Boolean> expected = reference
                .shell(PLAIN_LOOP.formatted(MUTANT_COUNT))
                .lines()
                .map(Boolean::valueOf)
                .toList();
        Project project = Project.in(directory.resolve("project"));
        createSuite(project, seed);

        List<String> statuses = project.judged("--isolation", seed % 4 == 3 ? "none" : "auto");

        assertThat(statuses.stream().map("KILLED"::equals))
                .as(project.read(Workspace.RUN_TESTS))
                .isEqualTo(expected);
    }
}
