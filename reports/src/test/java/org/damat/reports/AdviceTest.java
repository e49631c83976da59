package org.damat.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.damat.reports.MadeUpRun.APPLYING;
import static org.damat.reports.MadeUpRun.NOT_APPLYING;

import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.damat.engine.journal.Status;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.Mutant;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Guard;
import org.damat.reports.review.Finding;
import org.damat.reports.review.Review;
import org.damat.reports.review.Suggestion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AdviceTest {
    private static final String SURVIVES = APPLYING + "p p/0.1";
    private static final String WHERE = " Do that in t0 or a new test.";
    private static final Pattern LIMIT =
            Pattern.compile("(above|below|at most|at least|other than|but not|in|\\.\\.) ?(-?\\d+)");

    /** A row of each operator: its cells from Min to Value, what a test must send, and what it must notice. */
    private record Case(String cells, String need, String consequence) {}

    private static Case of(FaultClass operator) {
        return switch (operator) {
            case VAT -> new Case(",,100,1,,", "a value of at most 100", "it became 101");
            case VBT -> new Case(",,100,1,,", "a value of at least 100", "it became 99");
            case VOR -> new Case("5,9,,2,,", "a value in 5..9", "it became 3");
            case FVAT -> new Case(",,100,1,,", "a value above 100", "it became 99");
            case FVBT -> new Case(",,10,1,,", "a value below 10", "it became 11");
            case INV -> new Case("5,9,,,,", "a value", "M[0] became another value in 5..9");
            case FVOR -> new Case("20,20,,,,", "a value other than 20", "it became 20");
            case IV -> new Case(",,,,,20", "a value other than 20", "M[0] became 20");
            case SS -> new Case(",,,-3,,", "a value", "M[0] were 3 lower");
            case ASA -> new Case(",,20,0,,2", "a value other than 20", "it were scaled by 2 around 20");
            case HV ->
                new Case(",,,,,3", "a value that changes within 3 calls of one process", "it kept its old value");
            case BF -> new Case("3,3,,,1,1", "a value with bit 3 set", "it had bit 3 cleared");
            case RESIZE -> new Case(",,,-1,,", "a message in which its size is at least 1", "M.data were shorter by 1");
            case EXTEND -> new Case(",,,,,2", "a message", "the M message were longer by 2");
            case REORDER ->
                new Case(
                        ",,,,,",
                        "two messages from one process, at occurrence 1",
                        "the M message came after the next one");
            case DROP -> new Case(",,,,,", "a message", "the M message were lost");
            case DUPLICATE -> new Case(",,,,,1", "a message", "the M message arrived 2 times");
            case TRUNCATE -> new Case(",,,,,2", "a message", "the M message were shorter by 2");
            case REPLAY ->
                new Case(
                        ",,,,,",
                        "two different messages from one process",
                        "the M message were replaced by the one before it");
            case DELAY -> new Case(",,,,,5", "a message", "the M message came 5 ms late");
        };
    }

    private static String row(FaultClass operator) {
        String item = operator == FaultClass.RESIZE ? "data,," : "0,1,UINT";
        return "M," + (operator.isOfWholeMessage() ? ",," : item) + "," + operator + ","
                + of(operator).cells();
    }

    private static String advice(Status status, String story, String... rows) {
        return new MadeUpRun(rows).review(story).findings(status).getFirst().advice();
    }

    @ParameterizedTest
    @EnumSource
    void aSurvivorNeedsItsDataAndACheckOfAResult(FaultClass operator) {
        Case expected = of(operator);
        String check = "a result that would differ if " + expected.consequence() + "." + WHERE;
        boolean anyData = List.of("a value", "a message").contains(expected.need())
                || operator == FaultClass.IV
                || operator == FaultClass.RESIZE;

        assertThat(advice(Status.LIVE, SURVIVES, row(operator)))
                .endsWith(anyData ? "Check " + check : ", send " + expected.need() + ", and check " + check);
    }

    @ParameterizedTest
    @EnumSource
    void whatNeverAppliedNeedsDataAndNoCheck(FaultClass operator) {
        assertThat(advice(Status.NOT_APPLIED, NOT_APPLYING, row(operator)))
                .containsPattern("sends? " + Pattern.quote(of(operator).need()) + "[.,]")
                .doesNotContainIgnoringCase("check", "assert");
    }

    @ParameterizedTest
    @EnumSource
    void noOtherStatusAsksForAValueOrACheck(FaultClass operator) {
        String row = row(operator);

        assertThat(advice(Status.NOT_COVERED, APPLYING, "First,0,1,INT,SS,,,,1", row))
                .isEqualTo(
                        "Add a test that makes the program handle a message of M, and see that the probe is in the code.");
        assertThat(advice(Status.KILLED, APPLYING + "f P f P", row)).isEmpty();
        assertThat(advice(Status.WAIVED, APPLYING, row + ",not used")).isEmpty();
        assertThat(advice(Status.PENDING, APPLYING, row)).isEqualTo("Go on with damat run --resume.");
        assertThat(advice(Status.ERROR, APPLYING + "unbuilt", row)).startsWith("Read the log");
        assertThat(advice(Status.INVALID, APPLYING, row + ",,,length > 5 and length < 3"))
                .endsWith(" (t.csv:2).");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UINT,VAT,,,20,0              | For M[0], send a value of at most 20 but not 20.
            UINT,VOR,0,9,,0              | For M[0], send a value of at most 9 but not 0.
            SINT,VOR,5,300,,1            | For M[0], send a value of at least 5.
            UINT,FVBT,,,300,-280         | For M[0], send a value other than 20.
            UINT,ASA,,,10,0,,1           | For M[0], send a value below 10.
            UINT,FVAT,,,50,1,,,,,[1] > 3 | For M[0], send a value above 50 in a message with [1] > 3.
            UINT,SS,,,,1,,,,,,5          | That takes at least 5 M messages from one process.
            UINT,VAT,,,0,0               | No test can apply it.
            UINT,ASA,,,0,0,,1            | No test can apply it.
            """)
    void adviceNamesOnlyWhatTheFieldCanHoldAndTheMutantChanges(String cells, String advice) {
        assertThat(advice(Status.NOT_APPLIED, NOT_APPLYING, "M,0,1," + cells)).contains(advice);
    }

    @Property(seed = "20", tries = 300)
    void theValuesThatAdviceNamesAreExactlyThoseThatChange(
            @ForAll @IntRange(max = 4) int kind,
            @ForAll @IntRange(min = -20, max = 280) int limit,
            @ForAll @IntRange(max = 300) int width,
            @ForAll @IntRange(min = -30, max = 30) int delta) {
        String row =
                "M,0,1,UINT,%s,%d,%d,%d,%d".formatted(FaultClass.values()[kind], limit, limit + width, limit, delta);
        for (Finding finding : new MadeUpRun(row).review("").findings()) {
            if (finding.mutant().effect() instanceof Effect.Rule(Guard guard, Action action)) {
                String need = finding.mutant().need();
                int[] changed = IntStream.range(0, 256)
                        .filter(value -> guard.holds(value) && value != action.first())
                        .toArray();
                assertThat(IntStream.range(0, 256)
                                .filter(value -> meets(value, need))
                                .toArray())
                        .as(need)
                        .isEqualTo(changed);
                assertThat(LIMIT.matcher(need).results())
                        .allMatch(found -> (Integer.parseInt(found.group(2)) & ~0xFF) == 0);
                assertThat(finding.mutant().changesNoValue()).isEqualTo(changed.length == 0);
            }
        }
    }

    private static boolean meets(int value, String need) {
        return LIMIT.matcher(need).results().allMatch(found -> {
            int limit = Integer.parseInt(found.group(2));
            return switch (found.group(1)) {
                case "above" -> value > limit;
                case "below" -> value < limit;
                case "at most", ".." -> value <= limit;
                case "at least", "in" -> value >= limit;
                default -> value != limit;
            };
        });
    }

    @Test
    void aShiftThatWrappedAroundIsAdvisedByTheValueThatItLeft() {
        Mutant addsOne = new MadeUpRun("M,0,1,UINT,SS,,,,1")
                .review("")
                .findings()
                .getFirst()
                .mutant();

        assertThat(addsOne.consequence(OptionalLong.of(0))).isEqualTo("became 0");
        assertThat(addsOne.consequence(OptionalLong.of(1))).isEqualTo("were 1 higher");
    }

    @Test
    void adviceForSeveralSurvivorsKeepsWhatEachNeeds() {
        Review review = new MadeUpRun(
                        row(FaultClass.FVAT), row(FaultClass.SS), row(FaultClass.DROP), row(FaultClass.DELAY))
                .review(SURVIVES + " p/1 p/1.1 p/2 p/2.1 p/3 p/3.1");

        assertThat(review.suggestions())
                .extracting(Suggestion::advice)
                .containsExactly(
                        "Check a result that depends on the exact value of M[0], and send a value above 100." + WHERE,
                        "Check a result that would differ if the M message were lost, or came 5 ms late." + WHERE);
    }
}
