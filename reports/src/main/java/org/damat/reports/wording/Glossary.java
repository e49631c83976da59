package org.damat.reports.wording;

import java.util.EnumMap;
import java.util.Map;
import org.damat.engine.journal.Status;
import org.damat.faults.model.FaultClass;
import org.damat.faults.model.FaultTable;

/** What damat's terms mean, for a reader who has not seen the manual. */
public final class Glossary {
    private Glossary() {}

    public static String of(Status status) {
        return switch (status) {
            case KILLED -> "A test noticed the corruption: it failed, crashed or timed out. This is the good outcome.";
            case LIVE ->
                "The data was corrupted, and every test still passed. Such a mutant is also called a survivor.";
            case NOT_APPLIED -> "Tests send this kind of message, but never with data that the mutant changes.";
            case NOT_COVERED -> "No test sends this kind of message.";
            case INVALID -> "Its row in the fault model cannot work as it is written. It counts in no ratio.";
            case WAIVED ->
                "Its row gives a reason why no test has to notice it. It is not run, and counts in no ratio.";
            case ERROR -> "It could not be judged, because a build or a test gave no answer. It counts in no ratio.";
            case PENDING -> "The run stopped before it was judged, or was told to leave it out. It counts in no ratio.";
        };
    }

    public static String of(FaultClass operator) {
        return switch (operator) {
            case VAT -> "Value above threshold: replaces a normal value with one above its upper limit.";
            case VBT -> "Value below threshold: replaces a normal value with one below its lower limit.";
            case VOR -> "Value out of range: replaces a value in its range with one below the range, or one above it.";
            case FVAT ->
                "Fix value above threshold: replaces a value above its upper limit with one that looks normal.";
            case FVBT ->
                "Fix value below threshold: replaces a value below its lower limit with one that looks normal.";
            case INV -> "Invalid numeric value: replaces the value with another one from its legal range.";
            case FVOR -> "Fix value out of range: replaces the value with a random one from its legal range.";
            case IV -> "Illegal value: replaces the value with one that the fault model gives.";
            case SS -> "Signal shift: adds a fixed amount to the value.";
            case ASA -> "Amplified signal: multiplies the value's distance from a threshold.";
            case HV -> "Hold value: repeats an old value in the following messages, like a stuck sensor.";
            case BF -> "Bit flip: inverts some bits of the value.";
            case RESIZE -> "Makes an array or a text in the message longer or shorter, and keeps the lengths right.";
            case DROP -> "The message is lost.";
            case DUPLICATE -> "The message arrives more than once.";
            case TRUNCATE -> "The message arrives without its end.";
            case REPLAY -> "The message before it arrives again in its place.";
            case DELAY -> "The message arrives late.";
            case EXTEND -> "The message arrives with more data at its end.";
            case REORDER -> "The message arrives after the next one.";
        };
    }

    /** The operators that the table uses, with their meanings. */
    public static Map<FaultClass, String> operatorsOf(FaultTable table) {
        Map<FaultClass, String> used = new EnumMap<>(FaultClass.class);
        table.mutants()
                .forEach(mutant -> used.computeIfAbsent(mutant.definition().faultClass(), Glossary::of));
        return used;
    }
}
