package dev.quadrille.quadrature.rule;

import static dev.quadrille.api.prior.StandardVariable.NORMAL;
import static dev.quadrille.api.prior.StandardVariable.UNIFORM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.testkit.QuadratureRuleContract;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    private static final List<QuadratureRule> RULES = List.of(
            new ClenshawCurtis(),
            new RLeja(),
            new GaussLegendre(),
            new GaussPatterson(),
            new GaussHermite(),
            new GenzKeister(),
            new WeightedLeja());

    private static QuadratureRule rule(String type) {
        return RULES.stream()
                .filter(rule -> rule.type().equals(type))
                .findFirst()
                .orElseThrow();
    }

    abstract static class Contract extends QuadratureRuleContract {
        private final String type;

        Contract(String type) {
            this.type = type;
        }

        @Override
        public QuadratureRule plugin() {
            return rule(type);
        }
    }

    @Nested
    class OfClenshawCurtis extends Contract {
        OfClenshawCurtis() {
            super("clenshaw-curtis");
        }
    }

    @Nested
    class OfRLeja extends Contract {
        OfRLeja() {
            super("r-leja");
        }
    }

    @Nested
    class OfGaussLegendre extends Contract {
        OfGaussLegendre() {
            super("gauss-legendre");
        }
    }

    @Nested
    class OfGaussPatterson extends Contract {
        OfGaussPatterson() {
            super("gauss-patterson");
        }
    }

    @Nested
    class OfGaussHermite extends Contract {
        OfGaussHermite() {
            super("gauss-hermite");
        }
    }

    @Nested
    class OfGenzKeister extends Contract {
        OfGenzKeister() {
            super("genz-keister");
        }
    }

    @Nested
    class OfWeightedLeja extends Contract {
        OfWeightedLeja() {
            super("weighted-leja");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "clenshaw-curtis, UNIFORM, true, 1 3 5 9 17 33",
        "r-leja, UNIFORM, true, 1 3 5 7 9 11 13",
        "gauss-legendre, UNIFORM, false, 1 2 3 4 5",
        "gauss-patterson, UNIFORM, true, 1 3 7 15 31 63 127 255 511",
        "gauss-hermite, NORMAL, false, 1 3 5 9 17 33",
        "genz-keister, NORMAL, true, 1 3 9 19 35",
        "weighted-leja, UNIFORM, true, 1 3 5 7 9",
        "weighted-leja, NORMAL, true, 1 3 5 7 9"
    })
    void levelsHaveTheirSizesNestingAndSymmetry(String type, StandardVariable variable, boolean nested, String sizes) {
        Set<Double> earlier = Set.of();
        int level = 0;
        for (String size : sizes.split(" ", -1)) {
            Quadrature rule = rule(type).level(variable, level++);
            Map<Double, Double> weights = new HashMap<>();
            IntStream.range(0, rule.size()).forEach(i -> weights.put(rule.nodes()[i], rule.weights()[i]));
            assertThat(weights).hasSize(Integer.parseInt(size));
            weights.forEach((node, weight) -> assertThat(weights).containsEntry(0.0 - node, weight));
            assertThat(weights.keySet().containsAll(earlier) || !nested).isTrue();
            earlier = weights.keySet();
        }
    }

    /** A level that was exact one degree further would leave the next with a surplus of zero. */
    @Test
    void noRuleUnderstatesItsExactness() {
        for (QuadratureRule rule : RULES) {
            for (StandardVariable variable : StandardVariable.values()) {
                for (int level = 0; level <= 4 && rule.supports(variable); level++) {
                    Quadrature quadrature = rule.level(variable, level);
                    double[] p = new double[quadrature.exactness() + 2];
                    double mean = quadrature.mean(x -> {
                        OrthonormalPolynomials.values(variable, x, p);
                        return p[p.length - 1];
                    });
                    assertThat(Math.abs(mean)).as("%s %d", rule.type(), level).isGreaterThan(1e-10);
                }
            }
        }
    }

    @Test
    void theMostExactNestedRulesRankFirst() {
        assertThat(Collections.max(RULES, Comparator.comparingInt(rule -> rule.rank(UNIFORM))))
                .isInstanceOf(GaussPatterson.class);
        assertThat(Collections.max(RULES, Comparator.comparingInt(rule -> rule.rank(NORMAL))))
                .isInstanceOf(GenzKeister.class);
    }

    @Test
    void rLejaFollowsItsAnglesAndMeetsClenshawCurtis() {
        double[] nodes = new RLeja().level(UNIFORM, 8).nodes();
        int[] sixteenths = {0, 4, 2, 10, 1, 9, 5, 13};
        for (int i = 0; i < sixteenths.length; i++) {
            assertThat(nodes[2 * i + 1]).isCloseTo(Math.abs(Math.cos(Math.PI * sixteenths[i] / 16)), within(1e-15));
        }
        assertThat(nodes)
                .containsExactlyInAnyOrder(
                        new ClenshawCurtis().level(UNIFORM, 4).nodes());
    }

    @ParameterizedTest
    @CsvSource({"UNIFORM, 1, 0", "NORMAL, 20, 0.25"})
    void eachLejaNodeIsTheHighestPointOfItsObjective(StandardVariable variable, double reach, double decay) {
        double[] half = LejaSequence.of(variable, 30);
        for (int k = 1; k < half.length; k++) {
            double[] earlier = Arrays.copyOfRange(half, 1, k);
            DoubleUnaryOperator objective = x -> Arrays.stream(earlier)
                    .reduce(x * Math.exp(-decay * x * x), (product, node) -> product * Math.abs(x * x - node * node));
            double onGrid = IntStream.rangeClosed(1, 4000)
                    .mapToDouble(i -> objective.applyAsDouble(reach * i / 4000))
                    .max()
                    .orElseThrow();
            assertThat(objective.applyAsDouble(half[k])).isGreaterThanOrEqualTo(onGrid);
        }
    }

    /** The mean of exp(a x) comes from near x = a, so it tests weights as small as exp(-a^2 / 2). */
    @ParameterizedTest
    @CsvSource({"gauss-hermite, 7, 10", "gauss-hermite, 10, 18", "genz-keister, 4, 1.5", "weighted-leja, 100, 4"})
    void tailWeightsKeepTheirDigits(String type, int level, double a) {
        assertThat(rule(type).level(NORMAL, level).mean(x -> Math.exp(a * x - a * a / 2)))
                .isCloseTo(1, within(5e-14));
    }

    @Property(seed = "1", tries = 40)
    void gaussRulesKeepThePolynomialsOrthonormal(
            @ForAll StandardVariable variable, @ForAll @IntRange(min = 1, max = 200) int points) {
        Quadrature rule = Gauss.of(variable, points);
        double[] p = new double[points];
        for (int other : new int[] {0, points / 2, points - 1}) {
            double product = rule.mean(x -> {
                OrthonormalPolynomials.values(variable, x, p);
                return p[other] * p[points - 1];
            });
            assertThat(product).isCloseTo(other == points - 1 ? 1 : 0, within(1e-12));
        }
    }
}
