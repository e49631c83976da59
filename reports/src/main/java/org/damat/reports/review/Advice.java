package org.damat.reports.review;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.model.Mutant;

/**
 * What a test must do to kill a mutant. A probe sits inside the program, where a test may not see the message. So the
 * advice is to check a result that depends on the data, and never to assert on the data itself.
 */
final class Advice {
    static final String ACT_ONCE = "If one function handles a message on its way out and back, give the row an "
            + "Occurrence, such as 1, so that it acts once. Then see whether it still survives.";
    private static final int MOST_NAMED = 3;

    private Advice() {}

    /** {@code written} is a value that the mutant left in that test. */
    static String forSurvivor(Mutant mutant, OptionalLong written, String test) {
        boolean special = mutant.needsSpecialData();
        String check = "check a result that would differ if "
                + (special && !isOfMessage(mutant) ? "it" : subject(mutant)) + " " + mutant.consequence(written) + ".";
        return (special ? send(mutant) + ", and " + check : StringUtils.capitalize(check)) + where(test);
    }

    /** For several survivors of one data item. Its exact value is the one check that notices every operator. */
    static String forSurvivors(List<Finding> group) {
        Mutant first = group.getFirst().mutant();
        List<Mutant> mutants = group.stream().map(Finding::mutant).toList();
        String check = isOfMessage(first)
                ? "would differ if " + subject(first) + " "
                        + some(mutants.stream().map(mutant -> mutant.consequence(OptionalLong.empty())), ", or ")
                : "depends on the exact value of " + subject(first);
        String needs = some(
                mutants.stream().filter(Mutant::needsSpecialData).map(mutant -> "send " + mutant.need()), ", and ");
        return "Check a result that " + check + (needs.isEmpty() ? "" : ", and " + needs) + "."
                + where(group.getFirst().sample().test());
    }

    /** "For Power[2], send a value above 100". */
    static String send(Mutant mutant) {
        return "For " + (isOfMessage(mutant) ? mutant.model() : subject(mutant)) + ", send " + mutant.need();
    }

    /** The first few that differ. */
    static String some(Stream<String> parts, String separator) {
        List<String> all = parts.distinct().toList();
        String shown = String.join(separator, all.subList(0, Math.min(MOST_NAMED, all.size())));
        return all.size() > MOST_NAMED ? shown + " (and " + (all.size() - MOST_NAMED) + " more)" : shown;
    }

    private static String where(String test) {
        return " Do that in " + test + " or a new test.";
    }

    private static boolean isOfMessage(Mutant mutant) {
        return mutant.definition().faultClass().isOfWholeMessage();
    }

    private static String subject(Mutant mutant) {
        return isOfMessage(mutant)
                ? "the " + mutant.model() + " message"
                : mutant.definition().itemName();
    }
}
