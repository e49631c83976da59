package org.damat.faults.rule;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Where a value lies in a buffer and how to read it: {@code bits} bits of the number at a place, from bit
 * {@code shift}.
 *
 * <p>A value's <em>rank</em> is its bits rearranged so that ranks, compared as unsigned numbers, are in the order of
 * the values. It lets one integer comparison serve every encoding.
 */
public record Field(Place place, int shift, int bits, Encoding encoding) {
    /** Stands for a whole message; its value is the message's length. */
    public static final Field OF_MESSAGE = new Field(Place.NONE, 0, Long.SIZE, Encoding.UNSIGNED);

    /** How bits stand for a number. */
    public enum Encoding {
        UNSIGNED,
        SIGNED,
        REAL
    }

    public boolean isReal() {
        return encoding == Encoding.REAL;
    }

    public boolean needsALength() {
        return place.index() < 0 || place.span() == 0 || place.path() != null;
    }

    /** The same bits, as a pattern. */
    public Field unsigned() {
        return new Field(place, shift, bits, Encoding.UNSIGNED);
    }

    public long mask() {
        return -1L >>> (Long.SIZE - bits);
    }

    private long signBit() {
        return 1L << (bits - 1);
    }

    public long rank(long raw) {
        return switch (encoding) {
            case UNSIGNED -> raw;
            case SIGNED -> raw ^ signBit();
            case REAL -> (raw & signBit()) == 0 ? raw | signBit() : ~raw & mask();
        };
    }

    /** The inverse of {@link #rank}. */
    public long raw(long rank) {
        if (!isReal()) {
            return rank(rank);
        }
        return (rank & signBit()) == 0 ? ~rank & mask() : rank ^ signBit();
    }

    /** The least value of an integer field. */
    public BigInteger least() {
        return encoding == Encoding.SIGNED ? BigInteger.ONE.shiftLeft(bits - 1).negate() : BigInteger.ZERO;
    }

    /** The greatest value of an integer field. */
    public BigInteger greatest() {
        return least().add(BigInteger.ONE.shiftLeft(bits)).subtract(BigInteger.ONE);
    }

    /** The value nearest to the number that a real field can hold; infinite if the number is too large. */
    public double nearest(BigDecimal number) {
        return bits == Float.SIZE ? Float.parseFloat(number.toString()) : Double.parseDouble(number.toString());
    }

    public long rawOfReal(double value) {
        return bits == Float.SIZE ? Float.floatToRawIntBits((float) value) & mask() : Double.doubleToRawLongBits(value);
    }

    /** The bits that hold the number, unless it does not fit. */
    public OptionalLong encode(BigDecimal number) {
        if (isReal()) {
            double value = nearest(number);
            return Double.isFinite(value) ? OptionalLong.of(rawOfReal(value)) : OptionalLong.empty();
        }
        BigInteger whole = number.toBigInteger();
        boolean fits = whole.compareTo(least()) >= 0 && whole.compareTo(greatest()) <= 0;
        return fits ? OptionalLong.of(whole.longValue() & mask()) : OptionalLong.empty();
    }

    /** The number that those bits stand for, unless they are an infinity or a NaN. */
    public Optional<BigDecimal> decode(long raw) {
        String text = format(raw);
        return !isReal() || Double.isFinite(Double.parseDouble(text))
                ? Optional.of(new BigDecimal(text))
                : Optional.empty();
    }

    public String format(long raw) {
        return switch (encoding) {
            case UNSIGNED -> Long.toUnsignedString(raw);
            case SIGNED -> Long.toString(raw << (Long.SIZE - bits) >> (Long.SIZE - bits));
            case REAL ->
                bits == Float.SIZE
                        ? Float.toString(Float.intBitsToFloat((int) raw))
                        : Double.toString(Double.longBitsToDouble(raw));
        };
    }

    /** What the field can hold, for messages. */
    public String capacity() {
        return isReal() ? "a " + bits + "-bit float" : least() + " to " + greatest();
    }
}
