package dev.quadrille.numerics.kernel;

import static dev.quadrille.numerics.kernel.Tapes.high;
import static dev.quadrille.numerics.kernel.Tapes.low;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Two vectors a slot: they share the cost of reading the code, and hide each other's latency. */
final class VectorTapes implements Tapes {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int HALF = SPECIES.length();
    private static final int LANES = 2 * HALF;

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void sums(long[] code, int from, int to, double[] memory) {
        int at = from;
        while (at < to) {
            long word = code[at++];
            int a = low(word) * LANES;
            int b = high(word) * LANES;
            DoubleVector left = fromArray(SPECIES, memory, a).mul(fromArray(SPECIES, memory, b));
            DoubleVector right = fromArray(SPECIES, memory, a + HALF).mul(fromArray(SPECIES, memory, b + HALF));
            for (word = code[at++]; word >= 0; word = code[at++]) {
                a = low(word) * LANES;
                b = high(word) * LANES;
                left = fromArray(SPECIES, memory, a).fma(fromArray(SPECIES, memory, b), left);
                right = fromArray(SPECIES, memory, a + HALF).fma(fromArray(SPECIES, memory, b + HALF), right);
            }
            int c = low(word) * LANES;
            int result = high(word) * LANES;
            left.mul(fromArray(SPECIES, memory, c)).intoArray(memory, result);
            right.mul(fromArray(SPECIES, memory, c + HALF)).intoArray(memory, result + HALF);
        }
    }

    @Override
    public void quotients(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            for (int lane = 0; lane < LANES; lane += HALF) {
                fromArray(SPECIES, memory, low(code[at]) * LANES + lane)
                        .div(fromArray(SPECIES, memory, high(code[at]) * LANES + lane))
                        .intoArray(memory, high(code[at + 1]) * LANES + lane);
            }
        }
    }

    @Override
    public void magnitudes(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            for (int lane = 0; lane < LANES; lane += HALF) {
                fromArray(SPECIES, memory, low(code[at]) * LANES + lane)
                        .abs()
                        .intoArray(memory, high(code[at + 1]) * LANES + lane);
            }
        }
    }

    @Override
    public void exponentials(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            for (int lane = 0; lane < LANES; lane += HALF) {
                VectorExponentials.exp(memory, low(code[at]) * LANES + lane, high(code[at + 1]) * LANES + lane);
            }
        }
    }
}
