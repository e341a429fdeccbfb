package dev.quadrille.numerics.expansion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpansionTest {
    private static final Setting<Expansion> FIELD = Expansion.setting("coefficient", "a field", "x");
    private static final double[] X =
            IntStream.range(0, 5000).mapToDouble(i -> (i + 0.5) / 5000).toArray();
    private static final String MIXED = "if(mod(j, 3) == 0, between(x, j/50, (j+1)/50), sin(j*x)) / j";

    private static SampledExpansion sample(Map<String, ?> table) {
        return Settings.of(Map.of("coefficient", table)).get(FIELD).at(X);
    }

    private static double mixed(int j, double x) {
        return (j % 3 == 0 ? (x >= j / 50.0 && x < (j + 1) / 50.0 ? 1 : 0) : Math.sin(j * x)) / j;
    }

    @Property(tries = 20, seed = "1")
    void sumsLocalAndGlobalModes(@ForAll @IntRange(max = 30) int terms, @ForAll boolean log, @ForAll long seed) {
        double[] y = new SplittableRandom(seed)
                .doubles(terms, -1, 1)
                .map(v -> v > 0.5 ? 0 : v)
                .toArray();
        double[] field = sample(Map.of("terms", terms, "mean", "1 + x", "mode", MIXED, "log", log))
                .evaluate(y);
        for (int i = 0; i < X.length; i += 7) {
            double sum = 1 + X[i];
            for (int j = 1; j <= terms; j++) {
                sum += y[j - 1] * mixed(j, X[i]);
            }
            assertThat(log ? Math.log(field[i]) : field[i]).isCloseTo(sum, within(1e-14));
        }
    }

    @Test
    void aBatchGivesTheBitsOfSinglePoints() {
        SampledExpansion field = sample(Map.of("terms", 20, "mode", MIXED, "log", true));
        SplittableRandom random = new SplittableRandom(1);
        double[][] points = new double[11][];
        for (int p = 0; p < points.length; p++) {
            double zeroAbove = p < 4 ? 0.8 : -0.7;
            points[p] =
                    random.doubles(20, -1, 1).map(y -> y > zeroAbove ? 0 : y).toArray();
        }
        double[][] fields = new double[points.length][X.length];
        field.evaluateAll(points, fields);
        for (int p = 0; p < points.length; p++) {
            assertThat(fields[p]).isEqualTo(field.evaluate(points[p]));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void gradientMatchesDifferences(boolean log) {
        SampledExpansion field = sample(Map.of("terms", 3, "mode", MIXED, "log", log));
        double[] y = {0.3, -0.2, 0.5};
        double[] gradient = field.gradient(field.evaluate(y), X);
        for (int j = 0; j < y.length; j++) {
            double difference = 0;
            for (int sign = -1; sign <= 1; sign += 2) {
                double[] moved = y.clone();
                moved[j] += sign * 1e-5;
                double[] values = field.evaluate(moved);
                difference += sign
                        * IntStream.range(0, X.length)
                                .mapToDouble(i -> X[i] * values[i])
                                .sum();
            }
            assertThat(gradient[j]).isCloseTo(difference / 2e-5, within(1e-6));
        }
    }

    @Test
    void takesTwoCoordinatesAndAPlainMean() {
        Expansion plane =
                Settings.of(Map.of("f", Map.of("mean", "x + 10*y"))).get(Expansion.setting("f", "", "x", "y"));
        assertThat(plane.at(new double[] {1, 2}, new double[] {3, 4}).evaluate(new double[0]))
                .containsExactly(31, 42);
    }

    @Test
    void refusesAFieldThatCanReachZero() {
        SampledExpansion field = sample(Map.of("terms", 10, "mean", 1, "mode", "0.1 * (x > 0.5)"));
        field.requirePositive(Collections.nCopies(10, new Interval(-0.999, Double.POSITIVE_INFINITY)));
        assertThatThrownBy(() -> field.requirePositive(Collections.nCopies(10, new Interval(-1, 1))))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("coefficient", "fall to 0 at x = 0.5001", "log = true");
        assertThatThrownBy(() -> field.requirePositive(Collections.nCopies(10, Interval.REAL_LINE)))
                .hasMessageContainingAll("y1 is unbounded", "log = true");
        sample(Map.of("terms", 1, "mode", 1, "log", true)).requirePositive(List.of(Interval.REAL_LINE));
    }

    @Test
    void aCovarianceHasALengthForEachAxisAndReportsItsShare() {
        Setting<Expansion> plane = Expansion.setting("f", "", "x", "y");
        Map<String, ?> table =
                Map.of("covariance", "squared-exponential", "correlation-length", List.of(3, 2), "std", 2, "terms", 1);
        SampledExpansion field =
                Settings.of(Map.of("f", table)).get(plane).at(new double[] {0, 3}, new double[] {0, 2});
        double share = (1 + Math.exp(-1)) / 2;
        assertThat(field.evaluate(new double[] {1}))
                .containsExactly(new double[] {2 * Math.sqrt(share), 2 * Math.sqrt(share)}, within(1e-10));
        assertThat(field.facts()).singleElement().satisfies(fact -> {
            assertThat(fact.name()).isEqualTo("f.variance-kept");
            assertThat(fact.value()).isCloseTo(share, within(1e-10));
            assertThat(fact.text()).contains("68.39%");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "mode, 1, keep one of them",
        "smoothness, 2, belongs to covariance",
        "correlation-length, 0, must be positive",
        "terms, 3, only 2 places",
        "terms, 1001, the limit"
    })
    void refusesABadCovariance(String key, int value, String cause) {
        Map<String, Object> table =
                new HashMap<>(Map.of("covariance", "exponential", "correlation-length", 1, "terms", 1));
        table.put(key, value);
        assertThatThrownBy(() ->
                        Settings.of(Map.of("coefficient", table)).get(FIELD).at(new double[] {0, 1}))
                .hasMessageContainingAll("coefficient." + key, cause);
    }

    @Test
    void refusesBadTables() {
        assertThatThrownBy(() -> sample(Map.of("terms", 3, "mode", "1/(j-2)")))
                .hasMessageContainingAll("coefficient.mode", "j = 2, x = ", "finite");
        assertThatThrownBy(() -> sample(Map.of("mean", "sqrt(0.5-x)")))
                .hasMessageContaining("mean is NaN at x = 0.5001");
        assertThatThrownBy(() -> sample(Map.of("terms", 3))).hasMessageContaining("coefficient.mode is missing");
        assertThatThrownBy(() -> sample(Map.of("mode", "x"))).hasMessageContaining("coefficient.terms is missing");
        Expansion many = Settings.of(Map.of("coefficient", Map.of("terms", 100_000, "mode", "x")))
                .get(FIELD);
        assertThatThrownBy(() -> many.at(new double[50_000])).hasMessageContaining("fewer terms");
    }
}
