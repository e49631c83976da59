package org.damat.faults.model;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.Problem;

/** A choice such as {@code rdp,!slow}: what any plain term matches, or everything if there is none, less the rest. */
public final class Choice {
    private static final Pattern ID_RANGE = Pattern.compile("(\\d{1,9})(?:(?:-|\\.\\.)(\\d{1,9}))?");

    private Choice() {}

    /** By name or glob. */
    public static List<String> models(String choice, FaultTable table) {
        return choose("--models", choice, table.modelNames(), "a fault model's name", Choice::glob);
    }

    /** By id, range of ids, model or fault class. */
    public static BitSet mutantIds(String choice, FaultTable table) {
        List<Mutant> all = table.mutants();
        String kinds = "an id, a range such as 3-9, a model, a fault class or a status such as live";
        return positions("--mutants", choice, all.size(), kinds, term -> {
            Matcher range = ID_RANGE.matcher(term);
            if (range.matches()) {
                int first = Integer.parseInt(range.group(1));
                int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
                return IntStream.rangeClosed(first, Math.min(last, all.size() - 1));
            }
            Predicate<String> matches = glob(term);
            return all.stream()
                    .filter(mutant -> matches.test(mutant.model())
                            || matches.test(mutant.definition().faultClass().name()))
                    .mapToInt(Mutant::id);
        });
    }

    /** {@code meaning} says what a term matches, and {@code kinds} what a term may be. */
    public static <T> List<T> choose(
            String flag, String choice, List<T> all, String kinds, Function<String, Predicate<T>> meaning) {
        BitSet chosen = positions(flag, choice, all.size(), kinds, term -> {
            Predicate<T> matches = meaning.apply(term);
            return IntStream.range(0, all.size()).filter(at -> matches.test(all.get(at)));
        });
        return chosen.stream().mapToObj(all::get).toList();
    }

    private static BitSet positions(
            String flag, String choice, int count, String kinds, Function<String, IntStream> meaning) {
        BitSet wanted = new BitSet();
        BitSet unwanted = new BitSet();
        for (Term term : terms(choice)) {
            int[] matched = meaning.apply(term.text()).toArray();
            if (!term.negated() && matched.length == 0) {
                throw new Problem(flag, Problem.quote(term.text()) + " matches nothing", "Write " + kinds).refusal();
            }
            IntStream.of(matched).forEach((term.negated() ? unwanted : wanted)::set);
        }
        if (wanted.isEmpty()) {
            wanted.set(0, count);
        }
        wanted.andNot(unwanted);
        if (wanted.isEmpty()) {
            throw new Problem(flag, Problem.quote(choice) + " leaves nothing to run", "Widen it").refusal();
        }
        return wanted;
    }

    /** One of the parts between commas. It is {@code negated} if a "!" stood before its text. */
    public record Term(String text, boolean negated) {}

    public static List<Term> terms(String choice) {
        return Stream.of(StringUtils.stripAll(StringUtils.split(choice, ',')))
                .map(term -> term.startsWith("!") ? new Term(term.substring(1).strip(), true) : new Term(term, false))
                .toList();
    }

    public static Predicate<String> glob(String term) {
        return text -> FilenameUtils.wildcardMatch(text, term, IOCase.INSENSITIVE);
    }
}
