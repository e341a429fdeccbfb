package dev.quadrille.priors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.testkit.PriorContract;
import dev.quadrille.testkit.Setups;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriorsTest {
    private static final List<Prior> PRIORS = List.of(
            new UniformPrior(),
            new GaussianPrior(),
            new LogUniformPrior(),
            new LognormalPrior(),
            new TruncatedGaussianPrior(),
            new LaplacePrior(),
            new LogLaplacePrior(),
            new BetaPrior(),
            new GammaPrior());

    private static Prior prior(String type) {
        return PRIORS.stream()
                .filter(prior -> prior.type().equals(type))
                .findFirst()
                .orElseThrow();
    }

    /** Reads "key=number key=number". */
    private static PriorSetup setup(String table) {
        return Setups.prior(
                Arrays.stream(table.split(" "))
                        .map(entry -> entry.split("="))
                        .filter(entry -> entry.length == 2)
                        .collect(Collectors.toMap(entry -> entry[0], entry -> Double.valueOf(entry[1]))),
                2);
    }

    private static Law law(String type, String table) {
        return ((IndependentLaws) prior(type).law(setup(table))).laws().getFirst();
    }

    abstract static class Contract extends PriorContract {
        private final String type;
        private final List<String> tables;

        Contract(String type, String... tables) {
            this.type = type;
            this.tables = List.of(tables);
        }

        @Override
        public Prior plugin() {
            return prior(type);
        }

        @Override
        protected List<PriorSetup> setups() {
            return tables.stream().map(PriorsTest::setup).toList();
        }
    }

    @Nested
    class OfUniform extends Contract {
        OfUniform() {
            super("uniform", "", "lower=0.1 upper=0.7", "lower=-1e300 upper=1e300");
        }
    }

    @Nested
    class OfGaussian extends Contract {
        OfGaussian() {
            super("gaussian", "", "mean=10 std=0.1");
        }
    }

    @Nested
    class OfLogUniform extends Contract {
        OfLogUniform() {
            super("log-uniform", "lower=0.3 upper=3", "lower=1e-200 upper=1e200");
        }
    }

    @Nested
    class OfLognormal extends Contract {
        OfLognormal() {
            super("lognormal", "", "log-mean=-3 log-std=20", "lower=0.5 upper=4", "log-std=0.1 lower=0 upper=1.1");
        }
    }

    @Nested
    class OfLaplace extends Contract {
        OfLaplace() {
            super(
                    "laplace",
                    "",
                    "location=2 scale=0.5 lower=0",
                    "lower=-1 upper=2",
                    "lower=800 upper=900",
                    "scale=1e12 lower=-2 upper=-1");
        }
    }

    @Nested
    class OfLogLaplace extends Contract {
        OfLogLaplace() {
            super("log-laplace", "log-scale=0.2", "log-location=1 lower=0.1 upper=10");
        }
    }

    @Nested
    class OfTruncatedGaussian extends Contract {
        OfTruncatedGaussian() {
            super(
                    "truncated-gaussian",
                    "lower=0",
                    "upper=-30",
                    "lower=-1 upper=1",
                    "mean=1 std=2 lower=-9 upper=30",
                    "lower=60 upper=60.01",
                    "std=1e12 lower=0 upper=1",
                    "lower=-Infinity upper=70");
        }
    }

    @Nested
    class OfBeta extends Contract {
        OfBeta() {
            super(
                    "beta",
                    "alpha=2 beta=5",
                    "alpha=0.5 beta=0.5 lower=-2 upper=3",
                    "alpha=0.2 beta=40",
                    "alpha=1 beta=1",
                    "alpha=1e4 beta=3");
        }
    }

    @Nested
    class OfGamma extends Contract {
        OfGamma() {
            super("gamma", "shape=1", "shape=0.05 rate=3", "shape=1e5 scale=1e-9");
        }
    }

    /** Closed forms, then quantiles found by bisection in mpmath at 60 digits or more. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            uniform, lower=2 upper=6, 0.5, 5
            gaussian, mean=10 std=2, -1.5, 7
            log-uniform, lower=1 upper=1e4, 0.5, 1000
            lognormal, log-mean=1 log-std=2, 0.5, 7.38905609893065
            lognormal, lower=1, 0, 1.963031084158257
            laplace, location=1 scale=2, 0, 1
            laplace, lower=0, 0, 0.6931471805599453
            laplace, lower=0, -30, 4.906713927148187e-198
            laplace, upper=-900, 0, -900.6931471805599
            laplace, lower=-1 upper=1, 0.5, 0.3798854930417225
            log-laplace, log-scale=2 lower=1, 0, 4
            beta, alpha=0.5 beta=0.5, 0.5, 0.8535533905932737
            gamma, shape=1 rate=4, 0, 0.17328679513998632
            truncated-gaussian, std=1e12 lower=0 upper=1, 0.5, 0.75
            gamma, shape=2, -40, 2.7040316347687317e-175
            gamma, shape=2, 0.5, 2.3995568450211015
            gamma, shape=2, 45, 1024.1586969478311
            gamma, shape=0.1, -3, 1.2201588670067724e-29
            gamma, shape=0.1, 45, 1008.7476722529381
            gamma, shape=500, -45, 25.511443073234444
            gamma, shape=500, 45, 2267.9471190961942
            beta, alpha=2 beta=5, -40, 4.9368637419013499e-176
            beta, alpha=2 beta=5, 1, 0.4540170559983112
            beta, alpha=2 beta=300, 45, 0.96694775180087751
            beta, alpha=300 beta=200, -45, 0.01121068344188548
            beta, alpha=0.5 beta=3, -10, 1.6515458875678809e-47
            truncated-gaussian, lower=0, -30, 6.1496539326576804e-198
            truncated-gaussian, lower=0, -1.7, 0.05588359808481078
            truncated-gaussian, lower=0, 0, 0.67448975019608174
            truncated-gaussian, lower=0, 45, 45.015393045228893
            truncated-gaussian, lower=-1, -0.5, -0.20639371198590351
            truncated-gaussian, lower=-60, -45, -45.0
            truncated-gaussian, lower=50, 1, 50.036792196513431
            truncated-gaussian, lower=50, -1, 50.003453576028717
            """)
    void quantilesKeepTheirDigitsFarOut(String type, String table, double standard, double expected) {
        assertThat(law(type, table).fromStandard(standard) / expected).isCloseTo(1, within(3e-13));
    }

    @ParameterizedTest
    @CsvSource({
        "truncated-gaussian, lower=-3 upper=3, UNIFORM",
        "truncated-gaussian, lower=5 upper=5.5, UNIFORM",
        "truncated-gaussian, lower=-1 upper=4, NORMAL",
        "truncated-gaussian, lower=0, NORMAL",
        "beta, alpha=0.5 beta=1, UNIFORM",
        "beta, alpha=2 beta=2, NORMAL"
    })
    void aNearlyFlatLawTakesTheUniformVariable(String type, String table, StandardVariable expected) {
        assertThat(law(type, table).standard()).isEqualTo(expected);
    }

    @Property(seed = "1", tries = 300)
    void everyShapeGivesAnIncreasingMap(
            @ForAll @IntRange(min = -12, max = 24) int first, @ForAll @IntRange(min = -12, max = 24) int second) {
        double a = Math.pow(10, first / 4.0);
        for (Law law : List.of(Gamma.of(a, 1), Beta.of(a, Math.pow(10, second / 4.0), new Interval(0, 1)))) {
            double[] values = IntStream.rangeClosed(-20, 20)
                    .mapToDouble(i -> i * i * i / 8000.0 * (law.standard() == StandardVariable.NORMAL ? 100 : 1))
                    .map(law::fromStandard)
                    .toArray();
            assertThat(values).isSorted().doesNotContain(0.0, Double.NaN);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uniform | lower=1 upper=-1 | upper is -1.0; it must be above lower, which is 1.0
            uniform | lower=2 | lower is 2.0; it must be below upper, which is 1.0 by default
            gaussian | std=0 | std is 0.0; it must be positive
            log-uniform | lower=0 upper=1 | lower is 0.0; it must be positive
            lognormal | log-mean=1000 | give the logarithm of the median
            truncated-gaussian | mean=1 | add lower, upper or both
            truncated-gaussian | std=0.001 lower=1 | more than 100 standard deviations
            beta | alpha=0 beta=1 | alpha is 0.0; it must be a number from 0.001
            gamma | shape=1 scale=2 rate=2 | keep one of them
            """)
    void refusesWithCauseAndCure(String type, String table, String message) {
        assertThatThrownBy(() -> law(type, table))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
