package dev.quadrille.engine;

import static dev.quadrille.engine.Fakes.ENGINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Value;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StudyTest {
    private static final String STUDY = """
        [model]
        type = "line"
        [prior]
        type = "uniform"
        lower = -10
        upper = 10
        [data]
        noise = 1
        rows = [
          { x = 0, value = 2 },
          { x = 1, value = 1, sigma = 0.5 },
        ]
        [predict]
        rows = [{ x = 0 }]
        """;

    @TempDir
    Path folder;

    private Study read(String text, String... overrides) throws IOException {
        return ENGINE.read(Files.writeString(folder.resolve("s.toml"), text), List.of(overrides));
    }

    private static RunResult run(Engine engine, Study study) {
        return engine.run(study, 2, RunMonitor.NONE);
    }

    @Test
    void aRunMatchesTheClosedForm() throws IOException {
        RunResult result = run(ENGINE, read("\ufeff" + STUDY.replace("\n", "\r\n")));
        // The data's density integrates to 1 over (a, b), so the evidence is the prior's density.
        assertThat(result.logEvidence()).isCloseTo(-Math.log(400), within(1e-9));
        assertThat(result.logZ()).isCloseTo(Math.log(2 * Math.PI * 0.5 / 400), within(1e-9));
        assertThat(result.predictions().getFirst().posterior().mean()).isCloseTo(2, within(1e-9));
        assertThat(result.parameters().getFirst().prior().std()).isCloseTo(10 / Math.sqrt(3), within(1e-4));
        assertThat(result.estimator()).isEqualTo("midpoint");
        assertThat(result.forwardSolves()).isEqualTo(10_000);
    }

    @Test
    void aSolveIsAtTheNominalOrTheGivenPoint() throws IOException {
        SolveResult nominal = ENGINE.solve(read(STUDY));
        assertThat(nominal.chi2()).isEqualTo(1 + 16);
        assertThat(nominal.logLikelihood()).isCloseTo(-8.5 - Math.log(2 * Math.PI * 0.5), within(1e-14));
        assertThat(ENGINE.solve(read(STUDY, "solve.at=[2, -1]")).chi2()).isZero();
        assertThat(ENGINE.solve(read(STUDY, "solve.at.b=0")).chi2()).isEqualTo(1);
    }

    @Test
    void aFileGivesWhatRowsGive() throws IOException {
        Files.writeString(folder.resolve("d.csv"), "X;Value;sigma;notes\n0;2;;first\n1;1;0,5;\n");
        Study study = read("model.type = 'line'\ndata.noise = 1", "data.file=d.csv");
        assertThat(ENGINE.solve(study).chi2()).isEqualTo(17);
        Files.writeString(folder.resolve("d.csv"), "x,value,sigam\n0,2,1\n");
        assertThatThrownBy(() -> ENGINE.solve(study)).hasMessageContainingAll("d.csv:1", "did you mean sigma?");
    }

    @Test
    void aGridFollowsTheRowsWithItsLastAxisFastest() throws IOException {
        SolveResult result =
                ENGINE.solve(read(STUDY + "grid = { x = { from = 0, to = 1, count = 3 }, label = ['p', 'q'] }"));
        Field field = result.fields().getFirst();
        assertThat(result.predictions()).hasSize(1);
        assertThat(field.components().getFirst().values()).containsExactly(1, 1, 2, 2, 3, 3);
        assertThat(field.shape().coordinates(3)).extracting(Value::content).containsExactly(0.5, "q");
    }

    @Test
    void aParametersTableOverridesTheCommonOne() throws IOException {
        List<List<Interval>> supports = new ArrayList<>();
        Engine engine = new Engine(List.of(new Fakes.Uniform(), Fakes.MIDPOINT, new Fakes.Model("line", setup -> {
            supports.add(setup.supportOf(Fakes.A_AND_B));
            return Fakes.LINE.prepare(setup);
        })));
        run(engine, read(STUDY, "prior.b.lower=0"));
        run(engine, read(STUDY, "prior.a.type=uniform"));
        engine.solve(read(STUDY));
        assertThat(supports)
                .containsExactly(
                        List.of(new Interval(-10, 10), new Interval(0, 10)),
                        List.of(new Interval(-1, 1), new Interval(-10, 10)),
                        List.of(new Interval(1, 1), new Interval(2, 2)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        noise = 1       | noise = -1        | s.toml:8: data.noise is -1; it must be positive
        noise = 1       | ``                | s.toml:10: data.rows.sigma is missing, and so is data.noise
        noise = 1       | noise = 1,5       | s.toml:8: this is not valid TOML
        noise = 1       | file = 's.toml'   | s.toml:8: data.file is given as well as rows
        upper = 10      | lower = 10        | Write each key and each [table] once
        [predict]       | [predcit]         | s.toml:13: predcit is not a known key; did you mean predict?
        "line"          | "lime"            | s.toml:2: model.type is "lime", which is not installed; did you mean line?
        "line"          | line              | s.toml:2: this is not valid TOML
        sigma           | sigam             | s.toml:11: data.rows.sigam is not a known key; did you mean sigma?
        value = 2       | value = inf       | s.toml:10: data.rows.value is Infinity; it must be finite
        x = 1,          | x = 'far',        | s.toml:11: data.rows.x is "far"; it must be a number
        [{ x = 0 }]     | [{}]              | s.toml:14: predict.rows.x is missing
        [prior]         | [prior.c]         | s.toml:3: prior.c names no parameter of the model; use one of a, b
        [prior]         | [prior.a]         | has no law for b
        rows = [{ x = 0 }] | grid.x = []    | predict.grid.x is []; it must be one value
        """)
    void badInputNamesItsPlaceAndCure(String good, String bad, String message) {
        assertThatThrownBy(() -> run(ENGINE, read(STUDY.replace(good, bad))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        estimator.tolerence=1   | --set: estimator.tolerence is not a known key; did you mean tolerance?
        data.noise-relative=loud         | --set: data.noise-relative is "loud"; it must be a number
        data.noise.level=1      | --set: data.noise is 1, which has no key level
        data={noise=1}          | has no rows
        tolerance               | is not KEY=VALUE
        a..b=1                  | is not KEY=VALUE
        """)
    void aBadOverrideSaysSo(String override, String message) {
        assertThatThrownBy(() -> run(ENGINE, read(STUDY, override)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void sizeAndNestingAreLimited() {
        assertThatThrownBy(() -> read("a = " + "[".repeat(100_000))).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> read("a" + ".a".repeat(100_000) + " = 1")).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> read("#".repeat(9 << 20))).hasMessageContaining("larger than 8 MB");
    }

    @Test
    void theEstimatorIsChosenByNameOrRankAndNeverByChance() throws IOException {
        Study study = read(STUDY);
        Function<List<Plugin>, String> chosen = estimators -> run(
                        new Engine(Stream.concat(Stream.of(Fakes.LINE, new Fakes.Uniform()), estimators.stream())
                                .toList()),
                        study)
                .estimator();
        assertThat(chosen.apply(List.of(idle("low", 1), idle("high", 2)))).isEqualTo("high");
        assertThat(chosen.apply(List.of(idle("auto", 0), idle("high", 2)))).isEqualTo("auto");
        assertThatThrownBy(() -> chosen.apply(List.of(idle("p", 1), idle("q", 1))))
                .hasMessageContaining("name one of p, q");
        assertThatThrownBy(() -> chosen.apply(List.of(idle("p", 0)))).hasMessageContaining("name one of p");
        assertThatThrownBy(() -> chosen.apply(List.of(idle("p", 1), idle("p", 2))))
                .hasMessageContaining("service.ranking");
    }

    private static Plugin idle(String type, int rank) {
        return new Fakes.Estimator(type, rank, _ -> Fakes.done().build());
    }

    @Test
    void aJointLawMixesWithAnotherParametersOwn() {
        JointLaw pair = new RandomWalk();
        List<JointLaw> laws = new ArrayList<>();
        Prior joint = new Prior() {
            @Override
            public String type() {
                return "pair";
            }

            @Override
            public String summary() {
                return "Two dependent parameters.";
            }

            @Override
            public JointLaw law(PriorSetup setup) {
                return pair;
            }
        };
        Engine engine = new Engine(List.of(
                joint,
                new Fakes.Uniform(),
                new Fakes.Model("three", _ -> Simulator.of(Parameter.numbered(3), _ -> new double[0])),
                new Fakes.Estimator("spy", 1, run -> {
                    laws.add(run.problem().prior());
                    return Fakes.done().build();
                })));
        RunResult result = run(
                engine,
                Study.of(Map.of(
                        "model", Map.of("type", "three"),
                        "prior", Map.of("type", "pair", "y2", Map.of("type", "uniform", "lower", 0, "upper", 4)))));
        double[] point = new double[3];
        laws.getFirst().fromStandard(new double[] {1, 0.5, 10}, point);
        assertThat(point).containsExactly(1, 3, 11);
        assertThat(laws.getFirst().logDensity(point)).isEqualTo(-50.5 - Math.log(2 * Math.PI) - Math.log(4));
        assertThat(laws.getFirst().standard(2)).isEqualTo(StandardVariable.NORMAL);
        assertThat(result.logZ()).isZero();
    }

    /** A random walk of two steps. */
    private record RandomWalk() implements JointLaw {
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
            point[1] = standard[0] + standard[1];
        }

        @Override
        public double logDensity(double[] point) {
            return -(point[0] * point[0] + Math.pow(point[1] - point[0], 2)) / 2 - Math.log(2 * Math.PI);
        }

        @Override
        public Interval support(int parameter) {
            return Interval.REAL_LINE;
        }
    }
}
