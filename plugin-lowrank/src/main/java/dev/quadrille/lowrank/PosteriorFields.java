package dev.quadrille.lowrank;

import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.lowrank.krylov.Tridiagonal;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** The posterior's mean, standard deviation and samples on the mesh. */
final class PosteriorFields {
    private static final int BATCH = 32;
    private static final int MOST_RECOMPUTED = 2000;

    /** A draw from the posterior, or its mean: the prior's mean, plus S times a draw z, plus a fit. */
    private record Draw(String name, Conditioner.Fit fit, Optional<IntFunction<double[]>> standard) {}

    private final Posterior posterior;
    private final Plan plan;
    private final LinearEvolution model;
    private final GaussianLaw prior;
    private final Domain domain;
    private final double[] priorVariances;
    private final List<double[]> deviations = new ArrayList<>();
    private double error;

    PosteriorFields(Posterior posterior, Plan plan, double[] priorVariances) {
        this.posterior = posterior;
        this.plan = plan;
        this.priorVariances = priorVariances;
        model = posterior.dynamics.model();
        prior = posterior.dynamics.prior();
        domain = model.unknown().domain();
        error = Math.max(posterior.meanError(), posterior.varianceError()) + posterior.rounding();
        for (int shown = 0; shown < plan.shownSlices().size(); shown++) {
            deviations.add(deviations(variances(shown), plan.shownSlices().get(shown)));
        }
    }

    /** Bounds the errors of all means and standard deviations. */
    double error() {
        return error;
    }

    /** The prior's variances less what the data explain: the squares of S J' U L^-T D^-1/2, where I + T = L D L'. */
    private double[] variances(int shown) {
        Tridiagonal projection = posterior.lanczos.projection();
        double[] variances = priorVariances.clone();
        List<double[][]> directions = posterior.directions;
        double[] previous = new double[0];
        for (int from = 0; from < directions.size(); from += BATCH) {
            double[][] batch = new double[Math.min(BATCH, directions.size() - from)][];
            for (int k = 0; k < batch.length; k++) {
                double[] next = directions.get(from + k)[shown].clone();
                batch[k] = from + k == 0 ? next : Vectors.add(next, -projection.multiplier(from + k), previous);
                previous = batch[k];
            }
            double[][] fields = posterior.route.expand(batch);
            for (int k = 0; k < fields.length; k++) {
                subtractSquares(variances, 1 / projection.pivot(from + k), fields[k]);
            }
        }
        return variances;
    }

    private static void subtractSquares(double[] variances, double weight, double[] field) {
        for (int i = 0; i < variances.length; i++) {
            variances[i] -= weight * field[i] * field[i];
        }
    }

    /** Where the data leave so little of the prior's variance that the subtraction is unsafe, a node becomes a prediction. */
    private double[] deviations(double[] variances, int slice) {
        double uncertain = Math.ulp(1.0) * (16 + domain.size() / 16.0)
                + (posterior.route.consistent() ? 0 : posterior.lanczos.error() + posterior.route.rounding());
        double common = error;
        double room = Math.max(plan.goal().tolerance() - common, common) / 2;
        double[] deviations = new double[variances.length];
        List<Reading> unsafe = new ArrayList<>();
        for (int i = 0; i < variances.length; i++) {
            deviations[i] = Math.sqrt(Math.max(variances[i], 0));
            double own =
                    uncertain * (priorVariances[i] - variances[i]) / (2 * Math.max(variances[i], Double.MIN_NORMAL));
            if (own > Math.max(room, 4 * uncertain) && unsafe.size() < MOST_RECOMPUTED) {
                unsafe.add(new Reading(
                        new int[] {i},
                        new double[] {1},
                        model.sourceIsUnknown() ? slice + 1 : 0,
                        model.sourceIsUnknown()));
            } else {
                error = own > 0 ? Math.max(error, common + own) : error;
            }
        }
        List<Posterior.Predicted> recomputed = posterior.predict(unsafe);
        for (int k = 0; k < unsafe.size(); k++) {
            deviations[unsafe.get(k).nodes()[0]] = recomputed.get(k).moments().std();
            error = Math.max(error, recomputed.get(k).error());
        }
        return deviations;
    }

    /** The unknown at the shown slices, and the state at the model's snapshots. */
    List<Field> fields(RandomGenerator random) {
        List<Draw> draws = new ArrayList<>(List.of(new Draw("mean", posterior.mean(), Optional.empty())));
        for (int k = 1; k <= plan.samples(); k++) {
            // Each slice has a seed of its own, so that none need be kept.
            long[] seeds = random.longs(model.unknown().slices()).toArray();
            IntFunction<double[]> standard =
                    slice -> Vectors.gaussian(domain.size(), new SplittableRandom(seeds[slice]));
            Conditioner.Fit fit = posterior.perturbedMean(
                    posterior.route.dataOf(standard), Vectors.gaussian(plan.observations(), random));
            draws.add(new Draw("sample-" + k, fit, Optional.of(standard)));
        }
        List<Field> fields = new ArrayList<>();
        for (int shown = 0; shown < deviations.size(); shown++) {
            int slice = plan.shownSlices().get(shown);
            List<Field.Component> components = new ArrayList<>();
            draws.forEach(draw -> components.add(domain.component(draw.name, slice(draw, slice))));
            components.add(1, domain.component("std", deviations.get(shown)));
            components.add(
                    2,
                    domain.component(
                            "prior-std",
                            Arrays.stream(priorVariances).map(Math::sqrt).toArray()));
            fields.add(new Field(model.sliceName(slice), domain.mesh(), components, false));
        }
        Map<Integer, List<Field.Component>> states = new TreeMap<>();
        for (Draw draw : model.snapshots().isEmpty() ? List.<Draw>of() : draws) {
            posterior.dynamics.work().begin();
            posterior
                    .dynamics
                    .stepper(List.of())
                    .forward(
                            slice -> slice(draw, slice),
                            (state, step) -> states.computeIfAbsent(step, _ -> new ArrayList<>())
                                    .add(domain.component(draw.name, state)));
        }
        states.forEach(
                (step, components) -> fields.add(new Field(model.stateName(step), domain.mesh(), components, false)));
        return fields;
    }

    private double[] slice(Draw draw, int slice) {
        double[] values =
                Vectors.add(prior.mean(), 1, posterior.route.expand(new double[][] {draw.fit.slice(slice)})[0]);
        draw.standard.ifPresent(standard -> Vectors.add(values, 1, prior.root(standard.apply(slice), false)));
        return values;
    }
}
