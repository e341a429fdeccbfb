package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index set with the solves at its points. Coordinates are not stored: they follow from the indices. */
final class SparseGrid {
    private final IndexSet indices;
    private final JointLaw prior;
    private final Solver solver;
    private final Marginal @Nullable [] marginals;
    private final double[] centre;
    private final List<Sample> samples = new ArrayList<>();
    private int solvedIndices;

    SparseGrid(IndexSet indices, JointLaw prior, Solver solver) {
        this.indices = indices;
        this.prior = prior;
        this.solver = solver;
        marginals = prior instanceof IndependentLaws independent ? Marginal.of(independent, indices) : null;
        centre = new double[prior.dimension()];
        prior.fromStandard(new double[centre.length], centre);
    }

    IndexSet indices() {
        return indices;
    }

    JointLaw prior() {
        return prior;
    }

    /** Null where the parameters depend on each other. */
    @Nullable
    Marginal marginal(int dimension) {
        return marginals == null ? null : marginals[dimension];
    }

    Sample sample(int point) {
        return samples.get(point);
    }

    /** How many more points may be added to the set. */
    long room() {
        return solver.remaining() - (indices.points() - samples.size());
    }

    /** Solves, as one batch, the points of the indices that were added since the last call. */
    void solveNewIndices() {
        for (; solvedIndices < indices.size(); solvedIndices++) {
            Index index = indices.get(solvedIndices);
            // Here, so that the solving threads only read.
            if (marginals != null && index.slots() == 1) {
                marginals[index.dimensions[0]].mapUpTo(index.levels[0]);
            }
        }
        int first = samples.size();
        samples.addAll(solver.solveForGrid(indices.points() - first, (number, point) -> write(first + number, point)));
    }

    /** Writes the parameters at a point. */
    void write(int number, double[] point) {
        double[] target = marginals == null ? new double[point.length] : point;
        if (marginals != null) {
            System.arraycopy(centre, 0, point, 0, point.length);
        }
        Index index = indices.owner(number);
        int rest = number - indices.firstPoint(index.ordinal);
        for (int slot = index.slots() - 1; slot >= 0; slot--) {
            int dimension = index.dimensions[slot];
            double[] block = marginals == null
                    ? indices.level(index, slot).block()
                    : marginals[dimension].block(index.levels[slot]);
            target[dimension] = block[rest % block.length];
            rest /= block.length;
        }
        if (marginals == null) {
            prior.fromStandard(target, point);
        }
    }

    /** The weight of each point in the whole quadrature. */
    double[] weights() {
        double[] weights = new double[indices.points()];
        double[] coefficients = indices.combinationCoefficients();
        for (int ordinal = 0; ordinal < coefficients.length; ordinal++) {
            if (coefficients[ordinal] != 0) {
                Index index = indices.get(ordinal);
                double[][] factors = new double[index.slots()][];
                Arrays.setAll(factors, slot -> indices.level(index, slot).weights());
                double[] product = Tensors.product(factors);
                int[] points = indices.tensorPoints(index);
                for (int i = 0; i < points.length; i++) {
                    weights[points[i]] += coefficients[ordinal] * product[i];
                }
            }
        }
        return weights;
    }
}
