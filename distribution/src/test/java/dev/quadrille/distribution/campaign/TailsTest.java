package dev.quadrille.distribution.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Standard deviations that rare draws decide. A sampler's replicates may all miss those draws, and agree. */
class TailsTest {
    private static List<RunResult> runs(int parameters, String datum, String prediction, double tolerance, int budget) {
        return IntStream.range(0, 20)
                .mapToObj(seed -> Plain.run(Study.of(Map.of(
                        "model", Map.of("type", "formula", "parameters", parameters),
                        "prior", Map.of("type", "gaussian"),
                        "data", Map.of("noise", 0.28, "rows", List.of(Map.of("quantity", datum, "value", -0.9))),
                        "predict", Map.of("rows", List.of(Map.of("quantity", prediction))),
                        "estimator",
                                Map.of("type", "qmc", "seed", seed, "tolerance", tolerance, "max-solves", budget)))))
                .toList();
    }

    private static void assertAllRight(List<RunResult> results, Moments truth) {
        assertThat(results).allSatisfy(result -> {
            assertThat(result.converged()).as(result.message()).isTrue();
            assertThat(result.predictions().getFirst().posterior().std())
                    .isCloseTo(truth.std(), within(result.goal().tolerance() * truth.std()));
        });
    }

    private static Moments lognormal(double s) {
        double mean = Math.exp(s * s / 2);
        return new Moments(mean, mean * Math.sqrt(Math.expm1(s * s)));
    }

    @Test
    void aLikelihoodThatLevelsOffLeavesThePriorsTail() {
        assertAllRight(
                runs(1, "tanh(y1)", "sin(y1)", 0.01, 60_000),
                new Line(false, y -> (Math.tanh(y) + 0.9) / 0.28).moments(Math::sin));
    }

    @Test
    void aPredictionGrowsFastWhereNoDatumLooks() {
        assertAllRight(runs(2, "y1", "exp(y2)", 0.03, 60_000), lognormal(1));
    }

    /** Among so many parameters, those that no datum sees keep their prior's tails. */
    @Test
    void theErrorEstimateCoversATailThatNoDrawHasMet() {
        double std = lognormal(1.5).std();
        assertThat(runs(13, "y1", "exp(1.5*y2)", 0.01, 5000))
                .allSatisfy(result -> assertThat(
                                result.predictions().getFirst().posterior().std())
                        .isCloseTo(std, within(result.errorEstimate() * std)));
    }
}
