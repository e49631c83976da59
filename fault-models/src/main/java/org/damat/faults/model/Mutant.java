package org.damat.faults.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.codec.digest.MurmurHash3;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.rule.Action;
import org.damat.faults.rule.Effect;
import org.damat.faults.rule.Field;

/**
 * One way to corrupt one data item.
 *
 * @param part which of its row's mutants this is, from 0
 * @param key names it across edits of the table, which change ids: its row's meaning, its part, and how many
 *     equal rows precede
 */
public record Mutant(int id, Definition definition, int part, String key, Effect effect) {
    public String model() {
        return definition.model();
    }

    public boolean isValid() {
        return effect instanceof Effect.Rule;
    }

    /** Why it need not die, if the table says so. */
    public Optional<String> waiver() {
        return definition.word(Column.WAIVER);
    }

    /** How long the probe itself holds up each call. */
    public Duration delayPerCall() {
        boolean delays = effect instanceof Effect.Rule rule && rule.action().kind() == Action.Kind.DELAY;
        return Duration.ofMillis(delays ? definition.number(Column.VALUE).longValue() : 0);
    }

    /** How many equal rows precede its row. */
    public int copy() {
        return Integer.parseInt(StringUtils.substringAfterLast(key, '/'));
    }

    /** Whether SS left that value by wrapping around, so that it is not higher or lower as its row says. */
    private boolean shiftedPastTheEnd(long written) {
        Field field = definition.field();
        return definition.faultClass() == FaultClass.SS
                && !field.isReal()
                && field.encode(field.decode(written).orElseThrow().subtract(definition.number(Column.DELTA)))
                        .isEmpty();
    }

    /** Seeds the mutant's draws, so that they depend on no other row. */
    public long salt() {
        return MurmurHash3.hash128x64(StringUtils.substringBeforeLast(key, "/").getBytes(UTF_8))[0];
    }

    /** What it does, in words: "sets a value of at most 85 to 86". */
    public String description() {
        return Phrases.description(this);
    }

    /** "Power[2] VAT: turns a value of at most 85 into 86". */
    public String title() {
        return definition.itemName() + " " + definition.faultClass() + ": " + description();
    }

    /** What a test must send for it to apply: "a value above 85". */
    public String need() {
        return Phrases.need(this, "a value");
    }

    /** The same where values have just been spoken of: "one above 85". */
    public String briefNeed() {
        return Phrases.need(this, "one");
    }

    /** Whether it acts only on some values or messages, so that {@link #need} tells a test's author something. */
    public boolean needsSpecialData() {
        boolean actsOnNearlyAll =
                definition.faultClass() == FaultClass.IV || definition.faultClass() == FaultClass.RESIZE;
        return !Phrases.selection(definition, "").isEmpty()
                || !(actsOnNearlyAll || List.of("a value", "a message").contains(need()));
    }

    /** Whether no value can make it act, because its operator leaves alone every value that the field can hold. */
    public boolean changesNoValue() {
        return ValueNeed.isImpossible(this);
    }

    /**
     * What a test must be able to notice, after "if the item": "became 86". {@code written} is a value that it left,
     * which in too narrow a member is not the one that its row names.
     */
    public String consequence(OptionalLong written) {
        if (written.isPresent() && shiftedPastTheEnd(written.getAsLong())) {
            return "became " + definition.format(written.getAsLong());
        }
        boolean wrapped = effect instanceof Effect.Rule rule
                && rule.action().kind() == Action.Kind.SET
                && !definition.setsABitPattern()
                && written.stream().anyMatch(raw -> raw != rule.action().first());
        return wrapped
                ? "became " + definition.format(written.getAsLong())
                        + " (the member is too narrow for this row's value)"
                : Phrases.consequence(this);
    }
}
