package dev.quadrille.quadrature.smolyak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Posteriors with closed forms. */
class SmolyakTest {
    private static double square(double x) {
        return x * x;
    }

    private static void assertMoments(Moments found, double mean, double std, double tolerance) {
        assertThat(found.mean()).isCloseTo(mean, within(tolerance * std));
        assertThat(found.std()).isCloseTo(std, within(tolerance * std));
    }

    @ParameterizedTest
    @CsvSource({"genz-keister,lazy", "gauss-hermite,lazy", "weighted-leja,lazy", "gauss-hermite,published"})
    void linearGaussianProblem(String rule, String refinement) {
        // One datum 1 of a . y, with unit noise: its prior variance is s = 1 + |a|^2.
        double[] a = {0.5, 0.2, 0.05, 0.01};
        double s = 1 + Vectors.dot(a, a);
        Estimate estimate = new Study(Study.NORMAL, 4)
                .misfit(y -> square(Vectors.dot(a, y) - 1) / 2)
                .predict(y -> Vectors.dot(a, y))
                .set("rule", rule)
                .set("refinement", refinement)
                .set("tolerance", 1e-6)
                .run();
        assertThat(estimate.converged()).isTrue();
        assertThat(estimate.logZ()).isCloseTo(-0.5 / s - Math.log(s) / 2, within(1e-6));
        for (int j = 0; j < a.length; j++) {
            assertMoments(estimate.parameters().get(j), a[j] / s, Math.sqrt(1 - a[j] * a[j] / s), 1e-6);
        }
        assertMoments(estimate.predictions().getFirst(), (s - 1) / s, Math.sqrt((s - 1) / s), 1e-6);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clenshaw-curtis", "r-leja", "gauss-legendre", "gauss-patterson", "weighted-leja"})
    void exponentialLikelihoodUnderAUniformPrior(String rule) {
        Estimate estimate = new Study(Study.UNIFORM, 3)
                .misfit(y -> 5000 - 2 * y[0] - y[1] - y[2] / 2)
                .set("rule", rule)
                .set("tolerance", 1e-8)
                .run();
        assertThat(estimate.converged()).isTrue();
        double logZ = -5000;
        for (int j = 0; j < 3; j++) {
            double a = 2.0 / (1 << j);
            logZ += Math.log(Math.sinh(a) / a);
            assertMoments(
                    estimate.parameters().get(j),
                    1 / Math.tanh(a) - 1 / a,
                    Math.sqrt(1 / (a * a) - 1 / square(Math.sinh(a))),
                    1e-8);
        }
        assertThat(estimate.logZ()).isCloseTo(logZ, within(1e-8));
    }

    @Test
    void mixedPriorsGetTheirOwnRules() {
        Law logUniform = new Study.Mapped(StandardVariable.UNIFORM, y -> Math.exp(5 * y));
        Estimate estimate = new Study(new IndependentLaws(List.of(Study.NORMAL, logUniform)))
                .predict(x -> x[0] + Math.log(x[1]))
                .set("tolerance", 1e-8)
                .run();
        double mean = Math.sinh(5) / 5;
        assertThat(estimate.converged()).isTrue();
        assertThat(estimate.logZ()).isCloseTo(0, within(1e-14));
        assertMoments(estimate.parameters().get(1), mean, Math.sqrt(Math.sinh(10) / 10 - mean * mean), 1e-8);
        assertMoments(estimate.predictions().get(0), 0, Math.sqrt(1 + 25.0 / 3), 1e-8);
    }

    @Test
    void aPosteriorAtTheLowEndOfTwelveDecadesKeepsItsDigits() {
        Law wide = new Study.Mapped(StandardVariable.UNIFORM, y -> Math.exp(14 * y));
        Estimate estimate = new Study(wide, 1)
                .misfit(x -> square((Math.log(x[0]) + 8) / 0.5) / 2)
                .set("tolerance", 1e-5)
                .run();
        double mean = Math.exp(-8 + 0.125);
        assertThat(estimate.converged()).isTrue();
        assertMoments(estimate.parameters().getFirst(), mean, mean * Math.sqrt(Math.expm1(0.25)), 1e-5);
    }

    @Test
    void dependentParameters() {
        JointLaw correlated = new JointLaw() {
            @Override
            public int dimension() {
                return 2;
            }

            @Override
            public StandardVariable standard(int variable) {
                return StandardVariable.NORMAL;
            }

            @Override
            public void fromStandard(double[] standard, double[] point) {
                point[0] = standard[0];
                point[1] = 0.6 * standard[0] + 0.8 * standard[1];
            }

            @Override
            public double logDensity(double[] point) {
                throw new UnsupportedOperationException();
            }

            @Override
            public Interval support(int parameter) {
                return Interval.REAL_LINE;
            }
        };
        Estimate estimate = new Study(correlated)
                .misfit(x -> square(x[0] - 1) / 2)
                .set("tolerance", 1e-7)
                .run();
        assertThat(estimate.converged()).isTrue();
        assertMoments(estimate.parameters().get(1), 0.3, Math.sqrt(1 - 0.18), 1e-7);
    }

    @Test
    void constantAndOffsetQuantitiesConverge() {
        Estimate estimate = new Study(Study.UNIFORM, 2)
                .predict(_ -> 0)
                .predict(y -> square(Math.sin(y[0])) + square(Math.cos(y[0])))
                .predict(y -> 1e9 + y[1])
                .run();
        assertThat(estimate.converged()).isTrue();
        assertThat(estimate.predictions().get(0)).isEqualTo(new Moments(0, 0));
        assertThat(estimate.predictions().get(1).std()).isLessThan(1e-14);
        assertMoments(estimate.predictions().get(2), 1e9, Math.sqrt(1.0 / 3), 1e-6);
    }

    @Test
    void aModelWithNoParametersNeedsOneSolve() {
        Study study = new Study(Study.UNIFORM, 0).misfit(_ -> 2).predict(_ -> 7);
        Estimate estimate = study.run();
        assertThat(estimate.converged()).isTrue();
        assertThat(estimate.logZ()).isEqualTo(-2);
        assertThat(estimate.predictions()).containsExactly(new Moments(7, 0));
        assertThat(study.solves()).isEqualTo(1);
    }

    @Test
    void aFixedLevelGridHasTheClassicalPointsAndExactness() {
        Study study = new Study(Study.UNIFORM, 10)
                .misfit(y -> -Math.log(1 + square(y[0] * y[4] * y[9]) + Math.pow(y[2], 6)))
                .set("rule", "clenshaw-curtis")
                .set("level", 3)
                .set("tolerance", 1e-12);
        Estimate estimate = study.run();
        assertThat(study.batches()).startsWith(1, 1580);
        assertThat(estimate.logZ()).isCloseTo(Math.log(1 + 1.0 / 27 + 1.0 / 7), within(1e-13));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7, 40, 230, 333, 1000})
    void theBudgetIsAHardLimit(int budget) {
        for (String refinement : List.of("lazy", "published")) {
            Study study = new Study(Study.UNIFORM, 12)
                    .misfit(y -> square(Arrays.stream(y).sum() / 4))
                    .set("refinement", refinement)
                    .set("max-solves", budget)
                    .set("tolerance", 1e-6);
            Estimate estimate = study.run();
            assertThat(estimate.stop()).isEqualTo(Estimate.Stop.BUDGET_SPENT);
            assertThat(estimate.explanation()).contains("max-solves");
            assertThat(study.solves()).isBetween(1L, (long) budget);
        }
    }

    @Test
    void lazyNeighboursSaveMostOfThePublishedSolves() {
        double[] a = IntStream.rangeClosed(1, 64).mapToDouble(j -> 0.3 / j / j).toArray();
        double exact =
                Arrays.stream(a).map(size -> Math.log(Math.sinh(size) / size)).sum();
        Study study = new Study(Study.UNIFORM, 64)
                .misfit(y -> Vectors.dot(a, y))
                .set("control", List.of("evidence"))
                .set("tolerance", 1e-14)
                .set("max-solves", 2000);
        double lazy = Math.abs(study.run().logZ() - exact);
        assertThat(study.batches().subList(1, study.batches().size() - 2)).allMatch(width -> width >= 16);
        double published = Math.abs(study.set("refinement", "published").run().logZ() - exact);
        assertThat(lazy).isLessThan(1e-9).isLessThan(published / 10);
    }

    @Test
    void theHistoryEndsWithTheResult() {
        Study study = new Study(Study.UNIFORM, 3).misfit(y -> square(y[0] + y[1] / 2 + y[2] / 4));
        Estimate estimate = study.run();
        Table history = estimate.tables().getFirst();
        assertThat(history.columns()).containsExactly("indices", "solves", "logZ", "errorEstimate");
        assertThat(history.rows().getLast())
                .endsWith((double) study.solves(), estimate.logZ(), estimate.errorEstimate());
    }

    @Test
    void badSettingsAreRefusedBeforeAnySolve() {
        Study study = new Study(Study.UNIFORM, 64);
        assertThatThrownBy(study.set("rule", "gauss-hermite")::run)
                .hasMessageContainingAll("gauss-hermite", "does not suit", "clenshaw-curtis");
        assertThatThrownBy(study.set("rule", "r-leya")::run).hasMessageContaining("did you mean r-leja");
        assertThatThrownBy(study.set("rule", "clenshaw-curtis").set("level", 4)::run)
                .hasMessageContainingAll("level", "max-solves");
        assertThatThrownBy(study.set("refinement", "lazy")::run)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("fixed-level");
        assertThat(study.solves()).isZero();
    }

    @Test
    void extrasComeFromTheGridOrAreDroppedAndChangeNothingElse() {
        Study study = new Study(Study.NORMAL, 3)
                .misfit(y -> (y[0] + y[1] - 1) * (y[0] + y[1] - 1) / 8)
                .predict(y -> y[0] + y[2])
                .set("tolerance", 1e-5);
        Estimate plain = study.run();
        long solves = study.solves();
        Estimate kept = study.extras(3).run();
        assertThat(kept.extras().get(2).mean()).isCloseTo(2.0 / 6, within(1e-4));
        assertThat(kept.extras().get(2).std()).isCloseTo(2 * Math.sqrt(2 - 1.0 / 6), within(1e-4));
        Estimate dropped = study.extras(1 << 21).run();
        assertThat(dropped.extras()).isEmpty();
        assertThat(study.solves()).isEqualTo(solves);
        for (Estimate other : List.of(kept, dropped)) {
            assertThat(other.logZ()).isEqualTo(plain.logZ());
            assertThat(other.predictions()).isEqualTo(plain.predictions());
        }
    }
}
