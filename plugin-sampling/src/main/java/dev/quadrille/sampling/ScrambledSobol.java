package dev.quadrille.sampling;

import java.util.Arrays;
import org.hipparchus.random.SobolSequenceGenerator;

/**
 * Sobol points with Owen's nested scrambling, by hashing (Laine and Karras, 2011; Burley, 2020). Each point is uniform,
 * and each run of 2^k points from a multiple of 2^k is a net. Coordinates beyond the table are plain random.
 */
final class ScrambledSobol {
    private static final int MOST_DIMENSIONS = 1000;
    private static final int BITS = 30;

    /** For each bit of a point's number, what it adds to each coordinate, with the first binary digit lowest. */
    private final int[][] directions;

    ScrambledSobol(int dimension) {
        int tabulated = Math.max(1, Math.min(dimension, MOST_DIMENSIONS));
        SobolSequenceGenerator generator = new SobolSequenceGenerator(tabulated);
        directions = new int[BITS][tabulated];
        for (int bit = 0; bit < BITS; bit++) {
            double[] point = generator.skipTo(1 << bit);
            Arrays.setAll(directions[bit], k -> Integer.reverse((int) (long) Math.scalb(point[k], 32)));
        }
    }

    /** Writes a point of the open unit cube; each seed gives an independent scrambling. */
    void write(int number, long seed, double[] point) {
        int[] digits = new int[directions[0].length];
        for (int rest = number; rest != 0; rest &= rest - 1) {
            int[] direction = directions[Integer.numberOfTrailingZeros(rest)];
            for (int k = 0; k < digits.length; k++) {
                digits[k] ^= direction[k];
            }
        }
        for (int k = 0; k < point.length; k++) {
            long key = mix(seed + k * 0x9E3779B97F4A7C15L);
            int scrambled = k < digits.length ? Integer.reverse(scramble(digits[k], key)) : (int) mix(key + number);
            point[k] = (Integer.toUnsignedLong(scrambled) + 0.5) * 0x1p-32;
        }
    }

    /** Each digit changes by a function of the earlier ones alone, since carries run only upwards. */
    private static int scramble(int digits, long key) {
        int x = digits;
        x ^= x * 0x3D20ADEA;
        x += (int) key;
        x *= (int) (key >>> 32) | 1;
        x ^= x * 0x05526C56;
        return x ^ (x * 0x53A22864);
    }

    /** The finaliser of SplitMix64. */
    private static long mix(long value) {
        long x = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        x = (x ^ (x >>> 27)) * 0x94D049BB133111EBL;
        return x ^ (x >>> 31);
    }
}
