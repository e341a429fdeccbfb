package dev.quadrille.quadrature.grid;

import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An index set with the solves at its points. Coordinates are not stored: they follow from the indices. */
public final class SparseGrid {
    private final IndexSet indices;
    private final JointLaw prior;
    private final Solver solver;
    private final Marginal @Nullable [] marginals;
    private final double[] centre;
    private final List<Solution> samples = new ArrayList<>();
    private int solvedIndices;

    public SparseGrid(IndexSet indices, JointLaw prior, Solver solver) {
        this.indices = indices;
        this.prior = prior;
        this.solver = solver;
        marginals = prior instanceof IndependentLaws independent ? Marginal.of(independent, indices) : null;
        centre = new double[prior.dimension()];
        prior.fromStandard(new double[centre.length], centre);
    }

    public IndexSet indices() {
        return indices;
    }

    public JointLaw prior() {
        return prior;
    }

    /** Null where the parameters depend on each other. */
    public @Nullable Marginal marginal(int dimension) {
        return marginals == null ? null : marginals[dimension];
    }

    public Solution sample(int point) {
        return samples.get(point);
    }

    /** How many more points may be added to the set. */
    public long room() {
        return solver.remaining() - (indices.points() - samples.size());
    }

    /** Takes earlier solves for the points of the indices so far, none of which is solved yet. */
    public void adopt(List<Solution> solutions) {
        samples.addAll(solutions);
        solver.forgoExtras();
    }

    /** Solves, as one batch, the points of the indices that were added since the last call. */
    public void solveNewIndices() {
        for (; solvedIndices < indices.size(); solvedIndices++) {
            Index index = indices.get(solvedIndices);
            // Here, so that the solving threads only read.
            if (marginals != null && index.slots() == 1) {
                marginals[index.dimensions[0]].mapUpTo(index.levels[0]);
            }
        }
        int first = samples.size();
        samples.addAll(solver.solveForGrid(Points.of(
                indices.points() - first,
                (i, standard) -> writeStandard(first + i, standard),
                (i, point) -> write(first + i, point))));
    }

    /** Writes the parameters at a point. */
    public void write(int number, double[] point) {
        if (marginals == null) {
            double[] standard = new double[point.length];
            writeStandard(number, standard);
            prior.fromStandard(standard, point);
        } else {
            System.arraycopy(centre, 0, point, 0, point.length);
            writeSlots(number, marginals, point);
        }
    }

    private void writeStandard(int number, double[] standard) {
        Arrays.fill(standard, 0);
        writeSlots(number, null, standard);
    }

    /** Writes a point's non-zero coordinates, mapped to parameters if the maps are given. */
    private void writeSlots(int number, Marginal @Nullable [] maps, double[] target) {
        Index index = indices.owner(number);
        int rest = number - indices.firstPoint(index.ordinal);
        for (int slot = index.slots() - 1; slot >= 0; slot--) {
            int dimension = index.dimensions[slot];
            double[] block =
                    maps == null ? indices.level(index, slot).block() : maps[dimension].block(index.levels[slot]);
            target[dimension] = block[rest % block.length];
            rest /= block.length;
        }
    }

    /** Minus the log of the posterior's density at a point, in the standard variables and up to a constant. */
    public double depth(int number) {
        Index index = indices.owner(number);
        int rest = number - indices.firstPoint(index.ordinal);
        double depth = samples.get(number).misfit();
        for (int slot = index.slots() - 1; slot >= 0; slot--) {
            double[] block = indices.level(index, slot).block();
            double node = block[rest % block.length];
            depth += indices.axis(index.dimensions[slot]).variable() == StandardVariable.NORMAL ? node * node / 2 : 0;
            rest /= block.length;
        }
        return depth;
    }

    /** The weight of each point in the whole quadrature. */
    public double[] weights() {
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
