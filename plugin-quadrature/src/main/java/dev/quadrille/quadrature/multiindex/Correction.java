package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.BlindSpots;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.LazyRefinement;
import dev.quadrille.quadrature.grid.Refinement;
import dev.quadrille.quadrature.grid.Solver;
import dev.quadrille.quadrature.surrogate.Interpolant;
import dev.quadrille.quadrature.surrogate.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for G_l - G_(l-1): an interpolant, plus its mean error at some posterior samples. On the finest levels it
 * is no more than that mean.
 */
final class Correction {
    private static final int BATCH_WIDTH = 4;
    private static final double GROWTH = 1.3;

    /** A step that leaves this share of the error has met something that the surpluses do not show. */
    private static final double STALLED = 0.9;

    /** Keeps sums of sizes finite while a prediction still seems constant. */
    private static final double LARGEST_SIZE = 1e60;

    private final int level;
    private final LevelSolves solves;
    private final Interpolant interpolant;
    private final LazyRefinement refinement;
    private final List<Double> sizes = new ArrayList<>();
    private Polynomial polynomial;
    private final double[] offset;
    private @Nullable Sensitivity checkedBy;
    private int checks;
    private double error = Double.POSITIVE_INFINITY;
    private double errorBefore = Double.POSITIVE_INFINITY;

    Correction(RunContext run, LevelSolves solves, int level) {
        this.level = level;
        this.solves = solves;
        RunContext ofDifference = new NestedRun(run)
                .on(
                        ProblemView.withoutData(run.problem()),
                        new ComputedModel(
                                run.problem().prior().dimension(),
                                Long.MAX_VALUE,
                                points -> Arrays.stream(solves.differences(level, points))
                                        .map(difference -> new Solution(difference, 0))
                                        .toList()));
        interpolant = new Interpolant(ofDifference, new Solver(ofDifference, 0));
        // These solves are dear, so they come a few at a time unless many workers wait.
        int width = run.goal().batchWidth();
        refinement = new LazyRefinement(interpolant.grid(), width > Goal.USUAL_WIDTH ? width : BATCH_WIDTH);
        interpolant.grid().solveNewIndices();
        interpolant.update();
        polynomial = interpolant.polynomial();
        offset = new double[interpolant.predictions()];
    }

    int level() {
        return level;
    }

    int terms() {
        return interpolant.indices().size();
    }

    /** A bound from the last check, in units of the tolerance. */
    double error() {
        return error;
    }

    /** The error that the next step may remove, for each unit of its cost. */
    double profit() {
        int step = terms() == 1 ? interpolant.indices().dimension() : terms();
        return error / (solves.level(level).cost() * (step + BATCH_WIDTH));
    }

    /** Adds a multiple of its values at the points. */
    void addTo(double[][] sums, double factor, double[][] points) {
        for (int first = 0; first < points.length; first += Polynomial.TILE) {
            double[][] values = polynomial.evaluate(
                    Arrays.copyOfRange(points, first, Math.min(points.length, first + Polynomial.TILE)), offset.length);
            for (int i = 0; i < values.length; i++) {
                Vectors.add(sums[first + i], factor, Vectors.add(values[i], 1, offset));
            }
        }
    }

    /** Fits the mean to at least so many witnesses, and measures their scatter about it. */
    @SuppressWarnings("ReferenceEquality")
    void check(Sensitivity sensitivity, int least) {
        int count = Math.min(Sensitivity.MOST_WITNESSES, Math.max(least, terms() / 3));
        if (sensitivity != checkedBy) {
            sizes.clear();
            errorBefore = Double.POSITIVE_INFINITY;
        } else if (count <= checks) {
            return;
        }
        double[][] witnesses = sensitivity.witnesses(count);
        double[][] errors = solves.differences(level, witnesses);
        addTo(errors, -1, witnesses);
        double[] mean = new double[offset.length];
        for (double[] one : errors) {
            Vectors.add(mean, 1.0 / count, one);
        }
        Vectors.add(offset, 1, mean);
        Arrays.setAll(errors, i -> Vectors.add(errors[i], -1, mean));
        // The second factor allows for the scatter of a root mean square of few values.
        error = Math.sqrt(count / (count - 1.0)) * (1 + 1 / Math.sqrt(count)) * sensitivity.of(errors);
        checkedBy = sensitivity;
        checks = count;
    }

    /** Adds the terms that vary most under the posterior of the last check; false if there are none left. */
    boolean refine() {
        int before = terms();
        if (error > STALLED * errorBefore) {
            new BlindSpots(interpolant.grid()).addCheapest(Math.max(BATCH_WIDTH, before / 4));
            interpolant.grid().solveNewIndices();
        }
        do {
            interpolant.update();
            while (sizes.size() < terms()) {
                sizes.add(size(interpolant.indices().get(sizes.size())));
            }
            refinement.claim(index -> sizes.get(index.ordinal));
        } while (terms() < GROWTH * before && refinement.refine(0) == Refinement.Step.REFINED);
        polynomial = interpolant.polynomial();
        errorBefore = error;
        checks = 0;
        return terms() > before;
    }

    /** The mean square of a term's effect. */
    private double size(Index index) {
        Sensitivity sensitivity = Objects.requireNonNull(checkedBy);
        double spread = sensitivity.spreadOf(point -> {
            double product = 1;
            for (int slot = 0; slot < index.slots(); slot++) {
                int j = index.dimensions[slot];
                for (int degree = 1; degree <= index.levels[slot]; degree++) {
                    product *= interpolant.basis(j).factor(degree, point[j]);
                }
            }
            return product;
        });
        double[] change = new double[offset.length];
        Arrays.setAll(change, k -> spread * interpolant.prediction(index.ordinal, k));
        return Math.min(LARGEST_SIZE, Math.pow(sensitivity.ofConstant(change), 2));
    }
}
