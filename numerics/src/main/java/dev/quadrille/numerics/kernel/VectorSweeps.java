package dev.quadrille.numerics.kernel;

import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromArray;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** One coefficient in each lane of a vector. */
final class VectorSweeps implements Sweeps {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public void factor(int cells, double[] coefficient, double scale, double[] multipliers, double[] inversePivots) {
        DoubleVector scales = broadcast(SPECIES, scale);
        DoubleVector one = broadcast(SPECIES, 1.0);
        DoubleVector minusOne = broadcast(SPECIES, -1.0);
        DoubleVector six = broadcast(SPECIES, 6.0);
        DoubleVector excess = fromArray(SPECIES, coefficient, 0).fma(scales, broadcast(SPECIES, 5.0));
        for (int i = LANES; i < cells * LANES; i += LANES) {
            DoubleVector coupling = fromArray(SPECIES, coefficient, i).fma(scales, minusOne);
            DoubleVector pivot = excess.add(coupling);
            DoubleVector multiplier = coupling.div(pivot);
            multiplier.intoArray(multipliers, i);
            one.div(pivot).intoArray(inversePivots, i);
            excess = multiplier.fma(excess, six);
        }
    }

    @Override
    public void eliminate(int cells, double[] multipliers, double[] state, double[] load) {
        DoubleVector four = broadcast(SPECIES, 4.0);
        DoubleVector left = broadcast(SPECIES, 0.0);
        DoubleVector centre = fromArray(SPECIES, state, LANES);
        DoubleVector y = left;
        for (int node = 1; node < cells; node++) {
            int i = node * LANES;
            DoubleVector right = fromArray(SPECIES, state, i + LANES);
            DoubleVector side = centre.fma(four, left.add(right)).add(broadcast(SPECIES, load[node]));
            y = fromArray(SPECIES, multipliers, i - LANES).fma(y, side);
            y.intoArray(state, i);
            left = centre;
            centre = right;
        }
    }

    @Override
    public void recur(
            int cells,
            double[] multipliers,
            double[] weights,
            double[] image,
            double[] newer,
            double[] older,
            double[] squares) {
        DoubleVector a = fromArray(SPECIES, weights, 0);
        DoubleVector b = fromArray(SPECIES, weights, LANES);
        DoubleVector c = fromArray(SPECIES, weights, 2 * LANES);
        DoubleVector four = broadcast(SPECIES, 4.0);
        DoubleVector left = broadcast(SPECIES, 0.0);
        DoubleVector centre = fromArray(SPECIES, older, LANES)
                .fma(
                        c,
                        fromArray(SPECIES, newer, LANES)
                                .fma(b, fromArray(SPECIES, image, LANES).mul(a)));
        DoubleVector y = left;
        DoubleVector square = left;
        for (int i = LANES; i < cells * LANES; i += LANES) {
            DoubleVector right = fromArray(SPECIES, older, i + LANES)
                    .fma(
                            c,
                            fromArray(SPECIES, newer, i + LANES)
                                    .fma(b, fromArray(SPECIES, image, i + LANES).mul(a)));
            DoubleVector mass = centre.fma(four, left.add(right));
            square = mass.fma(centre, square);
            y = fromArray(SPECIES, multipliers, i - LANES).fma(y, mass);
            centre.intoArray(older, i);
            y.intoArray(image, i);
            left = centre;
            centre = right;
        }
        square.intoArray(squares, 0);
    }

    @Override
    public void substitute(int cells, double[] multipliers, double[] inversePivots, double[] y, double[] energies) {
        DoubleVector x = broadcast(SPECIES, 0.0);
        DoubleVector energy = x;
        for (int i = (cells - 1) * LANES; i > 0; i -= LANES) {
            DoubleVector eliminated = fromArray(SPECIES, y, i);
            DoubleVector scaled = eliminated.mul(fromArray(SPECIES, inversePivots, i));
            energy = scaled.fma(eliminated, energy);
            x = fromArray(SPECIES, multipliers, i).fma(x, scaled);
            x.intoArray(y, i);
        }
        energy.intoArray(energies, 0);
    }
}
