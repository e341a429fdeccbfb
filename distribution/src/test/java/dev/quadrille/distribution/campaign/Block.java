package dev.quadrille.distribution.campaign;

import dev.quadrille.api.estimator.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Some parameters with their own data, and their exact posterior. Each kind reduces to a closed form or to an integral
 * in one variable, which shares no code with the product.
 *
 * @param priors for each parameter, "uniform" on [-1, 1] or "gaussian"
 * @param data formulas in the parameters @1, @2, ..., each with its datum and noise
 * @param term this block's part of the problem's prediction
 */
record Block(
        String kind,
        List<String> priors,
        List<Datum> data,
        String term,
        double logZ,
        List<Moments> parameters,
        Moments prediction) {
    record Datum(String formula, double value, double sigma) {}

    /** A map with its formula in the variable #. */
    private record Link(String name, String formula, DoubleUnaryOperator map) {}

    private static Link link(SplittableRandom random) {
        double c = Math.rint(random.nextDouble(-500, 500)) / 1000;
        return switch (random.nextInt(6)) {
            case 0 -> new Link("exp", "exp(#)", Math::exp);
            case 1 -> new Link("cubic", "# + 0.3*#^3", x -> x + 0.3 * x * x * x);
            case 2 -> new Link("two modes", "(# - %s)^2".formatted(c), x -> (x - c) * (x - c));
            case 3 -> new Link("kink", "# + 0.5*abs(# - %s)".formatted(c), x -> x + 0.5 * Math.abs(x - c));
            case 4 -> new Link("kink with two modes", "abs(# - %s)".formatted(c), x -> Math.abs(x - c));
            default -> new Link("saturating", "tanh(#)", Math::tanh);
        };
    }

    /** One parameter through a nonlinear map. */
    static Block scalar(SplittableRandom random, double noise) {
        boolean uniform = random.nextBoolean();
        Link link = link(random);
        double datum = link.map().applyAsDouble(uniform ? random.nextDouble(-1, 1) : random.nextGaussian())
                + noise * random.nextGaussian();
        Line line = new Line(uniform, x -> (link.map().applyAsDouble(x) - datum) / noise);
        return new Block(
                link.name(),
                List.of(uniform ? "uniform" : "gaussian"),
                List.of(new Datum(link.formula().replace("#", "@1"), datum, noise)),
                "sin(@1)",
                line.logZ(),
                List.of(line.moments(x -> x)),
                line.moments(Math::sin));
    }

    /** A datum at or beyond what the prior's bound allows. */
    static Block atTheBound(SplittableRandom random, double noise) {
        double datum = Math.exp(-1) - noise * random.nextDouble(-1, 8);
        Line line = new Line(true, x -> (Math.exp(x) - datum) / noise);
        return new Block(
                "bound",
                List.of("uniform"),
                List.of(new Datum("exp(@1)", datum, noise)),
                "@1^2",
                line.logZ(),
                List.of(line.moments(x -> x)),
                line.moments(x -> x * x));
    }

    /** A map of s = a . y for Gaussian y and a unit vector a. Given s, y is Gaussian about a s. */
    static Block flatRidge(SplittableRandom random, double noise, int size) {
        double[] a = unitVector(random, size);
        Link link = link(random);
        double datum = link.map().applyAsDouble(random.nextGaussian()) + noise * random.nextGaussian();
        Line line = new Line(false, s -> (link.map().applyAsDouble(s) - datum) / noise);
        Moments s = line.moments(x -> x);
        List<Moments> parameters = Arrays.stream(a)
                .mapToObj(w -> new Moments(w * s.mean(), Math.sqrt(1 + w * w * (s.std() * s.std() - 1))))
                .toList();
        return new Block(
                "ridge, " + link.name(),
                Collections.nCopies(size, "gaussian"),
                List.of(new Datum(link.formula().replace("#", sum(a)), datum, noise)),
                "@1",
                line.logZ(),
                parameters,
                parameters.getFirst());
    }

    /** y1 + b y2^2 + c y2 with Gaussian y1, which integrates out: the datum has the variance 1 + noise^2 given y2. */
    static Block curvedRidge(SplittableRandom random, double noise) {
        boolean uniform = random.nextBoolean();
        double b = random.nextDouble(0.1, 1);
        double c = random.nextDouble(-1, 1);
        double datum = random.nextDouble(-1, 2);
        double variance = 1 + noise * noise;
        DoubleUnaryOperator left = y -> datum - b * y * y - c * y;
        Line line = new Line(uniform, y -> left.applyAsDouble(y) / Math.sqrt(variance));
        Moments given = line.moments(y -> left.applyAsDouble(y) / variance);
        Moments first = new Moments(given.mean(), Math.sqrt(given.std() * given.std() + noise * noise / variance));
        return new Block(
                "curved ridge",
                List.of("gaussian", uniform ? "uniform" : "gaussian"),
                List.of(new Datum("@1 + %s*@2^2 + %s*@2".formatted(b, c), datum, noise)),
                "cos(@2)",
                line.logZ() + Math.log(noise / Math.sqrt(variance)),
                List.of(first, line.moments(y -> y)),
                line.moments(Math::cos));
    }

    /** y1 + b y2 in the square: a ridge that ends at the bounds. Their sum has a trapezoidal law. */
    static Block ridgeInABox(SplittableRandom random, double noise) {
        double b = random.nextDouble(0.2, 1);
        double datum = random.nextDouble(-1, 1) + b * random.nextDouble(-1, 1);
        // Given the sum s = (1 + b) x, y2 is uniform between these ends.
        DoubleUnaryOperator low = x -> Math.max(-1, ((1 + b) * x - 1) / b);
        DoubleUnaryOperator high = x -> Math.min(1, ((1 + b) * x + 1) / b);
        DoubleUnaryOperator width = x -> high.applyAsDouble(x) - low.applyAsDouble(x);
        DoubleUnaryOperator middle = x -> (high.applyAsDouble(x) + low.applyAsDouble(x)) / 2;
        Line line = new Line(true, x -> ((1 + b) * x - datum) / noise, x -> width.applyAsDouble(x) * (1 + b) / 2);
        double within =
                line.moments(x -> Math.pow(width.applyAsDouble(x), 2) / 12).mean();
        Moments second = line.moments(middle);
        Moments first = line.moments(x -> (1 + b) * x - b * middle.applyAsDouble(x));
        List<Moments> parameters = List.of(
                new Moments(first.mean(), Math.sqrt(first.std() * first.std() + b * b * within)),
                new Moments(second.mean(), Math.sqrt(second.std() * second.std() + within)));
        return new Block(
                "ridge in a box",
                List.of("uniform", "uniform"),
                List.of(new Datum("@1 + %s*@2".formatted(b), datum, noise)),
                "@2",
                line.logZ(),
                parameters,
                parameters.get(1));
    }

    /** The squared radius of two Gaussians. With the radius 4 (1 + x), the prior's density in x is Rayleigh's. */
    static Block ring(SplittableRandom random, double noise) {
        double datum = random.nextDouble(0.3, 4);
        DoubleUnaryOperator square = x -> 16 * (1 + x) * (1 + x);
        Line line = new Line(
                true,
                x -> (square.applyAsDouble(x) - datum) / noise,
                x -> 32 * (1 + x) * Math.exp(-square.applyAsDouble(x) / 2));
        Moments each = new Moments(0, Math.sqrt(line.moments(square).mean() / 2));
        return new Block(
                "ring",
                List.of("gaussian", "gaussian"),
                List.of(new Datum("@1^2 + @2^2", datum, noise)),
                "@1",
                line.logZ(),
                List.of(each, each),
                each);
    }

    /** Several linear data of Gaussian parameters, taken in one at a time by Kalman's update. */
    static Block linear(SplittableRandom random, double noise, int size) {
        double[] truth =
                IntStream.range(0, size).mapToDouble(_ -> random.nextGaussian()).toArray();
        double[] mean = new double[size];
        double[][] root = new double[size][size];
        IntStream.range(0, size).forEach(j -> root[j][j] = 1);
        List<Datum> data = new ArrayList<>();
        double logZ = 0;
        for (int count = random.nextInt(1, 7); count > 0; count--) {
            double[] a = unitVector(random, size);
            double datum = dot(a, truth) + noise * random.nextGaussian();
            data.add(new Datum(sum(a), datum, noise));
            // Potter's form, on the columns of a square root of the covariance, keeps the small variances' digits.
            double[] f =
                    Arrays.stream(root).mapToDouble(column -> dot(column, a)).toArray();
            double variance = dot(f, f) + noise * noise;
            double innovation = datum - dot(a, mean);
            logZ += Math.log(noise / Math.sqrt(variance)) - innovation * innovation / variance / 2;
            for (int j = 0; j < size; j++) {
                int row = j;
                double gain = IntStream.range(0, size)
                                .mapToDouble(k -> root[k][row] * f[k])
                                .sum()
                        / variance;
                mean[j] += gain * innovation;
                for (int k = 0; k < size; k++) {
                    root[k][j] -= gain * f[k] / (1 + noise / Math.sqrt(variance));
                }
            }
        }
        List<Moments> parameters = IntStream.range(0, size)
                .mapToObj(j -> new Moments(
                        mean[j],
                        Math.sqrt(Arrays.stream(root)
                                .mapToDouble(column -> column[j] * column[j])
                                .sum())))
                .toList();
        return new Block(
                "linear", Collections.nCopies(size, "gaussian"), data, "@1", logZ, parameters, parameters.getFirst());
    }

    /** A parameter that no datum sees; the prediction may. */
    static Block inert(SplittableRandom random, double weight) {
        boolean uniform = random.nextBoolean();
        double std = uniform ? Math.sqrt(1.0 / 3) : 1;
        return new Block(
                "",
                List.of(uniform ? "uniform" : "gaussian"),
                List.of(),
                weight + "*@1",
                0,
                List.of(new Moments(0, std)),
                new Moments(0, weight * std));
    }

    private static double[] unitVector(SplittableRandom random, int size) {
        double decay = random.nextDouble(0.5, 3);
        double[] a = IntStream.rangeClosed(1, size)
                .mapToDouble(j -> random.nextGaussian() * Math.pow(j, -decay))
                .toArray();
        double length = Math.sqrt(dot(a, a));
        return Arrays.stream(a).map(w -> w / length).toArray();
    }

    private static double dot(double[] a, double[] b) {
        return IntStream.range(0, a.length).mapToDouble(j -> a[j] * b[j]).sum();
    }

    private static String sum(double[] a) {
        return IntStream.range(0, a.length)
                .mapToObj(j -> "(%s)*@%d".formatted(a[j], j + 1))
                .collect(Collectors.joining(" + ", "(", ")"));
    }
}
