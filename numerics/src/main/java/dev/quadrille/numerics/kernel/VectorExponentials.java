package dev.quadrille.numerics.kernel;

import static dev.quadrille.numerics.kernel.Loops.LN2_HIGH;
import static dev.quadrille.numerics.kernel.Loops.LN2_LOW;
import static dev.quadrille.numerics.kernel.Loops.LOG2_E;
import static dev.quadrille.numerics.kernel.Loops.ROUNDER;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The steps of {@link Loops#exp} in one pass. Loops keep their last step scalar, which is most of their time. */
final class VectorExponentials implements Exponentials {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    @Override
    public void exp(double[] values) {
        int i = 0;
        for (int end = SPECIES.loopBound(values.length); i < end; i += SPECIES.length()) {
            exp(values, i, i);
        }
        for (; i < values.length; i++) {
            values[i] = Loops.exp(values[i]);
        }
    }

    /** Writes at {@code to} the exponentials of the vector at {@code from}. */
    static void exp(double[] values, int from, int to) {
        if (!expIfModerate(values, from, to)) {
            for (int lane = 0; lane < SPECIES.length(); lane++) {
                values[to + lane] = Loops.exp(values[from + lane]);
            }
        }
    }

    /** Declines a vector that could overflow or underflow. */
    private static boolean expIfModerate(double[] values, int from, int to) {
        DoubleVector x = fromArray(SPECIES, values, from);
        if (!x.abs().lt(all(700)).allTrue()) {
            return false;
        }
        DoubleVector rounded = x.fma(all(LOG2_E), all(ROUNDER));
        DoubleVector k = rounded.sub(all(ROUNDER));
        DoubleVector r = k.fma(all(-LN2_LOW), k.fma(all(-LN2_HIGH), x));
        DoubleVector p = r.fma(all(1.0 / 6_227_020_800L), all(1.0 / 479_001_600));
        p = r.fma(r.fma(p, all(1.0 / 39_916_800)), all(1.0 / 3_628_800));
        p = r.fma(r.fma(p, all(1.0 / 362_880)), all(1.0 / 40_320));
        p = r.fma(r.fma(p, all(1.0 / 5040)), all(1.0 / 720));
        p = r.fma(r.fma(p, all(1.0 / 120)), all(1.0 / 24));
        p = r.fma(r.fma(p, all(1.0 / 6)), all(0.5));
        p = r.fma(r.fma(p, all(1)), all(1));
        p.reinterpretAsLongs()
                .add(rounded.reinterpretAsLongs().lanewise(VectorOperators.LSHL, 52))
                .reinterpretAsDoubles()
                .intoArray(values, to);
        return true;
    }

    private static DoubleVector all(double value) {
        return broadcast(SPECIES, value);
    }
}
