package dev.quadrille.engine.posterior;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.study.Sampling;
import dev.quadrille.numerics.probability.Normal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarginalsTest {
    @Property(seed = "1", tries = 200)
    void aQuantileIsTheLeastValueWithEnoughWeight(
            @ForAll @Size(min = 1, max = 300) List<Double> given, @ForAll @IntRange(min = 0, max = 999) int permille) {
        double[] values = given.stream().mapToDouble(x -> x).toArray();
        double[] weights = new SplittableRandom(permille).doubles(values.length).toArray();
        double sum = Arrays.stream(weights).sum();
        Arrays.setAll(weights, i -> weights[i] / sum);
        double level = (permille + 0.5) / 1000;
        double found = new Weighted(values, weights).quantiles(level)[0];
        assertThat(IntStream.range(0, values.length)
                        .filter(i -> values[i] <= found)
                        .mapToDouble(i -> weights[i])
                        .sum())
                .isGreaterThanOrEqualTo(level);
        assertThat(IntStream.range(0, values.length)
                        .filter(i -> values[i] < found)
                        .mapToDouble(i -> weights[i])
                        .sum())
                .isLessThan(level);
    }

    @Test
    void extremeValuesHaveQuantilesAndUndefinedOnesHaveNone() {
        double[] weights = {0.4, 0.2, 0.4};
        assertThat(new Weighted(new double[] {0, Double.MIN_VALUE, 3 * Double.MIN_VALUE}, weights).quantiles(0.9))
                .containsExactly(3 * Double.MIN_VALUE);
        assertThat(new Weighted(new double[] {-Double.MAX_VALUE, 1, Double.MAX_VALUE}, weights).quantiles(0.5))
                .containsExactly(1);
        assertThat(new Weighted(new double[] {0, Double.NaN, 1}, weights).quantiles(0.1)[0])
                .isNaN();
    }

    private static Optional<Sampling.Density> density(ToDoubleFunction<RandomGenerator> law) {
        RandomGenerator random = new SplittableRandom(1);
        double[] values = new double[8192];
        double[] weights = new double[values.length];
        Arrays.setAll(values, _ -> law.applyAsDouble(random));
        Arrays.fill(weights, 1.0 / values.length);
        return new Densities().of("x", new Weighted(values, weights));
    }

    /** The mass is 1, and less than a twentieth of it is misplaced. */
    private static Sampling.Density assertFollows(ToDoubleFunction<RandomGenerator> law, DoubleUnaryOperator exact) {
        Sampling.Density found = density(law).orElseThrow();
        double[] x = found.values();
        double mass = 0;
        double error = 0;
        for (int i = 1; i < x.length; i++) {
            double height = (found.densities()[i - 1] + found.densities()[i]) / 2;
            mass += height * (x[i] - x[i - 1]);
            error += Math.abs(height - exact.applyAsDouble((x[i - 1] + x[i]) / 2)) * (x[i] - x[i - 1]);
        }
        assertThat(x).isSorted();
        assertThat(mass).isCloseTo(1, within(0.02));
        assertThat(error).isLessThan(0.05);
        return found;
    }

    private static double normal(double x, double mean, double std) {
        return Math.exp(Normal.logDensity((x - mean) / std)) / std;
    }

    @Test
    void aDensityKeepsItsHeightUpToABoundAndEndsThere() {
        Sampling.Density flat = assertFollows(RandomGenerator::nextDouble, _ -> 1);
        assertThat(flat.values()[0]).isBetween(0.0, 0.002);
        assertThat(flat.densities()[0]).isCloseTo(1, within(0.1));
        Sampling.Density half = assertFollows(random -> Math.abs(random.nextGaussian()), x -> 2 * normal(x, 0, 1));
        assertThat(half.densities()[0]).isCloseTo(0.8, within(0.05));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.1, 1e-4})
    void twoModesStayApart(double width) {
        assertFollows(
                random -> random.nextGaussian(random.nextDouble() < 0.3 ? -1 : 1, width),
                x -> 0.3 * normal(x, -1, width) + 0.7 * normal(x, 1, width));
    }

    @Test
    void aLongTailDoesNotHideThePeak() {
        assertFollows(random -> Math.exp(2 * random.nextGaussian()), x -> normal(Math.log(x), 0, 2) / x);
    }

    @Test
    void aConstantHasNoDensity() {
        assertThat(density(_ -> 3)).isEmpty();
    }
}
