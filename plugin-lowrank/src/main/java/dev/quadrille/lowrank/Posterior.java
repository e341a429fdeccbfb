package dev.quadrille.lowrank;

import dev.quadrille.api.estimator.Fitted;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.model.Reading;
import dev.quadrille.lowrank.krylov.Lanczos;
import dev.quadrille.lowrank.route.Dynamics;
import dev.quadrille.lowrank.route.Route;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Normal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The Gaussian posterior by one route, with bounds on its errors to first order, in the units of the tolerance. */
final class Posterior {
    /** A quantity with the bound on the errors of its mean and standard deviation. */
    record Predicted(Moments moments, double error) {}

    final Dynamics dynamics;
    final Route route;
    final Lanczos lanczos;
    final double[] spectrum;

    /** For each Lanczos vector u, the shown slices of S J' u in the route's coordinates. */
    final List<double[][]> directions = new ArrayList<>();

    private final GaussianLikelihood noise;
    private final double noiseNorm;
    private final int observations;
    private final double tolerance;
    private final Group first;

    /** Some readings, conditioned together. */
    private final class Group {
        final Conditioner conditioner;
        final List<Reading> readings;
        final Conditioner.Product prior;
        final double[] data;
        private Conditioner.@Nullable Fit fit;

        Group(List<Reading> readings) {
            this.readings = readings;
            conditioner = new Conditioner(route.with(readings), noise, noiseNorm, observations, readings.size());
            prior = conditioner.atPriorMean();
            data = Vectors.scale(prior.image(), -1);
        }

        Conditioner.Fit fit() {
            if (fit == null) {
                fit = conditioner.fit(data, lanczos, tolerance / 100);
            }
            return fit;
        }

        double forwardError() {
            return prior.forwardError() + fit().sum(Conditioner.Product::forwardError);
        }

        /** Bounds the error of every linear function of the mean, in its standard deviations. */
        double meanError() {
            return Vectors.norm(fit().residual())
                    + fit().sum(product -> product.response().adjointError())
                    + forwardError();
        }

        Predicted predict(int k) {
            Conditioner.Spread spread = conditioner.spread(k, lanczos, tolerance);
            int output = observations + k;
            double mean = prior.response().outputs()[output]
                    + fit().sum(product -> product.response().outputs()[output]);
            double std = Math.sqrt(spread.variance());
            double own = Math.max(
                    spread.error(),
                    prior.response().forwardError()
                            + fit().sum(product -> product.response().forwardError()));
            return new Predicted(
                    new Moments(mean, std),
                    (std > 0 ? own / std : 0) + Math.max(meanError(), varianceError()) + rounding());
        }
    }

    /** The predictions are those that will be asked for first, so that they can share work with the data. */
    Posterior(Dynamics dynamics, Route route, Plan plan, List<Reading> predictions, RandomGenerator random) {
        this.dynamics = dynamics;
        this.route = route;
        noise = plan.noise();
        noiseNorm = plan.noiseNorm();
        observations = plan.observations();
        tolerance = Math.min(plan.goal().tolerance(), 1e-2);
        first = new Group(predictions.subList(0, route.groupSize(predictions)));
        lanczos = Lanczos.of(
                first.conditioner,
                tolerance / 4,
                plan.maxRank(),
                random,
                product -> directions.add(plan.shownSlices().stream()
                        .map(product.response().slices()::apply)
                        .toArray(double[][]::new)));
        spectrum = lanczos.projection().eigenvalues();
    }

    /** The mean, as the fit to the data. */
    Conditioner.Fit mean() {
        return first.fit();
    }

    /** The fit to the data less the given outputs and less whitened noise. Added to a draw from the prior, it is one from the posterior. */
    Conditioner.Fit perturbedMean(double[] outputs, double[] whiteNoise) {
        double[] data = Vectors.add(Vectors.add(first.data.clone(), -1, noise.whiten(outputs)), -1, whiteNoise);
        return first.conditioner.fit(data, lanczos, tolerance);
    }

    /** The posterior mean's squared distance from the prior's, in the standard variables: w' K w. */
    private double shift() {
        Conditioner.Fit fit = mean();
        return Math.max(
                0,
                Vectors.dot(
                        fit.weights(),
                        Vectors.add(Vectors.add(first.data.clone(), -1, fit.weights()), -1, fit.residual())));
    }

    double logZ() {
        double[] misfit = Vectors.add(mean().weights().clone(), 1, mean().residual());
        return -(Vectors.dot(misfit, misfit) + shift() + lanczos.projection().logDeterminant()) / 2;
    }

    double logZError() {
        double adjoint = mean().sum(product -> product.response().adjointError());
        return varianceError() / 2
                + Vectors.norm(mean().weights()) * first.forwardError()
                + Math.sqrt(shift()) * adjoint
                + meanError() * meanError()
                + rounding();
    }

    double meanError() {
        return first.meanError();
    }

    /** Bounds the relative error of every variance, and the error of log det(I + H). */
    double varianceError() {
        return lanczos.remainder() + lanczos.error();
    }

    /** What rounding does. Its errors do not conspire, so this is an estimate of their size and not their worst case. */
    double rounding() {
        double largest = spectrum.length == 0 ? 0 : Math.sqrt(spectrum[0]);
        return route.rounding()
                * (largest * (1 + Vectors.norm(mean().weights()) + Math.sqrt(shift())) + Vectors.norm(first.data));
    }

    /** The mutual information of the unknown and the data, in nats. */
    double expectedInformationGain() {
        return lanczos.projection().logDeterminant() / 2;
    }

    /** The Kullback-Leibler divergence of the posterior from the prior, in nats. */
    double informationGain() {
        return expectedInformationGain()
                + (shift()
                                - Arrays.stream(spectrum)
                                        .map(lambda -> lambda / (1 + lambda))
                                        .sum())
                        / 2;
    }

    /**
     * The whitened outputs have the covariance U T (I + T)^-1 U'. Its diagonal gives their bands if the noise is
     * independent, which is when W is its own transpose.
     */
    Fitted fitted() {
        double[] means = Arrays.copyOf(first.prior.response().outputs(), observations);
        Conditioner.Fit fit = mean();
        for (int k = 0; k < fit.products().size(); k++) {
            Vectors.add(
                    means,
                    fit.multiples()[k],
                    Arrays.copyOf(fit.products().get(k).response().outputs(), observations));
        }
        double[] ones = new double[observations];
        Arrays.fill(ones, 1);
        double[] precisions = noise.whiten(ones);
        boolean independent = Arrays.equals(precisions, noise.whitenTransposed(ones));
        Lanczos space = lanczos;
        return data -> {
            List<Fitted.Band> bands = new ArrayList<>();
            double[] row = new double[space.basis().size()];
            for (int i : data) {
                for (int k = 0; k < row.length; k++) {
                    row[k] = space.basis().get(k)[i];
                }
                double variance = Vectors.dot(row, row)
                        - Vectors.dot(row, space.projection().solve(row.clone()));
                double reach = independent
                        ? Normal.quantileOf(0.975) * Math.sqrt(Math.max(0, variance)) / precisions[i]
                        : Double.NaN;
                bands.add(new Fitted.Band(means[i], means[i] - reach, means[i] + reach));
            }
            return bands;
        };
    }

    List<Predicted> predict(List<Reading> readings) {
        List<Predicted> all = new ArrayList<>();
        while (all.size() < readings.size()) {
            List<Reading> rest = readings.subList(all.size(), readings.size());
            Group group = group(rest.subList(0, route.groupSize(rest)));
            for (int k = 0; k < group.readings.size(); k++) {
                all.add(group.predict(k));
            }
        }
        return all;
    }

    /** The posterior covariance matrix of some readings. */
    double[][] covariance(List<Reading> readings) {
        Conditioner conditioner = group(readings).conditioner;
        List<Conditioner.Spread> spreads = IntStream.range(0, readings.size())
                .mapToObj(k -> conditioner.spread(k, lanczos, tolerance))
                .toList();
        double[][] covariance = Matrices.scale(
                Vectors.dots(
                        spreads.stream().map(Conditioner.Spread::residual).toArray(double[][]::new),
                        spreads.stream().map(Conditioner.Spread::weights).toArray(double[][]::new)),
                -1);
        for (int k = 0; k < covariance.length; k++) {
            Vectors.add(covariance[k], 1, spreads.get(k).covariances());
        }
        return covariance;
    }

    private Group group(List<Reading> readings) {
        return readings.equals(first.readings) ? first : new Group(readings);
    }
}
