package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;

/**
 * A seeded problem whose posterior factorises, so that a fine midpoint rule in each variable gives the truth. The
 * estimator cannot know that. Variables may be inert, have two modes, a kink, or a bump that vanishes on the first nodes.
 */
final class RandomProblem {
    private static final int CELLS = 40_000;

    private record Variable(
            Law law, DoubleUnaryOperator misfit, DoubleUnaryOperator term, DoubleUnaryOperator factor) {}

    final Study study;
    final double tolerance;
    final String description;
    private double logZ;
    private final List<Moments> truth = new ArrayList<>();

    RandomProblem(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int dimension = (int) Math.exp(random.nextDouble(Math.log(41)));
        double decay = random.nextDouble(1.5, 4);
        double strength = Math.exp(random.nextDouble(-2, 1.5));
        tolerance = Math.pow(10, -random.nextInt(2, 6));
        StringBuilder features = new StringBuilder();
        List<Variable> variables = new ArrayList<>();
        for (int j = 1; j <= dimension; j++) {
            Variable variable =
                    variable(random, Math.pow(j, -decay), strength, random.nextInt(dimension) == 0, features);
            variables.add(random.nextInt(j), variable);
        }
        description = "seed " + seed + ": " + dimension + " variables, tolerance " + tolerance + features;
        study = new Study(new IndependentLaws(
                        variables.stream().map(Variable::law).toList()))
                .misfit(x -> sum(variables, x, 0))
                .predict(x -> sum(variables, x, 1))
                .predict(x -> Math.exp(sum(variables, x, 2)))
                .set("tolerance", tolerance)
                .set("seed", seed);
        integrate(variables);
    }

    private static Variable variable(
            SplittableRandom random, double size, double strength, boolean odd, StringBuilder features) {
        boolean normal = random.nextInt(3) == 0;
        Law law = normal
                ? Study.NORMAL
                : random.nextInt(4) == 0
                        ? new Study.Mapped(StandardVariable.UNIFORM, y -> Math.exp(y) - 1)
                        : Study.UNIFORM;
        double a = random.nextInt(6) == 0 ? 0 : size * strength;
        double datum = random.nextDouble(-1, 1);
        double b = size * random.nextDouble(-1, 1);
        DoubleUnaryOperator misfit = x -> Math.pow(a * x - datum * Math.min(a, 1), 2) / 2;
        DoubleUnaryOperator term = x -> b * Math.sin(x + datum);
        DoubleUnaryOperator factor = x -> 0.3 * b * x;
        double small = Math.pow(10, random.nextDouble(-4, 0));
        int feature = odd ? random.nextInt(6) : -1;
        features.append(feature < 0 ? "" : ", feature " + feature + (normal ? "n" : "u"));
        return switch (feature) {
            case 0 -> new Variable(law, x -> Math.pow(strength * (x * x - 0.4), 2) / 2, term, factor);
            case 1 -> new Variable(law, misfit, x -> term.applyAsDouble(x) + small * Math.abs(x - datum), factor);
            case 2 -> new Variable(law, misfit, x -> term.applyAsDouble(x) + small * Math.max(0, x - 0.8), factor);
            case 3 -> new Variable(law, x -> misfit.applyAsDouble(x) + small * bump(x, normal), term, factor);
            case 4 -> new Variable(law, misfit, x -> term.applyAsDouble(x) + small * bump(x, normal), factor);
            default -> new Variable(law, misfit, term, factor);
        };
    }

    /** Zero at the three Gauss nodes. */
    private static double bump(double x, boolean normal) {
        return Math.pow(Math.sin(Math.PI * x / Math.sqrt(normal ? 3 : 0.6)), 2);
    }

    private static double sum(List<Variable> variables, double[] x, int part) {
        double sum = 0;
        for (int j = 0; j < x.length; j++) {
            Variable variable = variables.get(j);
            sum += (part == 0 ? variable.misfit() : part == 1 ? variable.term() : variable.factor())
                    .applyAsDouble(x[j]);
        }
        return sum;
    }

    private void integrate(List<Variable> variables) {
        double sumMean = 0;
        double sumVariance = 0;
        double productMean = 1;
        double logRelativeSquare = 0;
        for (Variable variable : variables) {
            boolean normal = variable.law().standard() == StandardVariable.NORMAL;
            double[] sums = new double[7];
            for (int i = 0; i < CELLS; i++) {
                double z = (normal ? 9 : 1) * ((2 * i + 1.0) / CELLS - 1);
                double x = variable.law().fromStandard(z);
                double mass = (normal ? 18 * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI) : 1)
                        / CELLS
                        * Math.exp(-variable.misfit().applyAsDouble(x));
                double[] values = {
                    x,
                    variable.term().applyAsDouble(x),
                    Math.expm1(variable.factor().applyAsDouble(x))
                };
                sums[0] += mass;
                for (int q = 0; q < 3; q++) {
                    sums[1 + 2 * q] += mass * values[q];
                    sums[2 + 2 * q] += mass * values[q] * values[q];
                }
            }
            logZ += Math.log(sums[0]);
            truth.add(new Moments(sums[1] / sums[0], Math.sqrt(variance(sums, 1))));
            sumMean += sums[3] / sums[0];
            sumVariance += variance(sums, 3);
            double factor = 1 + sums[5] / sums[0];
            productMean *= factor;
            logRelativeSquare += Math.log1p(variance(sums, 5) / (factor * factor));
        }
        truth.add(new Moments(sumMean, Math.sqrt(sumVariance)));
        truth.add(new Moments(productMean, productMean * Math.sqrt(Math.expm1(logRelativeSquare))));
    }

    private static double variance(double[] sums, int at) {
        return sums[at + 1] / sums[0] - Math.pow(sums[at] / sums[0], 2);
    }

    /** The largest error, in the units that the tolerance bounds. */
    double error(Estimate estimate) {
        List<Moments> found = new ArrayList<>(estimate.parameters());
        found.addAll(estimate.predictions());
        double largest = Math.abs(estimate.logZ() - logZ);
        for (int q = 0; q < found.size(); q++) {
            Moments exact = truth.get(q);
            largest = Math.max(
                    largest,
                    Math.max(
                                    Math.abs(found.get(q).mean() - exact.mean()),
                                    Math.abs(found.get(q).std() - exact.std()))
                            / exact.std());
        }
        return largest;
    }
}
