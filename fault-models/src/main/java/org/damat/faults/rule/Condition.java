package org.damat.faults.rule;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition, lowered: it holds if all the terms of any one alternative do. With no term it always holds.
 */
public record Condition(List<Term> terms) {
    public static final Condition ALWAYS = new Condition(List.of());

    public static final int MOST_TERMS = 2000;

    /** The masked bits are within one of the guards or, if {@code negated}, within none. */
    public static Condition within(Field field, long mask, List<Guard> guards, boolean negated) {
        List<Term> terms = new ArrayList<>();
        guards.forEach(guard -> terms.add(new Term(field, mask, guard, negated, !negated && !terms.isEmpty())));
        return new Condition(List.copyOf(terms));
    }

    private static Condition anyOf(List<List<Term>> alternatives) {
        List<Term> terms = new ArrayList<>();
        for (List<Term> alternative : alternatives) {
            int first = terms.size();
            alternative.forEach(term -> terms.add(term.opening(first > 0 && terms.size() == first)));
        }
        return new Condition(List.copyOf(terms));
    }

    private List<List<Term>> alternatives() {
        List<List<Term>> alternatives = new ArrayList<>(List.of(new ArrayList<>()));
        for (Term term : terms) {
            if (term.opensAlternative()) {
                alternatives.add(new ArrayList<>());
            }
            alternatives.getLast().add(term);
        }
        return alternatives;
    }

    /** Empty if that takes too many terms. */
    public Optional<Condition> and(Condition other) {
        List<List<Term>> these = alternatives();
        List<List<Term>> those = other.alternatives();
        if (terms.size() * those.size() + other.terms.size() * these.size() > MOST_TERMS) {
            return Optional.empty();
        }
        List<List<Term>> both = new ArrayList<>();
        these.forEach(one -> those.forEach(another -> both.add(joined(one, another))));
        return Optional.of(anyOf(both));
    }

    /** Of two that have terms. Empty if that takes too many. */
    public Optional<Condition> or(Condition other) {
        return terms.size() + other.terms.size() > MOST_TERMS
                ? Optional.empty()
                : Optional.of(anyOf(joined(alternatives(), other.alternatives())));
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Only comparisons of the same bits with numbers can clash. */
    public boolean neverHolds() {
        return !terms.isEmpty() && alternatives().stream().noneMatch(Condition::canHold);
    }

    /** Whether it never holds while the field's value is one of those. */
    public boolean excludes(Field field, Guard values) {
        List<Term> own = List.of(new Term(field, field.mask(), values, false, false));
        return !terms.isEmpty() && alternatives().stream().noneMatch(all -> canHold(joined(own, all)));
    }

    private static boolean canHold(List<Term> all) {
        return all.stream()
                .filter(term -> term.other() == null)
                .collect(groupingBy(term -> List.of(term.field(), term.mask())))
                .values()
                .stream()
                .allMatch(Condition::someValueMeets);
    }

    /** Goes down from the greatest value, past each that a term rules out. */
    private static boolean someValueMeets(List<Term> ofOneField) {
        long mask = ofOneField.getFirst().mask();
        for (long limit = mask; ; ) {
            long rank = greatestWithin(mask, limit);
            Optional<Term> unmet = ofOneField.stream()
                    .filter(term -> term.guard().holds(rank) == term.negated())
                    .findFirst();
            if (unmet.isEmpty()) {
                return true;
            }
            Guard guard = unmet.get().guard();
            boolean negated = unmet.get().negated();
            if (negated ? guard.lowest() == 0 : Long.compareUnsigned(guard.highest(), rank) >= 0) {
                return false;
            }
            limit = negated ? guard.lowest() - 1 : guard.highest();
        }
    }

    /** The greatest number up to the limit that has only bits of the mask. */
    private static long greatestWithin(long mask, long limit) {
        long number = 0;
        for (long bit = Long.highestOneBit(mask); bit != 0; bit >>>= 1) {
            long more = number | (bit & mask);
            number = Long.compareUnsigned(more, limit) <= 0 ? more : number;
        }
        return number;
    }

    public boolean needsALength() {
        return terms.stream().anyMatch(term -> term.field().needsALength());
    }

    /**
     * One comparison. It is false for a field past the end of the message, and for a length that is not known.
     *
     * @param field read from the message, unless it has {@link Place#NONE}: then it is the length
     * @param opensAlternative whether an "or" stands before it
     * @param other a field to compare with. The guard is then on their order: 0 if the first is less, 1 or 2
     */
    public record Term(
            Field field,
            long mask,
            Guard guard,
            boolean negated,
            boolean opensAlternative,
            @Nullable Field other) {
        public static final int EQUAL = 1;

        public Term(Field field, long mask, Guard guard, boolean negated, boolean opensAlternative) {
            this(field, mask, guard, negated, opensAlternative, null);
        }

        private Term opening(boolean opens) {
            return new Term(field, mask, guard, negated, opens, other);
        }
    }
}
