package dev.quadrille.numerics.kernel;

import static dev.quadrille.numerics.kernel.Tapes.high;
import static dev.quadrille.numerics.kernel.Tapes.low;
import static jdk.incubator.vector.DoubleVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Two vectors a slot: they share the cost of reading the code, and hide each other's latency. */
final class VectorTapes implements Tapes {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int HALF = SPECIES.length();
    private static final int LANES = 2 * HALF;

    private final long[] trial = new long[64];
    private final int offset;

    VectorTapes(int offset) {
        this.offset = offset;
        Arrays.setAll(trial, k -> k % 2 == 0 ? Tapes.operands(0, 1) : Tapes.result(k % 4 == 1 ? 0 : 2, 1));
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public int offset() {
        return offset;
    }

    /** Vectors that straddle cache lines take half as long again, and only the clock tells where an array's lines begin. */
    @Override
    public Tapes fittedTo(double[] memory) {
        int best = 0;
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 2 * HALF; round++) {
            long start = System.nanoTime();
            sums(trial, 0, trial.length, memory, round % HALF);
            long time = System.nanoTime() - start;
            if (time < least) {
                least = time;
                best = round % HALF;
            }
        }
        return new VectorTapes(best);
    }

    private int slot(int index) {
        return offset + index * LANES;
    }

    @Override
    public void sums(long[] code, int from, int to, double[] memory) {
        sums(code, from, to, memory, offset);
    }

    private static void sums(long[] code, int from, int to, double[] memory, int offset) {
        int at = from;
        while (at < to) {
            long word = code[at++];
            int a = offset + low(word) * LANES;
            int b = offset + high(word) * LANES;
            DoubleVector left = fromArray(SPECIES, memory, a).mul(fromArray(SPECIES, memory, b));
            DoubleVector right = fromArray(SPECIES, memory, a + HALF).mul(fromArray(SPECIES, memory, b + HALF));
            for (word = code[at++]; word >= 0; word = code[at++]) {
                a = offset + low(word) * LANES;
                b = offset + high(word) * LANES;
                left = fromArray(SPECIES, memory, a).fma(fromArray(SPECIES, memory, b), left);
                right = fromArray(SPECIES, memory, a + HALF).fma(fromArray(SPECIES, memory, b + HALF), right);
            }
            int c = offset + low(word) * LANES;
            int result = offset + high(word) * LANES;
            left.mul(fromArray(SPECIES, memory, c)).intoArray(memory, result);
            right.mul(fromArray(SPECIES, memory, c + HALF)).intoArray(memory, result + HALF);
        }
    }

    @Override
    public void quotients(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            for (int lane = 0; lane < LANES; lane += HALF) {
                fromArray(SPECIES, memory, slot(low(code[at])) + lane)
                        .div(fromArray(SPECIES, memory, slot(high(code[at])) + lane))
                        .intoArray(memory, slot(high(code[at + 1])) + lane);
            }
        }
    }

    @Override
    public void magnitudes(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            for (int lane = 0; lane < LANES; lane += HALF) {
                fromArray(SPECIES, memory, slot(low(code[at])) + lane)
                        .abs()
                        .intoArray(memory, slot(high(code[at + 1])) + lane);
            }
        }
    }

    @Override
    public void exponentials(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            for (int lane = 0; lane < LANES; lane += HALF) {
                VectorExponentials.exp(memory, slot(low(code[at])) + lane, slot(high(code[at + 1])) + lane);
            }
        }
    }
}
