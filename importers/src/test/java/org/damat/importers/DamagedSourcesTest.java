package org.damat.importers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.damat.faults.problem.BadInputException;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged definition is imported in part or refused with its place. It never gives another exception, or a hang. */
class DamagedSourcesTest {
    private static final Pattern VALUE = Pattern.compile("(?<==\")[^\"]*|(?<=>)[^<>\\s]+|(?<=[ |(,\\[m])-?[\\d.]+");
    private static final List<String> ODD_VALUES = List.of(
            "",
            "0",
            "-1",
            "1",
            "3",
            "7",
            "64",
            "65",
            "255",
            "4096",
            "999999",
            "1073741823",
            "4294967296",
            "1e400",
            "1e-400",
            "0.5",
            "x",
            "NA",
            "UINT",
            "a.b",
            "..",
            "/");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"vehicle.dbc", "drone.xml", "spacecraft.xml"})
    @Timeout(120)
    void whateverValuesOrLinesAreChanged(String name) throws IOException {
        Random random = new Random(Long.getLong("seed", 1));
        String sample = Imports.sample(name);
        int imported = 0;
        for (int round = 0; round < Integer.getInteger("rounds", 250); round++) {
            String text = sample;
            for (int change = random.nextInt(3); change >= 0; change--) {
                text = damaged(text, random);
            }
            try {
                imported += Imports.of(folder, name, text).messages().size();
            } catch (BadInputException refused) {
                assertThat(refused.problems())
                        .as(text)
                        .allSatisfy(problem -> assertThat(problem.where()).contains(name));
            } catch (RuntimeException | StackOverflowError other) {
                throw new AssertionError(text, other);
            }
        }
        assertThat(imported).isPositive();
    }

    private static String damaged(String text, Random random) {
        if (random.nextInt(6) == 0) {
            List<String> lines = new ArrayList<>(text.lines().toList());
            lines.set(
                    random.nextInt(lines.size()), random.nextBoolean() ? "" : lines.get(random.nextInt(lines.size())));
            return String.join("\n", lines);
        }
        List<MatchResult> values = VALUE.matcher(text).results().toList();
        MatchResult changed = values.get(random.nextInt(values.size()));
        String other = random.nextInt(3) == 0
                ? values.get(random.nextInt(values.size())).group()
                : ODD_VALUES.get(random.nextInt(ODD_VALUES.size()));
        return text.substring(0, changed.start()) + other + text.substring(changed.end());
    }
}
