package org.damat.faults.model;

import static java.util.stream.Collectors.joining;
import static org.damat.faults.model.Column.DELTA;
import static org.damat.faults.model.Column.MAX;
import static org.damat.faults.model.Column.MIN;
import static org.damat.faults.model.Column.STATE;
import static org.damat.faults.model.Column.THRESHOLD;
import static org.damat.faults.model.Column.VALUE;

import java.math.BigDecimal;
import java.util.List;
import org.damat.faults.table.Numeral;

/** Each operator in words, for reports. */
final class Phrases {
    private Phrases() {}

    static String description(Mutant mutant) {
        return action(mutant) + selection(mutant.definition(), ", when ");
    }

    /** ", when [1] == 3, in calls 3..5". */
    static String selection(Definition row, String beforeCondition) {
        return row.word(Column.WHEN).map(when -> beforeCondition + when).orElse("")
                + row.word(Column.OCCURRENCE)
                        .map(calls -> ", at occurrence " + calls)
                        .orElse("");
    }

    private static String action(Mutant mutant) {
        Definition row = mutant.definition();
        return switch (row.faultClass()) {
            case VAT, VBT, VOR, FVAT, FVBT -> "turns a value " + guarded(row) + " into " + constant(mutant);
            case INV, FVOR -> "draws another value " + range(row);
            case IV -> "sets it to " + row.inWords(row.numeral(VALUE));
            case SS -> "adds " + row.numeral(DELTA);
            case ASA ->
                "scales its distance from %s by %s and adds %s"
                        .formatted(row.numeral(THRESHOLD), row.numeral(VALUE), row.numeral(DELTA));
            case HV -> "holds each value for " + row.numeral(VALUE) + " calls";
            case BF -> byState(row, "flips ", "sets ", "clears ") + someBits(row, row.numeral(VALUE) + " of ");
            case RESIZE ->
                row.number(DELTA).signum() < 0
                        ? "shortens it by " + row.number(DELTA).negate().toPlainString()
                        : "lengthens it by " + row.numeral(DELTA);
            case EXTEND -> "adds " + row.numeral(VALUE) + " to its length";
            case REORDER -> "delivers it after the next one";
            case DROP -> "drops it";
            case DUPLICATE ->
                "delivers it " + row.number(VALUE).add(BigDecimal.ONE).toPlainString() + " times";
            case TRUNCATE -> "cuts " + row.numeral(VALUE) + " from its length";
            case REPLAY -> "delivers the one before it instead";
            case DELAY -> "delays it by " + row.numeral(VALUE) + " ms";
        };
    }

    static String need(Mutant mutant, String value) {
        return input(mutant, value) + selection(mutant.definition(), " in a message with ");
    }

    private static String input(Mutant mutant, String value) {
        Definition row = mutant.definition();
        return switch (row.faultClass()) {
            case VAT, VBT, VOR, FVAT, FVBT -> value + ValueNeed.ofGuard(mutant);
            case INV, FVOR -> isSingle(row) ? value + " other than " + row.numeral(MIN) : value;
            case IV -> value + " other than " + row.inWords(row.numeral(VALUE));
            case SS ->
                row.field().isReal() ? value + " that is small enough to change by " + row.numeral(DELTA) : value;
            case ASA -> value + ValueNeed.ofScaling(row);
            case HV -> "a value that changes within " + row.numeral(VALUE) + " calls of one process";
            case BF -> {
                String bits = " with " + someBits(row, "one of ");
                yield value + byState(row, "", bits + " clear", bits + " set");
            }
            case DROP, DUPLICATE, TRUNCATE, DELAY, EXTEND -> "a message";
            case RESIZE ->
                row.number(DELTA).signum() < 0
                        ? "a message in which its size is at least "
                                + Numeral.plain(row.number(DELTA).abs())
                        : "a message in which it has room to grow by " + row.numeral(DELTA);
            case REORDER -> "two messages from one process";
            case REPLAY -> "two different messages from one process";
        };
    }

    static String consequence(Mutant mutant) {
        Definition row = mutant.definition();
        return switch (row.faultClass()) {
            case VAT, VBT, VOR, FVAT, FVBT -> "became " + constant(mutant);
            case INV, FVOR -> "became " + (isSingle(row) ? row.numeral(MIN) : "another value " + range(row));
            case IV -> "became " + row.inWords(row.numeral(VALUE));
            case SS ->
                "were " + Numeral.plain(row.number(DELTA).abs())
                        + (row.number(DELTA).signum() < 0 ? " lower" : " higher");
            case ASA -> "were scaled by " + row.numeral(VALUE) + " around " + row.numeral(THRESHOLD);
            case HV -> "kept its old value";
            case BF -> "had " + someBits(row, "some of ") + byState(row, " flipped", " set", " cleared");
            case RESIZE ->
                (row.number(DELTA).signum() < 0 ? "were shorter by " : "were longer by ")
                        + Numeral.plain(row.number(DELTA).abs());
            case EXTEND -> "were longer by " + row.numeral(VALUE);
            case REORDER -> "came after the next one";
            case DROP -> "were lost";
            case DUPLICATE -> "arrived " + row.number(VALUE).add(BigDecimal.ONE).toPlainString() + " times";
            case TRUNCATE -> "were shorter by " + row.numeral(VALUE);
            case REPLAY -> "were replaced by the one before it";
            case DELAY -> "came " + row.numeral(VALUE) + " ms late";
        };
    }

    private static String guarded(Definition row) {
        return switch (row.faultClass()) {
            case VAT -> "of at most " + row.inWords(row.numeral(THRESHOLD));
            case VBT -> "of at least " + row.inWords(row.numeral(THRESHOLD));
            case FVAT -> "above " + row.inWords(row.numeral(THRESHOLD));
            case FVBT -> "below " + row.inWords(row.numeral(THRESHOLD));
            default -> range(row);
        };
    }

    private static String constant(Mutant mutant) {
        BigDecimal constant = Lowering.constant(mutant.definition(), mutant.part());
        return mutant.definition().inWords(new Numeral(constant, false, Numeral.plain(constant)));
    }

    private static String range(Definition row) {
        String words = row.values()
                .inWords(row.number(MIN))
                .flatMap(least ->
                        row.values().inWords(row.number(MAX)).map(greatest -> " (" + least + " to " + greatest + ")"))
                .orElse("");
        return "in " + row.numeral(MIN) + ".." + row.numeral(MAX) + words;
    }

    private static String someBits(Definition row, String howMany) {
        return isSingle(row)
                ? "bit " + row.numeral(MIN) + flagName(row)
                : howMany + "bits " + row.numeral(MIN) + ".." + row.numeral(MAX);
    }

    private static String flagName(Definition row) {
        return row.values().flags().entrySet().stream()
                .filter(flag ->
                        flag.getKey().getLowestSetBit() == row.number(MIN).intValue())
                .map(flag -> " (" + flag.getValue() + ")")
                .collect(joining());
    }

    private static boolean isSingle(Definition row) {
        return row.number(MIN).compareTo(row.number(MAX)) == 0;
    }

    private static String byState(Definition row, String any, String clear, String set) {
        return List.of(any, clear, set).get(row.number(STATE).intValue() + 1);
    }
}
