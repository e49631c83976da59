package org.damat.probes.jvm.runtime;

/** SplitMix64, with the same draws as the C runtime. */
final class Draws {
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private long stream;

    Draws(long stream) {
        this.stream = stream;
    }

    static long mix(long bits) {
        long once = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        long twice = (once ^ (once >>> 27)) * 0x94D049BB133111EBL;
        return twice ^ (twice >>> 31);
    }

    long next() {
        stream += 0x9E3779B97F4A7C15L;
        return mix(stream);
    }

    /** Uniform in 0..top, unsigned. Draws that would favour some results are thrown away. */
    long upTo(long top) {
        return top >>> 32 == 0 ? upToNarrow(top) : upToWide(top);
    }

    private long upToNarrow(long top) {
        while (true) {
            long product = (next() >>> 32) * (top + 1);
            if ((product & LOW_HALF) >= (1L << 32) % (top + 1)) {
                return product >>> 32;
            }
        }
    }

    private long upToWide(long top) {
        while (true) {
            long drawn = next();
            long rest = top == -1 ? drawn : Long.remainderUnsigned(drawn, top + 1);
            if (Long.compareUnsigned(drawn - rest, ~top) <= 0) {
                return rest;
            }
        }
    }
}
