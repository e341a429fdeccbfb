package dev.quadrille.numerics.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** One part in each lane of a vector. */
final class VectorWeightedSums implements WeightedSums {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

    static WeightedSums forHost() {
        return PARTS % SPECIES.length() == 0 ? new VectorWeightedSums() : PLAIN;
    }

    @Override
    public void sum(double[] r, double[] a, double[] b, int from, int to, double[] parts) {
        for (int part = 0; part < PARTS; part += SPECIES.length()) {
            DoubleVector sum = broadcast(SPECIES, 0.0);
            DoubleVector withA = sum;
            DoubleVector withB = sum;
            for (int i = from + part; i < to; i += PARTS) {
                DoubleVector weight = fromArray(SPECIES, r, i);
                sum = weight.add(sum);
                withA = weight.mul(fromArray(SPECIES, a, i)).add(withA);
                withB = weight.mul(fromArray(SPECIES, b, i)).add(withB);
            }
            sum.intoArray(parts, part);
            withA.intoArray(parts, PARTS + part);
            withB.intoArray(parts, 2 * PARTS + part);
        }
    }
}
