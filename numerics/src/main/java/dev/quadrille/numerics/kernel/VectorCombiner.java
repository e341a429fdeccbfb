package dev.quadrille.numerics.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Keeps two vectors of each sum in registers, so that each entry loaded serves four sums. */
final class VectorCombiner implements Combiner {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    /** Rows read side by side: no more than the processor can prefetch. */
    private static final int ROWS = 32;

    @Override
    public void add(double[][] sums, double[][] rows, double[][] weights, int count, int from, int to) {
        int end = to - (to - from) % (2 * LANES);
        for (int first = 0; first < count; first += ROWS) {
            for (int i = from; i < end; i += 2 * LANES) {
                addBlock(sums, rows, weights, first, Math.min(count, first + ROWS), i);
            }
        }
        PLAIN.add(sums, rows, weights, count, end, to);
    }

    private static void addBlock(double[][] sums, double[][] rows, double[][] weights, int first, int last, int i) {
        int j = i + LANES;
        double[] wa = weights[0];
        double[] wb = weights[1];
        double[] wc = weights[2];
        double[] wd = weights[3];
        DoubleVector ai = fromArray(SPECIES, sums[0], i);
        DoubleVector aj = fromArray(SPECIES, sums[0], j);
        DoubleVector bi = fromArray(SPECIES, sums[1], i);
        DoubleVector bj = fromArray(SPECIES, sums[1], j);
        DoubleVector ci = fromArray(SPECIES, sums[2], i);
        DoubleVector cj = fromArray(SPECIES, sums[2], j);
        DoubleVector di = fromArray(SPECIES, sums[3], i);
        DoubleVector dj = fromArray(SPECIES, sums[3], j);
        for (int k = first; k < last; k++) {
            DoubleVector atI = fromArray(SPECIES, rows[k], i);
            DoubleVector atJ = fromArray(SPECIES, rows[k], j);
            DoubleVector a = broadcast(SPECIES, wa[k]);
            DoubleVector b = broadcast(SPECIES, wb[k]);
            DoubleVector c = broadcast(SPECIES, wc[k]);
            DoubleVector d = broadcast(SPECIES, wd[k]);
            ai = atI.fma(a, ai);
            aj = atJ.fma(a, aj);
            bi = atI.fma(b, bi);
            bj = atJ.fma(b, bj);
            ci = atI.fma(c, ci);
            cj = atJ.fma(c, cj);
            di = atI.fma(d, di);
            dj = atJ.fma(d, dj);
        }
        ai.intoArray(sums[0], i);
        aj.intoArray(sums[0], j);
        bi.intoArray(sums[1], i);
        bj.intoArray(sums[1], j);
        ci.intoArray(sums[2], i);
        cj.intoArray(sums[2], j);
        di.intoArray(sums[3], i);
        dj.intoArray(sums[3], j);
    }
}
