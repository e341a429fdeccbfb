package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.auto.Auto;
import dev.quadrille.elliptic.Elliptic;
import dev.quadrille.engine.Engine;
import dev.quadrille.laplace.Laplace;
import dev.quadrille.parabolic.ParabolicModel;
import dev.quadrille.priors.UniformPrior;
import dev.quadrille.quadrature.multiindex.MultiIndex;
import dev.quadrille.quadrature.rule.GaussPatterson;
import dev.quadrille.quadrature.rule.GenzKeister;
import dev.quadrille.quadrature.smolyak.RecentredSmolyak;
import dev.quadrille.quadrature.surrogate.Surrogate;
import dev.quadrille.sampling.QuasiMonteCarlo;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against closed forms of continuous problems in one parameter y, uniform on (-1, 1), with the coefficient 1 + y / 2. */
class MultiIndexTest {
    private static final Engine ENGINE = new Engine(List.of(
            new Elliptic(),
            new ParabolicModel(),
            new UniformPrior(),
            new MultiIndex(),
            new Auto(),
            new Surrogate(),
            new RecentredSmolyak(),
            new Laplace(),
            new QuasiMonteCarlo(),
            new GenzKeister(),
            new GaussPatterson()));
    private static final Map<String, ?> UNKNOWN = Map.of("terms", 1, "mean", 1, "mode", 0.5);
    private static final double SEEN = 0.3;
    private static final double PREDICTED = 0.77;

    /** The data are exact for y = 0.2. */
    private record Case(Map<String, ?> model, Map<String, ?> when, DoubleBinaryOperator solution, double noise) {
        RunResult run(double tolerance, int maxSolves) {
            Map<String, Object> datum = new HashMap<>(when);
            datum.putAll(Map.of("x", SEEN, "value", solution.applyAsDouble(SEEN, 0.2)));
            Map<String, Object> prediction = new HashMap<>(when);
            prediction.put("x", PREDICTED);
            return ENGINE.run(
                    Study.of(Map.of(
                            "model", model,
                            "prior", Map.of("type", "uniform"),
                            "data", Map.of("noise", noise, "rows", List.of(datum)),
                            "predict", Map.of("rows", List.of(prediction)),
                            "estimator",
                                    Map.of("type", "multi-index", "tolerance", tolerance, "max-solves", maxSolves))),
                    1,
                    RunMonitor.NONE);
        }

        void assertRight(double tolerance) {
            RunResult result = run(tolerance, 1_000_000);
            assertThat(result.stop()).as(result.message()).isEqualTo(Estimate.Stop.TOLERANCE_MET);
            assertThat(result.logZ()).isCloseTo(Math.log(integral(_ -> 1)), within(tolerance));
            assertMoments(result.parameters().getFirst().posterior(), y -> y, tolerance);
            assertMoments(
                    result.predictions().getFirst().posterior(), y -> solution.applyAsDouble(PREDICTED, y), tolerance);
        }

        private void assertMoments(Moments found, DoubleUnaryOperator f, double tolerance) {
            double mean = integral(f) / integral(_ -> 1);
            double std = Math.sqrt(integral(y -> Math.pow(f.applyAsDouble(y) - mean, 2)) / integral(_ -> 1));
            assertThat(found.mean()).isCloseTo(mean, within(tolerance * std));
            assertThat(found.std()).isCloseTo(std, within(tolerance * std));
        }

        private double integral(DoubleUnaryOperator f) {
            double datum = solution.applyAsDouble(SEEN, 0.2);
            return IntStream.range(0, 20_000)
                    .mapToDouble(i -> (i + 0.5) / 10_000 - 1)
                    .map(y -> f.applyAsDouble(y)
                            * Math.exp(-Math.pow((solution.applyAsDouble(SEEN, y) - datum) / noise, 2) / 2))
                    .average()
                    .orElseThrow();
        }
    }

    private static Case rod(int cells, double noise) {
        return new Case(
                Map.of("type", "elliptic", "cells", cells, "source", 8, "coefficient", UNKNOWN),
                Map.of(),
                (x, y) -> 4 * x * (1 - x) / (1 + y / 2),
                noise);
    }

    private static Case heat(int steps) {
        return new Case(
                Map.of(
                        "type",
                        "parabolic",
                        "cells",
                        16,
                        "steps",
                        steps,
                        "end-time",
                        0.1,
                        "initial",
                        "sin(pi*x)",
                        "coefficient",
                        UNKNOWN),
                Map.of("t", 0.1),
                (x, y) -> Math.sin(Math.PI * x) * Math.exp(-(1 + y / 2) * Math.PI * Math.PI * 0.1),
                0.02);
    }

    @Test
    void aMeshFarTooCoarseStillGivesTheContinuousPosterior() {
        rod(2, 0.3).assertRight(1e-5);
        rod(3, 1e-3).assertRight(1e-3);
    }

    @Test
    void aMeshFinerThanNeededIsHardlyUsed() {
        Case fine = rod(1 << 14, 0.1);
        fine.assertRight(1e-3);
        assertThat(fine.run(1e-3, 1_000_000).facts())
                .filteredOn(fact -> fact.name().equals("multi-index.cost"))
                .singleElement()
                .matches(fact -> fact.value() < 20);
    }

    @Test
    void aJumpBesideANodeIsResolved() {
        double jump = 0.503;
        DoubleBinaryOperator resistance = (x, y) -> Math.min(x, jump) + Math.max(0, x - jump) / (3 + y);
        new Case(
                        Map.of(
                                "type",
                                "elliptic",
                                "cells",
                                4,
                                "coefficient",
                                Map.of("terms", 1, "mean", "1 + 2*(x > 0.503)", "mode", "x > 0.503"),
                                "dirichlet",
                                List.of(),
                                "boundary",
                                Map.of("left", Map.of("value", 0), "right", Map.of("value", 1))),
                        Map.of(),
                        (x, y) -> resistance.applyAsDouble(x, y) / resistance.applyAsDouble(1, y),
                        0.02)
                .assertRight(3e-3);
    }

    @Test
    void theErrorOfTheTimeStepsIsCovered() {
        heat(4).assertRight(1e-4);
    }

    @Test
    void theLastLevelAndTheBudgetEndARunUnconverged() {
        RunResult atTheLimit = heat(1 << 21).run(1e-6, 1_000_000);
        assertThat(atTheLimit.stop()).isEqualTo(Estimate.Stop.LIMIT_REACHED);
        assertThat(atTheLimit.message()).contains("no finer level");
        for (int budget : new int[] {1, 40, 150}) {
            assertThat(rod(2, 0.3).run(1e-6, budget).stop()).isEqualTo(Estimate.Stop.BUDGET_SPENT);
        }
    }

    @Test
    void aModelWithoutLevelsIsRefused(@TempDir Path folder) {
        Outcome.of(
                        "run",
                        "../examples/curve-fit.toml",
                        "--set",
                        "estimator.type=multi-index",
                        "--out",
                        folder.resolve("out"))
                .assertFailed(2, "offers no mesh levels");
    }
}
