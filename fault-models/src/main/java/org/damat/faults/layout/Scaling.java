package org.damat.faults.layout;

import java.math.BigInteger;

/** From the value of a field to the size that it tells: (value * factor + addend) / divisor, rounded down. */
public record Scaling(int factor, int addend, int divisor) {
    public static final Scaling NONE = new Scaling(1, 0, 1);

    /** The smallest change of size that a change of the value can tell. */
    public int step() {
        return factor
                / BigInteger.valueOf(factor).gcd(BigInteger.valueOf(divisor)).intValue();
    }
}
