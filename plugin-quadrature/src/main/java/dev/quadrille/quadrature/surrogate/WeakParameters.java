package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.Law;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.PriorMoments;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The moments of the parameters that the data hardly touch. Among hundreds of them a sampler's chance errors would
 * decide its cost, but to first order each one's marginal is its prior times 1 - E[Phi | y_j], and the noise in that mean
 * is as small as the parameter's effect.
 */
final class WeakParameters {
    /** A change in the misfit below this is weak; the second order is then under a hundredth of the tolerance. */
    private static final double MOST_EFFECT = 3e-3;
    /** The effect over the root of the effective draws may be this share of the tolerance. */
    private static final double NOISE = 0.04;
    /** A term this far below the tolerance shifts nothing. */
    private static final double NEGLIGIBLE = 1e-5;

    private final Interpolant interpolant;
    private final IndexSet indices;
    private final Focus focus;
    private final boolean[] weak;
    /** For each weak parameter, the coefficients of E[Phi | y_j] in its Newton polynomials. */
    private final double[][] tilts;

    private WeakParameters(Interpolant interpolant, Focus focus) {
        this.interpolant = interpolant;
        this.focus = focus;
        indices = interpolant.indices();
        weak = new boolean[indices.dimension()];
        tilts = new double[weak.length][0];
    }

    /** For each parameter, its moments if it is weak; an empty list if none can be. */
    static List<Optional<Moments>> of(RunContext run, Interpolant interpolant, Focus focus) {
        StandIn standIn = focus.standIn();
        if (!(standIn.likelihood() instanceof GaussianLikelihood && standIn.prior() instanceof IndependentLaws prior)) {
            return List.of();
        }
        WeakParameters found = new WeakParameters(interpolant, focus);
        double tolerance = run.goal().tolerance();
        int count = Sample.wanted(standIn);
        int[] terms = found.select(
                Math.min(MOST_EFFECT, NOISE * tolerance * Math.sqrt(count * Draws.efficiency(focus.draws()))),
                NEGLIGIBLE * tolerance);
        if (terms.length > 0) {
            found.average(terms, focus.approximation().sample(count, standIn.run(), run.random("weak parameters")));
        }
        List<Moments> before = PriorMoments.of(prior);
        return IntStream.range(0, before.size())
                .mapToObj(j -> Optional.of(j)
                        .filter(_ ->
                                found.weak[j] && Double.isFinite(before.get(j).std()))
                        .map(_ -> found.tilts[j].length == 0
                                ? before.get(j)
                                : found.tilted(j, prior.laws().get(j))))
                .toList();
    }

    /** Marks the parameters whose terms together change the misfit by less than a limit, and gives those that count. */
    private int[] select(double limit, double negligible) {
        double[] effects = new double[indices.size()];
        double[] totals = new double[weak.length];
        for (int term = 1; term < effects.length; term++) {
            Index index = indices.get(term);
            effects[term] = focus.effectOnMisfit(term) * Steering.product(index, focus::size);
            for (int j : index.dimensions) {
                totals[j] += effects[term];
            }
        }
        for (int j = 0; j < weak.length; j++) {
            weak[j] = totals[j] < limit;
        }
        return IntStream.range(1, effects.length)
                .filter(term -> effects[term] > negligible
                        && Arrays.stream(indices.get(term).dimensions).anyMatch(j -> weak[j]))
                .toArray();
    }

    /** A term c N(y) changes Phi by (r . c) N(y), where r are the residuals. */
    private void average(int[] terms, List<Draw> draws) {
        double[][] values = new double[weak.length][0];
        for (int term : terms) {
            Index index = indices.get(term);
            for (int slot = 0; slot < index.slots(); slot++) {
                int j = index.dimensions[slot];
                values[j] = new double[Math.max(values[j].length, index.levels[slot] + 1)];
                tilts[j] = new double[values[j].length];
            }
        }
        int[] used = IntStream.range(0, weak.length)
                .filter(j -> values[j].length > 0)
                .toArray();
        double[] weights = Draws.weights(draws);
        for (int i = 0; i < weights.length; i++) {
            Draw draw = draws.get(i);
            if (weights[i] > 0) {
                for (int j : used) {
                    interpolant.basis(j).values(draw.standard()[j], values[j], values[j].length);
                }
                for (int term : terms) {
                    double[] change = interpolant.residuals(term);
                    double along = 0;
                    for (int k = 0; k < change.length; k++) {
                        along += change[k] * draw.solution().outputs()[k];
                    }
                    add(indices.get(term), weights[i] * along, values);
                }
            }
        }
    }

    private void add(Index index, double coefficient, double[][] values) {
        for (int slot = 0; slot < index.slots(); slot++) {
            double part = coefficient;
            for (int other = 0; other < index.slots(); other++) {
                part *= other == slot ? 1 : values[index.dimensions[other]][index.levels[other]];
            }
            tilts[index.dimensions[slot]][index.levels[slot]] += part;
        }
    }

    private Moments tilted(int j, Law law) {
        double[] values = new double[tilts[j].length];
        return PriorMoments.of(law, standard -> {
            interpolant.basis(j).values(standard, values, values.length);
            return 1 - Vectors.dot(tilts[j], values);
        });
    }
}
