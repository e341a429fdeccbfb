package dev.quadrille.quadrature.smolyak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Problems on which small surpluses mislead. A run may give up on them, but must not be wrong and say converged. */
class HonestyTest {
    private static double square(double x) {
        return x * x;
    }

    private static void assertMean(Study study, double tolerance, double mean) {
        Estimate estimate = study.set("tolerance", tolerance).run();
        Moments found = estimate.predictions().getFirst();
        assertThat(estimate.converged()).as(estimate.explanation()).isTrue();
        assertThat(found.mean()).isCloseTo(mean, within(tolerance * found.std()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lazy", "published"})
    void quantitiesThatVanishOnTheFirstPoints(String refinement) {
        Supplier<Study> study = () ->
                new Study(Study.UNIFORM, 30).set("rule", "clenshaw-curtis").set("refinement", refinement);
        assertMean(study.get().predict(y -> square(Math.sin(Math.PI * y[29]))), 1e-7, 0.5);
        assertMean(study.get().predict(y -> square(y[3] * y[11] * y[17] * y[28])), 1e-7, 1.0 / 81);
        assertMean(
                study.get().predict(y -> Math.exp(y[0]) + 1e-4 * square(Math.sin(Math.PI * y[20]))),
                1e-6,
                Math.sinh(1) + 5e-5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lazy", "published"})
    void aPeakBetweenThePoints(String refinement) {
        Estimate estimate = new Study(Study.UNIFORM, 3)
                .misfit(y -> square((y[0] + 0.01 * y[1] - 0.45) / 0.04) / 2)
                .set("refinement", refinement)
                .set("tolerance", 1e-5)
                .run();
        assertThat(estimate.converged()).as(estimate.explanation()).isTrue();
        assertThat(estimate.logZ()).isCloseTo(Math.log(0.02 * Math.sqrt(2 * Math.PI)), within(1e-5));
        assertThat(estimate.parameters().getFirst().mean()).isCloseTo(0.45, within(4e-7));
    }

    @Test
    void aPeakOffTheAxes() {
        Estimate estimate = new Study(Study.UNIFORM, 5)
                .misfit(y -> (square(y[1] - 0.5) + square(y[3] + 0.5)) / 2 / 0.0064)
                .run();
        assertThat(estimate.converged()).as(estimate.explanation()).isTrue();
        assertThat(estimate.logZ()).isCloseTo(Math.log(0.0064 * Math.PI / 2), within(1e-3));
    }

    @Test
    void aLikelihoodThatIsHighestWhereThePriorHasNoMass() {
        // The posterior is N(0, 10), and Theta passes 1e200 at the outer nodes.
        Estimate estimate = new Study(Study.NORMAL, 1)
                .misfit(y -> -0.45 * square(y[0]))
                .predict(y -> y[0])
                .set("rule", "gauss-hermite")
                .set("tolerance", 1e-12)
                .run();
        assertThat(estimate.logZ()).isCloseTo(Math.log(10) / 2, within(1e-9));
        assertThat(estimate.predictions().getFirst().std()).isCloseTo(Math.sqrt(10), within(1e-9));
    }

    @Test
    void aThresholdInTheTail() {
        assertMean(new Study(Study.UNIFORM, 4).predict(y -> Math.max(0, y[2] - 0.99)), 1e-2, 0.01 * 0.01 / 4);
    }

    @Test
    void momentsAloneAreNotTrustedWhileOneNodeHasAllTheMass() {
        Estimate estimate = new Study(Study.UNIFORM, 1)
                .misfit(y -> square((y[0] - 0.3) / 1e-5) / 2)
                .set("control", List.of("parameters"))
                .run();
        assertThat(estimate.stop()).isEqualTo(Estimate.Stop.LIMIT_REACHED);
    }

    @Test
    void aFixedLevelClaimIsChecked() {
        Study study = new Study(Study.UNIFORM, 3).predict(y -> square(y[0] * y[1] * y[2]));
        assertThat(study.set("level", 2).run().converged()).isFalse();
        assertThat(study.set("level", 7).run().converged()).isTrue();
    }

    /** Widen it with -Dproblems=2000. */
    @Test
    void randomProblemsWithKnownAnswers() {
        int problems = Integer.getInteger("problems", 30);
        int converged = 0;
        int beyond = 0;
        double worst = 0;
        for (int seed = 0; seed < problems; seed++) {
            RandomProblem problem = new RandomProblem(seed);
            Estimate estimate = problem.study.set("max-solves", 50_000).run();
            if (estimate.converged()) {
                double error = problem.error(estimate) / problem.tolerance;
                assertThat(error).as(problem.description).isLessThan(10);
                converged++;
                beyond += error > 1 ? 1 : 0;
                worst = Math.max(worst, error);
            }
        }
        System.out.printf(
                "%d of %d converged; %d of those beyond the tolerance; the worst at %.2f times it%n",
                converged, problems, beyond, worst);
        assertThat(converged).isGreaterThan(problems * 2 / 3);
        assertThat(beyond).isLessThanOrEqualTo(converged / 100);
    }
}
