package org.damat.faults.rule;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The values that a mutant acts on: those whose {@linkplain Field rank} is in this range, both ends included. */
public record Guard(long lowest, long highest) {
    private static final Guard NEVER = new Guard(1, 0);

    public static Guard always(Field field) {
        return new Guard(0, field.mask());
    }

    public static Guard atMost(Field field, BigDecimal bound) {
        if (field.isReal()) {
            // Of the two zeros, which are equal, the positive one has the higher rank.
            return reals(field, Double.NEGATIVE_INFINITY, field.nearest(bound) + 0.0);
        }
        return integers(field, field.least(), bound.toBigInteger());
    }

    public static Guard atLeast(Field field, BigDecimal bound) {
        if (field.isReal()) {
            double nearest = field.nearest(bound);
            return reals(field, nearest == 0 ? -0.0 : nearest, Double.POSITIVE_INFINITY);
        }
        return integers(field, bound.toBigInteger(), field.greatest());
    }

    public static Guard above(Field field, BigDecimal bound) {
        Guard others = atMost(field, bound);
        Guard numbers = numbers(field);
        if (others.isEmpty()) {
            return numbers;
        }
        return others.highest == numbers.highest ? NEVER : new Guard(others.highest + 1, numbers.highest);
    }

    public static Guard below(Field field, BigDecimal bound) {
        Guard others = atLeast(field, bound);
        Guard numbers = numbers(field);
        if (others.isEmpty()) {
            return numbers;
        }
        return others.lowest == numbers.lowest ? NEVER : new Guard(numbers.lowest, others.lowest - 1);
    }

    public static Guard between(Field field, BigDecimal least, BigDecimal greatest) {
        Guard from = atLeast(field, least);
        Guard to = atMost(field, greatest);
        return from.isEmpty() || to.isEmpty() ? NEVER : new Guard(from.lowest, to.highest);
    }

    /** Every value but NaN. */
    public static Guard numbers(Field field) {
        return field.isReal() ? reals(field, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY) : always(field);
    }

    public boolean holds(long rank) {
        return Long.compareUnsigned(lowest, rank) <= 0 && Long.compareUnsigned(rank, highest) <= 0;
    }

    public boolean isEmpty() {
        return Long.compareUnsigned(lowest, highest) > 0;
    }

    private static Guard reals(Field field, double from, double to) {
        return new Guard(field.rank(field.rawOfReal(from)), field.rank(field.rawOfReal(to)));
    }

    private static Guard integers(Field field, BigInteger from, BigInteger to) {
        BigInteger lowest = from.max(field.least()).subtract(field.least());
        BigInteger highest = to.min(field.greatest()).subtract(field.least());
        return lowest.compareTo(highest) > 0 ? NEVER : new Guard(lowest.longValue(), highest.longValue());
    }
}
