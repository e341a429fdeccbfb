package dev.quadrille.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Named rows, formulas of them, and a noise level that is a parameter. The model is a + b x, nominally 1 + 2 x. */
class RowsTest {
    private static final String STUDY = """
        model.type = "line"
        prior.type = "uniform"
        [data]
        noise = 2
        rows = [
          { formula = "rise / first", value = 1 },
          { name = "first", x = 1, value = 5 },
        ]
        [predict]
        grid = { x = [10, 20] }
        rows = [
          { name = "top", formula = "max(rise, 2 * b) + first" },
          { name = "last", x = 4 },
          { name = "rise", formula = "last - first" },
        ]
        """;

    private static final String UNKNOWN_NOISE = "data.noise=s; prior.s={ lower = 1, upper = 5 }";

    @TempDir
    Path folder;

    private Study study(String overrides) throws IOException {
        return Fakes.ENGINE.read(
                Files.writeString(folder.resolve("s.toml"), STUDY),
                overrides.isEmpty() ? List.of() : List.of(overrides.split("; ")));
    }

    /** The line with its adjoint, which refuses any point that is not its own. */
    private record Line(double[] xs) implements AdjointSimulator {
        @Override
        public List<Parameter> parameters() {
            return Fakes.A_AND_B;
        }

        @Override
        public double[] solve(double[] point) {
            assertThat(point).hasSize(2);
            return Arrays.stream(xs).map(x -> point[0] + point[1] * x).toArray();
        }

        @Override
        public Linearisation linearise(double[] point) {
            double[] outputs = solve(point);
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return outputs;
                }

                @Override
                public double[] adjoint(double[] weights) {
                    assertThat(weights).hasSameSizeAs(xs);
                    return new double[] {
                        Arrays.stream(weights).sum(),
                        IntStream.range(0, xs.length)
                                .mapToDouble(i -> weights[i] * xs[i])
                                .sum()
                    };
                }
            };
        }
    }

    private RunResult run(String overrides, Function<RunContext, Estimate> method) throws IOException {
        Fakes.Model line = new Fakes.Model(
                "line",
                setup -> new Line(setup.probes().stream()
                        .mapToDouble(probe -> probe.get(Fakes.X))
                        .toArray()));
        return new Engine(List.of(line, new Fakes.Uniform(), new Fakes.Estimator("e", 1, method)))
                .run(study(overrides), 1, RunMonitor.NONE);
    }

    private static double[] solve(RunContext run, double... point) {
        return run.evaluator()
                .solve(new Fakes.Batch(1, (_, target) -> System.arraycopy(point, 0, target, 0, point.length)))
                .getFirst()
                .outputs();
    }

    @Test
    void formulasReadEachOtherInAnyOrder() throws IOException {
        SolveResult result = Fakes.ENGINE.solve(study(""));
        assertThat(result.data()).extracting(SolveResult.Fit::output).containsExactly(2.0, 3.0);
        assertThat(result.predictions())
                .extracting(SolveResult.Prediction::value)
                .containsExactly(9.0, 9.0, 6.0);
        assertThat(result.fields().getFirst().components().getFirst().values()).containsExactly(21, 41);
        assertThat(result.chi2()).isEqualTo(5 / 4.0);
    }

    @Test
    void derivedPredictionsFollowFromTheOtherPredictionsAlone() throws IOException {
        RunResult result = run("", run -> {
            Problem problem = run.problem();
            double[] point = {1, -3};
            double[] predictions = Arrays.copyOfRange(solve(run, point), 2, 2 + problem.predictions());
            double[] again = Arrays.copyOf(
                    Arrays.copyOf(predictions, predictions.length - problem.derived()), predictions.length);
            problem.derive(point, again, 0);
            assertThat(problem.derived()).isEqualTo(2);
            assertThat(again).isEqualTo(predictions);
            return Fakes.done()
                    .predictions(Arrays.stream(again)
                            .mapToObj(x -> new Moments(x, 0))
                            .toList())
                    .build();
        });
        assertThat(result.predictions())
                .extracting(one -> one.posterior().mean())
                .containsExactly(-8.0, -11.0, -9.0);
    }

    @Test
    void theAdjointPassesThroughFormulasAndSkipsTheNoise() throws IOException {
        run(UNKNOWN_NOISE, run -> {
            double[] point = {1, -3, 2};
            Linearisation linear = run.evaluator().linearise(point);
            for (int output = 0; output < linear.outputs().length; output++) {
                double[] weights = new double[output + 1];
                weights[output] = 1;
                for (int j = 0; j < point.length; j++) {
                    double[] moved = point.clone();
                    moved[j] += 1e-7;
                    assertThat(linear.adjoint(weights)[j])
                            .isCloseTo((solve(run, moved)[output] - linear.outputs()[output]) / 1e-7, within(1e-5));
                }
            }
            return Fakes.done().build();
        });
    }

    @Test
    void formulasOfPredictionsAndAnUnknownNoiseLeaveTheFingerprint() throws IOException {
        List<Map<String, String>> found = new ArrayList<>();
        String rows = "predict.rows=[{name='last', x=4}, {name='rise', formula='%s'}, {formula='2 * first'}]";
        for (String overrides :
                List.of("", UNKNOWN_NOISE, rows.formatted("last - first"), rows.formatted("last + first"))) {
            run(overrides, run -> {
                found.add(run.problem().fingerprint());
                return Fakes.done().build();
            });
        }
        assertThat(found.subList(1, 3)).containsOnly(found.get(0));
        assertThat(found.get(3)).as("a datum reads rise").isNotEqualTo(found.get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        solve.at=[1, 2]    | 3
        solve.at=[1, 2, 4] | 4
        solve.at={ s = 8 } | 8
        """)
    void aSolveTakesTheNoiseLevelFromItsPointOrItsPriorsMedian(String at, double level) throws IOException {
        SolveResult result = Fakes.ENGINE.solve(study(UNKNOWN_NOISE + "; " + at));
        assertThat(result.chi2()).isCloseTo(5 / (level * level), within(1e-14));
        assertThat(result.logLikelihood())
                .isCloseTo(-result.chi2() / 2 - Math.log(2 * Math.PI * level * level), within(1e-14));
    }

    @Test
    void anUnknownLevelScalesACovarianceAndSimulatedNoise() throws IOException {
        String scaled = UNKNOWN_NOISE + "; data.noise-covariance=[[2, 1], [1, 2]]; solve.at={ s = %s }";
        SolveResult result = Fakes.ENGINE.solve(study(scaled.formatted(2)));
        assertThat(result.logLikelihood())
                .isCloseTo(-14 / 3.0 / 4 / 2 - Math.log(2 * Math.PI * 4 * Math.sqrt(3)), within(1e-14));
        SolveResult.Fit small =
                Fakes.ENGINE.simulate(study(scaled.formatted(1))).solve().data().getFirst();
        SolveResult.Fit large =
                Fakes.ENGINE.simulate(study(scaled.formatted(7))).solve().data().getFirst();
        assertThat(large.observed() - 2).isCloseTo(7 * (small.observed() - 2), within(1e-12));
    }

    @Test
    void bandsAndEventsNeedSamples() throws IOException {
        RunResult result = run("predict.events=['last > 0']", _ -> Fakes.done().build());
        assertThat(result.events().getFirst().probability()).isNaN();
        assertThat(result.predictions().getFirst().quantiles()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        predict.rows=[{name='rise', formula='up'}, {name='up', formula='2*rise'}] | rise -> up -> rise
        predict.rows=[{name='rise', formula='rise + 1'}] | rise -> rise
        predict.rows=[{name='first', x=0}] | an earlier row (
        predict.rows=[{name='b', x=0}] | which is a parameter; choose another name
        predict.rows=[{name='half-life', x=0}] | a formula can spell
        predict.rows=[{name='rose', x=0}] | s.toml:6: data.rows.formula
        predict.rows=[{name='rise', formula='a', x=0}] | stands beside a formula
        predict.rows=[{name='rise', x=0, sigma=0}] | must be positive
        predict.events=['last'] | must be a condition
        predict.events=['lsat > 1'] | last
        results.quantiles=[95] | between 0 and 1
        data.noise=s | has no prior; add [prior.s]
        data.noise=b | is a parameter of the model
        data.noise=s; prior.s={ lower = 0 } | zero or less
        data.noise=s; prior.s={ upper = 3 } | zero or less
        data.noise=s; prior.s.lower=0.5; data.rows=[{x=0, value=1}, {x=1, value=1, sigma=2}] | some rows only
        data.noise=s; prior.s.lower=0.5; predict.rows=[{name='rise', formula='s'}] | depends on the noise level
        """)
    void mistakesAreNamed(String overrides, String words) {
        assertThatThrownBy(() -> run(overrides, _ -> Fakes.done().build()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }
}
