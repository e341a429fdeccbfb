package dev.quadrille.lowrank;

import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.lowrank.krylov.Lanczos;
import dev.quadrille.lowrank.route.Route;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Conditions a group of outputs on the data. With J = W G for the data's rows, K = J J' and whitened data d, the posterior
 * mean of the standard variables is J' w, where (I + K) w = d.
 */
final class Conditioner implements Lanczos.Operator<Conditioner.Product> {
    private static final int MOST_ITERATIONS = 40;

    /** @param forwardError bounds the norm of the error of the whitened outputs */
    record Product(Route.Response response, double[] image, double forwardError) implements Lanczos.Product {
        @Override
        public double square() {
            return response.square();
        }

        @Override
        public double error() {
            return response.adjointError() + forwardError;
        }
    }

    /**
     * The sum of multiples of some products, which is z = J' w.
     *
     * @param residual d - (I + K) w, whose norm bounds the error of z in the posterior's standard deviations
     */
    record Fit(double[] weights, double[] residual, double[] multiples, List<Product> products) {
        double sum(ToDoubleFunction<Product> part) {
            return IntStream.range(0, products.size())
                    .mapToDouble(k -> multiples[k] * part.applyAsDouble(products.get(k)))
                    .sum();
        }

        /** A slice of S z, in the route's coordinates. */
        double[] slice(int slice) {
            double[][] parts = products.stream()
                    .map(product -> product.response.slices().apply(slice))
                    .toArray(double[][]::new);
            return Vectors.combination(multiples, parts, parts[0].length);
        }
    }

    /**
     * An output's variance, the least of |g - J' w|^2 + |w|^2 over w for its row g. In this form nothing cancels, and an
     * error in w has only its square as effect.
     *
     * @param covariances with each further output, once each one's weights times this residual are taken off
     * @param error of the standard deviation
     */
    record Spread(double variance, double error, double[] weights, double[] residual, double[] covariances) {}

    private final Route.Outputs outputs;
    private final GaussianLikelihood noise;
    private final int observations;
    private final int further;
    private final double noiseNorm;

    Conditioner(Route.Outputs outputs, GaussianLikelihood noise, double noiseNorm, int observations, int further) {
        this.outputs = outputs;
        this.noise = noise;
        this.noiseNorm = noiseNorm;
        this.observations = observations;
        this.further = further;
    }

    @Override
    public int size() {
        return observations;
    }

    @Override
    public Product times(double[] u, boolean imageWanted) {
        return respond(noise.whitenTransposed(u), imageWanted);
    }

    Product atPriorMean() {
        Route.Response response = outputs.atPriorMean();
        return new Product(response, noise.residuals(response.outputs()), whitened(response));
    }

    private Product respond(double[] weights, boolean imageWanted) {
        Route.Response response = outputs.respond(weights, imageWanted);
        if (!Double.isFinite(response.square())) {
            throw new SolveException(
                    "the model's outputs overflow; check the scales of the model, the prior and the noise");
        }
        return new Product(
                response, imageWanted ? noise.whiten(response.outputs()) : new double[0], whitened(response));
    }

    private double whitened(Route.Response response) {
        return noiseNorm * Math.sqrt(observations) * response.forwardError();
    }

    /** The product for whitened weights on the data and a weight on one further output, with all outputs. */
    private Product times(double[] u, int output, double weight) {
        double[] weights = Arrays.copyOf(noise.whitenTransposed(u), observations + further);
        if (weight != 0) {
            weights[observations + output] = weight;
        }
        return respond(weights, true);
    }

    /** Solves (I + K) w = d by conjugate gradients, preconditioned by the Lanczos vectors. */
    Fit fit(double[] data, Lanczos lanczos, double allowed) {
        double[] weights = new double[observations];
        double[] residual = data.clone();
        double[] direction = new double[observations];
        double[] multiples = new double[MOST_ITERATIONS];
        List<Product> products = new ArrayList<>();
        double energy = 1;
        do {
            double[] preconditioned = lanczos.solve(residual);
            double next = Vectors.dot(residual, preconditioned);
            direction = Vectors.add(preconditioned, next / energy, direction);
            energy = next;
            Product product = times(direction, 0, 0);
            double multiple = energy > 0 ? energy / (Vectors.dot(direction, direction) + product.square()) : 0;
            Vectors.add(weights, multiple, direction);
            Vectors.add(Vectors.add(residual, -multiple, product.image), -multiple, direction);
            multiples[products.size()] = multiple;
            products.add(product);
        } while (Vectors.norm(residual) > allowed && energy > 0 && products.size() < MOST_ITERATIONS);
        return new Fit(weights, residual, Arrays.copyOf(multiples, products.size()), products);
    }

    Spread spread(int output, Lanczos lanczos, double tolerance) {
        double[] weights = new double[observations];
        for (int round = 0; ; round++) {
            Product product = times(Vectors.scale(weights.clone(), -1), output, 1);
            double[] residual = Vectors.add(product.image, -1, weights);
            double[] step = lanczos.solveWithin(residual);
            double variance = product.square() + Vectors.dot(weights, weights);
            double excess = Vectors.dot(residual, step);
            if (excess <= tolerance / 100 * variance || round == 4) {
                double std = Math.sqrt(variance);
                // The forward error enters only through the excess, so squared.
                double slack = Math.sqrt(Math.max(excess, 0)) + product.forwardError;
                double error = product.response.adjointError() + (std > 0 ? slack * slack / std : 0);
                double[] all = product.response.outputs();
                return new Spread(
                        variance, error, weights, residual, Arrays.copyOfRange(all, observations, all.length));
            }
            Vectors.add(weights, 1, step);
        }
    }
}
