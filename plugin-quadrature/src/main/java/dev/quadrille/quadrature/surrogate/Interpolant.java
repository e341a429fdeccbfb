package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Fitted;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.LeastSquares;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Levels;
import dev.quadrille.quadrature.grid.Solver;
import dev.quadrille.quadrature.grid.SparseGrid;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The hierarchical interpolant of the whitened residuals and the predictions. The residuals are kept in an orthonormal
 * basis of what the terms span, so thousands of data cost no more than their rank, unless the likelihood needs each one.
 */
public final class Interpolant {
    /** A part of a term this far below the tolerance adds no direction. */
    private static final double NEGLIGIBLE = 1e-3;

    private final Problem problem;
    private final SparseGrid grid;
    private final IndexSet indices;
    private final NewtonBasis[] bases;
    private final double negligible;
    /** Only least squares can do with the residuals' coordinates. */
    private final boolean compresses;

    private final Basis span = new Basis();
    /** For each term: its part of all residuals, then of the model's own predictions. */
    private final List<double[]> surpluses = new ArrayList<>();

    private final List<double[]> coordinates = new ArrayList<>();

    public Interpolant(RunContext run, Solver solver) {
        problem = run.problem();
        JointLaw prior = problem.prior();
        Map<StandardVariable, NewtonBasis> shared = new HashMap<>();
        Map<StandardVariable, Levels> levels = new HashMap<>();
        bases = IntStream.range(0, prior.dimension())
                .mapToObj(j -> shared.computeIfAbsent(prior.standard(j), NewtonBasis::new))
                .toArray(NewtonBasis[]::new);
        indices = new IndexSet(IntStream.range(0, bases.length)
                .mapToObj(j -> levels.computeIfAbsent(prior.standard(j), variable -> new Levels(bases[j], variable)))
                .toList());
        compresses = problem.likelihood() instanceof LeastSquares;
        grid = new SparseGrid(indices, prior, solver);
        // An unknown noise level may turn out far below the one that whitens.
        negligible = NEGLIGIBLE
                * run.goal().tolerance()
                * (problem.likelihood() instanceof GaussianLikelihood ? 1 : NEGLIGIBLE);
    }

    public SparseGrid grid() {
        return grid;
    }

    public IndexSet indices() {
        return indices;
    }

    public NewtonBasis basis(int dimension) {
        return bases[dimension];
    }

    /** The number of predictions that the model itself gives. */
    public int predictions() {
        return problem.predictions() - problem.derived();
    }

    int rank() {
        return compresses && problem.observations() > 0 ? Math.max(1, span.size()) : problem.observations();
    }

    /** Takes in the newly solved points. */
    public void update() {
        int observations = problem.observations();
        while (surpluses.size() < indices.size()) {
            double[] outputs =
                    Hole.refuse(problem, grid.sample(surpluses.size())).outputs();
            double[] values = Arrays.copyOf(outputs, observations + predictions());
            System.arraycopy(problem.likelihood().residuals(outputs), 0, values, 0, observations);
            addSurplus(values, surpluses);
            double[] residuals = Arrays.copyOf(values, observations);
            coordinates.add(compresses ? span.include(residuals, negligible) : residuals);
        }
    }

    /** Turns the values at the next point into its surplus, in place, and appends it. */
    void addSurplus(double[] values, List<double[]> earlier) {
        Index index = indices.get(earlier.size());
        double[][] factors = new double[index.slots()][];
        for (int slot = 0; slot < factors.length; slot++) {
            NewtonBasis basis = bases[index.dimensions[slot]];
            factors[slot] = new double[index.levels[slot] + 1];
            basis.values(basis.node(index.levels[slot]), factors[slot], factors[slot].length);
        }
        double[] weights = Tensors.product(factors);
        int[] below = indices.tensorPoints(index);
        for (int i = 0; i < below.length - 1; i++) {
            Tensors.addScaled(-weights[i], earlier.get(below[i]), 0, values, 0, values.length);
        }
        earlier.add(values);
    }

    /** A term's residuals in the basis; later coordinates are zero. */
    double[] residuals(int term) {
        return coordinates.get(term);
    }

    public double prediction(int term, int prediction) {
        return surpluses.get(term)[problem.observations() + prediction];
    }

    /** The polynomial of the residuals' coordinates, then the predictions. */
    public Polynomial polynomial() {
        int rank = rank();
        double[][] terms = new double[surpluses.size()][];
        for (int term = 0; term < terms.length; term++) {
            terms[term] = Arrays.copyOf(coordinates.get(term), rank + predictions());
            System.arraycopy(surpluses.get(term), problem.observations(), terms[term], rank, predictions());
        }
        return new Polynomial(indices, bases, terms);
    }

    Polynomial polynomial(List<double[]> terms) {
        return new Polynomial(indices, bases, terms.toArray(double[][]::new));
    }

    /** The outputs for the data that are asked for are interpolated afresh, since the terms hold only their residuals. */
    Fitted fitted(List<Sample> samples) {
        return data -> {
            List<double[]> terms = new ArrayList<>();
            while (terms.size() < surpluses.size()) {
                double[] outputs = grid.sample(terms.size()).outputs();
                double[] values = new double[data.length];
                for (int k = 0; k < data.length; k++) {
                    values[k] = outputs[data[k]];
                }
                addSurplus(values, terms);
            }
            int[] chosen =
                    Fitted.evenly(samples.stream().mapToDouble(Sample::weight).toArray());
            Polynomial polynomial = polynomial(terms);
            List<double[]> rows = new ArrayList<>();
            for (int from = 0; from < chosen.length; from += Polynomial.TILE) {
                double[][] points = new double[Math.min(Polynomial.TILE, chosen.length - from)][];
                for (int i = 0; i < points.length; i++) {
                    points[i] = samples.get(chosen[from + i]).standard();
                }
                rows.addAll(Arrays.asList(polynomial.evaluate(points, data.length)));
            }
            return Fitted.bands(rows, IntStream.range(0, data.length).toArray());
        };
    }

    /** The distance between the residuals of a true solve and those that the polynomial gives, in units of the noise. */
    double distance(double[] standard, double[] outputs, double[] reduced) {
        Likelihood likelihood = problem.likelihood();
        double[] point = new double[standard.length];
        problem.prior().fromStandard(standard, point);
        double[] rest = likelihood.residuals(outputs);
        if (!(likelihood instanceof LeastSquares squares)) {
            return Vectors.norm(Vectors.add(
                    likelihood.squares(point, rest).residuals(),
                    -1,
                    likelihood
                            .squares(point, Arrays.copyOf(reduced, rest.length))
                            .residuals()));
        }
        double[] inSpan = span.remove(rest);
        double sum = Vectors.dot(rest, rest);
        for (int i = 0; i < inSpan.length; i++) {
            sum += (inSpan[i] - reduced[i]) * (inSpan[i] - reduced[i]);
        }
        return Math.sqrt(sum) / squares.noiseScale(point);
    }
}
