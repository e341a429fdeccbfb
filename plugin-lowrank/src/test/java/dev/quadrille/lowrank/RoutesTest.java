package dev.quadrille.lowrank;

import static dev.quadrille.lowrank.Studies.component;
import static dev.quadrille.lowrank.Studies.fact;
import static dev.quadrille.lowrank.Studies.run;
import static dev.quadrille.lowrank.Studies.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.priors.GaussianPrior;
import dev.quadrille.priors.SpdePrior;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ojalgo.matrix.MatrixR064;
import org.ojalgo.matrix.store.RawStore;

/** Every route against dense algebra. */
class RoutesTest {
    private static final Map<String, Object> HEAT =
            Map.of("type", "convection-diffusion", "mesh", Map.of("square", 6), "diffusion", 0.1, "steps", 8);
    private static final List<String> WIND = List.of("2*y - 1", "1 - x");
    private static final Map<String, Object> SPDE =
            Map.of("type", "spde", "correlation-length", 0.5, "std", 2, "mean", "x*y");
    private static final Map<String, Object> WHITE = Map.of("type", "gaussian", "std", 3, "mean", -1);

    /** A study with data from a few sensors at random times, made by its own model. */
    private static final class Case {
        final List<Map<String, Object>> probes = new ArrayList<>();
        final int observations;
        final Map<String, Object> study;
        final DenseReference reference;

        Case(Map<String, Object> model, Map<String, Object> prior, int sensors, int times, double noise, long seed) {
            RandomGenerator random = new SplittableRandom(seed);
            for (int s = 0; s < sensors; s++) {
                Map<String, Object> place = Map.of("x", random.nextDouble(), "y", random.nextDouble());
                for (int k = 0; k < times; k++) {
                    Map<String, Object> probe = with(place, "t", k == 1 ? 1.0 : k + s == 0 ? 0.0 : random.nextDouble());
                    probes.add(k == 2 ? with(probe, "quantity", "source") : probe);
                }
            }
            observations = probes.size();
            Map<String, Object> unmeasured =
                    Map.of("model", model, "prior", prior, "data", Map.of("noise", noise, "rows", List.copyOf(probes)));
            List<Settings> rows = Studies.ENGINE.simulate(Study.of(unmeasured)).rows();
            for (double t : new double[] {0, 0.37, 1}) {
                probes.add(Map.of("t", t, "x", 0.4, "y", 0.55));
                probes.add(Map.of("t", t, "x", 0.7, "y", 0.2, "quantity", "source"));
                probes.add(Map.of("t", t, "x", 0.0, "y", 0.3));
            }
            probes.add(probes.get(observations - 1));
            study = with(
                    with(
                            unmeasured,
                            "data",
                            Map.of(
                                    "noise",
                                    noise,
                                    "rows",
                                    rows.stream().map(Settings::values).toList())),
                    "predict",
                    Map.of("rows", probes.subList(observations, probes.size())));
            double[] data = rows.stream()
                    .mapToDouble(row -> row.values().get("value").number())
                    .toArray();
            reference = new DenseReference(
                    model, prior.equals(SPDE) ? new SpdePrior() : new GaussianPrior(), prior, probes, data, noise);
        }

        /** Runs, and checks every error against the run's own bound. */
        RunResult check(Map<String, ?> estimator) {
            RunResult result = run(with(study, "estimator", estimator));
            double bound = result.errorEstimate() + 1e-9;
            assertThat(result.logZ()).isCloseTo(reference.logZ, within(bound));
            for (int k = 0; k < result.predictions().size(); k++) {
                compare(result.predictions().get(k).posterior(), reference.output(observations + k), bound);
            }
            LinearEvolution model = reference.model;
            int[] free = model.unknown().domain().freeNodes();
            for (int slice : model.shownSlices()) {
                double[] means = component(result, model.sliceName(slice), "mean");
                double[] stds = component(result, model.sliceName(slice), "std");
                for (int i = 0; i < free.length; i++) {
                    compare(
                            new Moments(means[free[i]], stds[free[i]]),
                            reference.unknown(slice * free.length + i),
                            bound);
                }
            }
            return result;
        }

        private static void compare(Moments found, Moments exact, double bound) {
            assertThat(found.mean()).isCloseTo(exact.mean(), within(bound * exact.std() + 1e-14));
            assertThat(found.std()).isCloseTo(exact.std(), within(bound * exact.std() + 1e-14));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "initial-state, 8, 6, false", "initial-state, 8, 6, true", "source, 8, 6, false", "source, 8, 6, true",
        "initial-state, 150, 9, false", "initial-state, 150, 9, true", "source, 70, 3, false", "source, 1, 2, true"
    })
    void allRoutesGiveTheDensePosterior(String unknown, int steps, int squares, boolean windy) {
        Map<String, Object> model =
                with(with(with(HEAT, "unknown", unknown), "steps", steps), "mesh", Map.of("square", squares));
        model = with(model, "snapshots", List.of(0, 0.5, 1));
        Case example = windy
                ? new Case(with(with(model, "wind", WIND), "dirichlet", List.of("left")), SPDE, 3, 5, 0.01, steps)
                : new Case(model, WHITE, 3, 5, 0.01, steps);
        for (String route : List.of("sweeps", "stepping", "amen")) {
            RunResult result = example.check(Map.of("route", route, "tolerance", 1e-6));
            assertThat(result.converged()).as(result.message()).isTrue();
            assertThat(result.spectrum().get(0) / example.reference.spectrum[0]).isCloseTo(1, within(1e-6));
            assertThat(result.spectrum().get(2) / example.reference.spectrum[2]).isCloseTo(1, within(1e-6));
            LinearEvolution exact = example.reference.model;
            exact.stepper()
                    .forward(
                            example.reference.mean(),
                            (state, step) -> assertThat(component(result, exact.stateName(step), "mean"))
                                    .containsExactly(
                                            exact.unknown()
                                                    .domain()
                                                    .component("", state)
                                                    .values(),
                                            within(1e-5)));
        }
    }

    @Property(tries = 30, seed = "4")
    void errorsStayWithinTheirBounds(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        boolean source = random.nextInt(3) == 0;
        Map<String, Object> model = with(
                with(HEAT, "unknown", source ? "source" : "initial-state"),
                "steps",
                1 + random.nextInt(source ? 10 : 250));
        model = with(
                with(model, "diffusion", Math.pow(10, random.nextDouble(-3, 0))),
                "mesh",
                Map.of("square", source ? 4 : 8));
        model = random.nextBoolean() ? with(model, "wind", WIND) : model;
        model = random.nextBoolean() ? with(model, "dirichlet", List.of()) : model;
        Case example = new Case(
                model,
                random.nextBoolean() ? SPDE : WHITE,
                1 + random.nextInt(3),
                1 + random.nextInt(12),
                Math.pow(10, random.nextDouble(-5, 0)),
                seed);
        String route = List.of("sweeps", "sweeps", "stepping", "amen").get(random.nextInt(4));
        Map<String, Object> estimator = Map.of("route", route, "tolerance", Math.pow(10, random.nextDouble(-5, -1)));
        assertThat(example.check(estimator).converged()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sweeps", "amen"})
    void roughSolvesAreNotCalledConverged(String route) {
        Case example = new Case(with(with(HEAT, "steps", 100), "mesh", Map.of("square", 10)), WHITE, 3, 6, 1e-3, 1);
        RunResult result = example.check(Map.of("route", route, "solver-tolerance", 1e-4, "tolerance", 1e-6));
        assertThat(result.converged()).isFalse();
        assertThat(result.message()).contains("solver-tolerance");
    }

    /** The mesh is large enough to be reduced in parts, and the steps are many enough for Krylov sweeps. */
    @Test
    void sweepsSideBySideGiveTheBitsOfOneThread() {
        Map<String, Object> model = with(with(HEAT, "mesh", Map.of("square", 130)), "steps", 70);
        List<Map<String, Double>> rows = Stream.of(0.2, 0.5, 0.6)
                .map(x -> Map.of("t", 1.0, "x", x, "y", 0.4, "value", x))
                .toList();
        Map<String, ?> study = Map.of("model", model, "prior", SPDE, "data", Map.of("noise", 0.01, "rows", rows));
        Study sweeps = Study.of(with(study, "estimator", Map.of("route", "sweeps", "samples", 0)));
        RunResult one = Studies.ENGINE.run(sweeps, 1, RunMonitor.NONE);
        RunResult three = Studies.ENGINE.run(sweeps, 3, RunMonitor.NONE);
        assertThat(three.logZ()).isEqualTo(one.logZ());
        assertThat(three.facts()).isEqualTo(one.facts());
        assertThat(Studies.component(three, "initial-state", "std"))
                .isEqualTo(Studies.component(one, "initial-state", "std"));
        RunResult stepped = run(with(study, "estimator", Map.of("route", "stepping", "samples", 0)));
        assertThat(Math.abs(one.logZ() - stepped.logZ())).isLessThan(one.errorEstimate() + stepped.errorEstimate());
    }

    @Test
    void aSweepsWorkHardlyGrowsWithTheSteps() {
        double[] solves = IntStream.of(200, 2000)
                .mapToObj(steps -> Map.of(
                        "model", with(with(HEAT, "steps", steps), "mesh", Map.of("square", 24)),
                        "prior", WHITE,
                        "data",
                                Map.of(
                                        "noise",
                                        0.01,
                                        "rows",
                                        IntStream.rangeClosed(1, 10)
                                                .mapToObj(k -> Map.of("t", k / 10.0, "x", 0.3, "y", 0.6, "value", 0))
                                                .toList())))
                .mapToDouble(study -> fact(run(study), "sparse-solves"))
                .toArray();
        assertThat(solves[0]).isLessThan(60);
        assertThat(solves[1]).isLessThan(1.5 * solves[0]);
    }

    @Test
    void weighsDataByCorrelatedNoise() {
        List<Map<String, Object>> rows = Stream.of(0, 1)
                .map(node -> Map.<String, Object>of("node", node, "step", 0, "value", 1 + node))
                .toList();
        RunResult result = run(Map.of(
                "model", Map.of("type", "decay", "nodes", 2),
                "prior", Map.of("type", "gaussian"),
                "data", Map.of("noise-covariance", List.of(List.of(2, 1), List.of(1, 2)), "rows", rows)));
        // The data's covariance is [3 1; 1 3], and the mean is its inverse times the data.
        assertThat(component(result, "amount", "mean")).containsExactly(new double[] {1 / 8.0, 5 / 8.0}, within(1e-12));
        assertThat(result.logEvidence())
                .isCloseTo(-(11 / 8.0 + Math.log(8)) / 2 - Math.log(2 * Math.PI), within(1e-12));
    }

    @Test
    void placesTheSensorsThatEverySetTriedInTurnShowsBest() {
        Case example = new Case(HEAT, SPDE, 1, 2, 0.05, 3);
        List<Map<String, Object>> probes = new ArrayList<>(example.probes.subList(0, 2));
        RandomGenerator random = new SplittableRandom(5);
        for (int site = 0; site < 9; site++) {
            Map<String, Object> place = Map.of("x", random.nextDouble(), "y", random.nextDouble());
            probes.addAll(List.of(with(place, "t", 0.25), with(place, "t", 0.5)));
        }
        DenseReference reference = new DenseReference(HEAT, new SpdePrior(), SPDE, probes, new double[2], 0.05);
        double best = 0;
        List<Object> bestPlaces = List.of();
        for (int set = 0; set < 512; set++) {
            int chosen = set;
            int[] rows = IntStream.range(2, 20)
                    .filter(row -> (chosen >> (row / 2 - 1) & 1) == 1)
                    .toArray();
            if (rows.length == 6) {
                double[][] matrix = Arrays.stream(rows)
                        .mapToObj(i -> Arrays.stream(rows)
                                .mapToDouble(j -> (i == j ? 1 : 0) + reference.covariance(i, j) / 1e-4)
                                .toArray())
                        .toArray(double[][]::new);
                double gain =
                        Math.log(MatrixR064.FACTORY.copy(RawStore.wrap(matrix)).getDeterminant()) / 2;
                if (gain > best) {
                    best = gain;
                    bestPlaces = Arrays.stream(rows)
                            .mapToObj(row -> probes.get(row).get("x"))
                            .distinct()
                            .toList();
                }
            }
        }
        RunResult result = run(with(
                with(example.study, "predict", Map.of("rows", probes.subList(2, 20))),
                "estimator",
                Map.of("tolerance", 1e-8, "place-sensors", Map.of("count", 3, "noise", 0.01))));
        assertThat(fact(result, "placement.expected-gain")).isCloseTo(best, within(1e-6));
        assertThat(fact(result, "placement.proven-best")).isOne();
        assertThat(result.sensors())
                .extracting(sensor -> sensor.probe().values().get("x").content())
                .containsExactlyInAnyOrderElementsOf(bestPlaces);
        assertThat(result.sensors().getFirst().probe().values()).containsOnlyKeys("x", "y");
    }

    @Test
    void placementLooksBeyondTheGreedyChoice() {
        // The first candidate is the best alone, but half repeats each of the others.
        double[][] covariance = {{10, 6.5, 6.5}, {6.5, 9, 0}, {6.5, 0, 9}};
        Placement placement =
                new Placement(covariance, List.of(new int[] {0}, new int[] {1}, new int[] {2}), 2, () -> {});
        assertThat(placement.best()).extracting(Placement.Choice::candidate).containsExactly(1, 2);
    }

    @Test
    void solvesAtAFormula() {
        SolveResult result = Studies.ENGINE.solve(Study.of(Map.of(
                "model", with(with(with(HEAT, "unknown", "source"), "dirichlet", List.of()), "snapshots", List.of(0.5)),
                "predict", Map.of("rows", List.of(Map.of("t", 1, "x", 0.2, "y", 0.9))),
                "solve", Map.of("at", "8*t"))));
        // Backward Euler sums f_n = n over the steps.
        assertThat(result.predictions().getFirst().value()).isCloseTo(36 / 8.0, within(1e-12));
        assertThat(component(result, "state-at-0.5", "value")[7]).isCloseTo(10 / 8.0, within(1e-12));
        assertThat(component(result, "source-at-0.5", "value")).containsOnly(4);
    }
}
