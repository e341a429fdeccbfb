package dev.quadrille.quadrature.grid;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A solved random point. Scouts come from a Latin hypercube that is somewhat wider than the prior, because polynomials
 * fail and thresholds lie in the tails.
 *
 * @param weight the prior's density over that of the scouts
 */
public record Scout(double[] standard, double[] point, double weight, Solution solution) {
    public static final Setting<Integer> COUNT = Setting.integer(
                    "scouts",
                    "random points that look for what the estimate has missed; a feature with less than about 3/scouts of the prior's mass can escape them",
                    16,
                    1_000_000)
            .orElse(200);

    /** Tukey's lambda law with this shape and scale is nearly normal, and has its quantile and density in closed form. */
    private static final double LAMBDA = 0.135;

    private static final double TUKEY_SCALE = 1 / 0.1975;

    public static List<Scout> draw(int count, JointLaw prior, Solver solver, RandomGenerator random) {
        int dimension = prior.dimension();
        // The weights' mean square stays below about e in any dimension.
        double widening = 1 / Math.sqrt(dimension);
        double[][] standard = new double[count][dimension];
        double[] weights = new double[count];
        Arrays.fill(weights, 1);
        for (int j = 0; j < dimension; j++) {
            int[] strata = shuffled(count, random);
            for (int i = 0; i < count; i++) {
                double u = (strata[i] + random.nextDouble(1e-9, 1 - 1e-9)) / count;
                if (prior.standard(j) == StandardVariable.UNIFORM) {
                    double fromEnd = 1 - Math.abs(2 * u - 1);
                    double squeeze = Math.pow(fromEnd, widening);
                    standard[i][j] = Math.copySign(1 - fromEnd * squeeze, u - 0.5);
                    weights[i] *= (1 + widening) * squeeze;
                } else {
                    double scale = TUKEY_SCALE * (1 + 0.7 * widening);
                    double up = Math.pow(u, LAMBDA);
                    double down = Math.pow(1 - u, LAMBDA);
                    double z = scale * (up - down);
                    standard[i][j] = z;
                    weights[i] *=
                            scale * LAMBDA * (up / u + down / (1 - u)) * Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
                }
            }
        }
        double[][] points = new double[count][dimension];
        for (int i = 0; i < count; i++) {
            prior.fromStandard(standard[i], points[i]);
        }
        List<Solution> samples = solver.solve(Points.of(prior, standard));
        return IntStream.range(0, count)
                .mapToObj(i -> new Scout(standard[i], points[i], weights[i], samples.get(i)))
                .toList();
    }

    /** A random order of 0 to count - 1. */
    private static int[] shuffled(int count, RandomGenerator random) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }
}
