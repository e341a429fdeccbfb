package dev.quadrille.engine.journal;

import org.jspecify.annotations.Nullable;

/**
 * A 128-bit hash that stands for a solve. It is part of the journal's format. A cryptographic digest would cost as much
 * as many a solve.
 */
public record Key(long high, long low) {
    static final Key ZERO = new Key(0, 0);

    /** The key of this one followed by some numbers. Each half sums the numbers, scrambled with their places. */
    public Key then(double[] numbers) {
        long sumHigh = 0;
        long sumLow = 0;
        long saltHigh = high;
        long saltLow = low;
        for (double number : numbers) {
            long bits = Double.doubleToRawLongBits(number);
            saltHigh += 0x9e3779b97f4a7c15L;
            saltLow += 0xd1b54a32d192ed03L;
            sumHigh += scramble(bits + saltHigh);
            sumLow += scramble(Long.rotateLeft(bits, 32) ^ saltLow);
        }
        return new Key(scramble(sumHigh + scramble(saltLow + 1)), scramble(sumLow + scramble(saltHigh + 2)));
    }

    /** Stafford's thirteenth mixer, as in SplitMix64. */
    private static long scramble(long bits) {
        long z = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** A lot in [0, 1) that every run draws alike for this key. */
    double lot() {
        return (low >>> 11) * 0x1p-53;
    }

    // A record's own methods take tens of milliseconds to link.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && key.high == high && key.low == low;
    }

    @Override
    public int hashCode() {
        return (int) high;
    }
}
