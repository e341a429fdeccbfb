package dev.quadrille.engine;

import static dev.quadrille.engine.Fakes.ENGINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The model gives 1, 3 and 5 at its nominal point. */
class NoiseTest {
    private static final String STUDY = """
        model.type = "line"
        prior = { type = "uniform", lower = -10, upper = 10 }
        [data]
        rows = [{ x = 0, value = 2 }, { x = 1, value = 1 }, { x = 2, value = -4 }]
        """;
    /** Its inverse is [[3, -2, 1], [-2, 4, -2], [1, -2, 3]] / 4, and its determinant 4. */
    private static final String COVARIANCE = "noise-covariance = [[2, 1, 0], [1, 2, 1], [0, 1, 2]]";

    @TempDir
    Path folder;

    private Study study(String noise, String... overrides) throws IOException {
        return ENGINE.read(Files.writeString(folder.resolve("s.toml"), STUDY + noise), List.of(overrides));
    }

    private static void assertFit(SolveResult result, double chi2, double determinant) {
        assertThat(result.chi2()).isCloseTo(chi2, within(1e-12 * chi2));
        assertThat(result.logLikelihood())
                .isCloseTo(-(chi2 + Math.log(determinant) + 3 * Math.log(2 * Math.PI)) / 2, within(1e-12 * chi2));
    }

    @Test
    void aMeanIsSubtractedFromTheData() throws IOException {
        assertFit(ENGINE.solve(study("noise = 2\nnoise-mean = 1")), (0 + 9 + 100) / 4.0, 64);
        assertFit(ENGINE.solve(study("noise = 1\nnoise-mean = [0, -2, -8]")), 1 + 0 + 1, 1);
    }

    @Test
    void relativeAndAbsoluteVariancesAdd() throws IOException {
        assertFit(ENGINE.solve(study("noise-relative = 0.5")), 1 + 16 + 81 / 4.0, 1);
        assertFit(ENGINE.solve(study("noise-relative = 0.5\nnoise = 1")), 0.5 + 4 / 1.25 + 81 / 5.0, 12.5);
        String rows = "data.rows=[{x=0, value=0, sigma=3}, {x=1, value=1}, {x=2, value=-4}]";
        assertFit(ENGINE.solve(study("noise-relative = 0.5", rows)), 1 / 9.0 + 16 + 81 / 4.0, 9);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2,1,0\n1,2,1\n0,1,2\n",
                "# from NumPy\n2.0e+00 1.0e+00 0.0e+00\n1.0e+00 2.0e+00 1.0e+00\n0.0e+00 1.0e+00 2.0e+00\n",
                ",0,1,2\n0,2.0,1.0,0.0\n1,1.0,2.0,1.0\n2,0.0,1.0,2.0\n",
                "0,1,2\n2,1,0\n1,2,1\n0,1,2\n",
                "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2,1,0\n\"2\",1,2,1\n\"3\",0,1,2\n",
                "\ufeffCovariance;;;\r\n;a;b;c\r\na;2,0;1,0;0\r\nb;1,0;2,0;1\r\nc;0;1;2\r\n;;;\r\n"
            })
    void aCovarianceIsInlineOrInAFile(String content) throws IOException {
        Files.writeString(folder.resolve("c.csv"), content);
        // The residuals are -1, 2, 9.
        double chi2 = (3 + 16 + 243 + 2 * (4 - 9 - 36)) / 4.0;
        assertFit(ENGINE.solve(study(COVARIANCE)), chi2, 4);
        assertFit(ENGINE.solve(study("noise-covariance = 'c.csv'")), chi2, 4);
    }

    @Test
    void theEvidenceIsTheMarginalDensity() throws IOException {
        // A flat prior leaves the one contrast c = (1, -2, 1) that no line can fit: c'd = -4, with variance 4.
        // det(X' Gamma^-1 X) = 1, so Z = 2 pi exp(-2) / 400.
        RunResult result = ENGINE.run(study(COVARIANCE), 1, RunMonitor.NONE);
        assertThat(result.logEvidence())
                .isCloseTo(-2 - Math.log(400) - Math.log(2 * Math.PI) / 2 - Math.log(2), within(1e-6));
    }

    @Test
    void estimatorsCanWhiten() throws IOException {
        Fakes.Estimator probing = new Fakes.Estimator("probing", 1, run -> {
            GaussianLikelihood likelihood = (GaussianLikelihood) run.problem().likelihood();
            double[] unit = {1, 0, 0, Double.NaN};
            assertThat(likelihood.whitenTransposed(likelihood.whiten(unit)))
                    .containsExactly(new double[] {0.75, -0.5, 0.25}, within(1e-15));
            assertThat(likelihood.residuals(new double[] {2, 0, -5})).containsExactly(likelihood.whiten(unit));
            assertThat(likelihood.misfit(new double[2], new double[] {2, 0, -5}))
                    .isCloseTo(0.375, within(1e-15));
            return Fakes.done().build();
        });
        Engine engine = new Engine(List.of(Fakes.LINE, new Fakes.Uniform(), probing));
        assertThat(engine.run(study(COVARIANCE + "\nnoise-mean = 1"), 1, RunMonitor.NONE)
                        .converged())
                .isTrue();
    }

    @Test
    void simulatedNoiseHasItsMeanAndCovariance() {
        int draws = 2000;
        double[][] covariance = {{4, -1.5}, {-1.5, 1}};
        double[][] sums = new double[2][3];
        for (int seed = 0; seed < draws; seed++) {
            Simulation simulation = ENGINE.simulate(Study.of(Map.of(
                    "model", Map.of("type", "line"),
                    "prior", Map.of("type", "uniform"),
                    "estimator", Map.of("seed", seed),
                    "data",
                            Map.of(
                                    "rows", List.of(Map.of("x", 0), Map.of("x", 1)),
                                    "noise-mean", 3,
                                    "noise-covariance", List.of(List.of(4, -1.5), List.of(-1.5, 1))))));
            double[] noise = simulation.solve().data().stream()
                    .mapToDouble(fit -> fit.observed() - fit.output() - 3)
                    .toArray();
            for (int i = 0; i < 2; i++) {
                sums[i][0] += noise[i] * noise[0] / draws;
                sums[i][1] += noise[i] * noise[1] / draws;
                sums[i][2] += Math.pow(simulation.parameters().get(i).value(), 2) / draws;
            }
        }
        for (int i = 0; i < 2; i++) {
            assertThat(sums[i][0]).isCloseTo(covariance[i][0], within(0.4));
            assertThat(sums[i][1]).isCloseTo(covariance[i][1], within(0.2));
            assertThat(sums[i][2]).isCloseTo(1 / 3.0, within(0.03));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        noise-covariance = [[1, 0], [0, 1]]                     | 3 rows
        noise-covariance = 0.1                                  | 3 rows
        noise-covariance = [[1, 0, 0], [0, 1], [0, 0, 1]]       | 2 numbers in row 2
        noise-covariance = [[1, 0.5, 0], [0, 1, 0], [0, 0, 1]]  | not symmetric
        noise-covariance = [[1, 0, 0], [0, 0, 0], [0, 0, 1]]    | variance must be positive
        noise-covariance = [[1, 2, 0], [2, 1, 0], [0, 0, 1]]    | not positive definite
        noise-covariance = [[1, 3, 0], [3, 9, 0], [0, 0, 1]]    | not positive definite
        noise-covariance = "none.csv"                           | a readable file
        noise-mean = [1, 2]                                     | 3 in all
        noise-relative = -0.1                                   | positive
        """)
    void badNoiseIsRefusedAtItsLine(String noise, String cause) throws IOException {
        Study study = study(noise);
        assertThatThrownBy(() -> ENGINE.solve(study))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("s.toml:5", cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        2,1,0/1,2,1                     | has 2 rows
        2,1,0/1,x,1/0,1,2               | c.csv:2: cell 2
        2,1/1,2                         | c.csv:1: the row has 2 cells
        2,1,0,0/1,2,1,0/0,1,2,0/0,0,0,1 | 4 rows
        2,1,0,0/1,2,1,0/0,1,2,0         | c.csv:1: the row has 4 cells
        """)
    void aBadMatrixFileIsRefused(String lines, String cause) throws IOException {
        Files.writeString(folder.resolve("c.csv"), lines.replace('/', '\n'));
        assertThatThrownBy(() -> ENGINE.solve(study("noise-covariance = 'c.csv'")))
                .hasMessageContaining(cause);
    }

    @Test
    void conflictsAndZeroNoiseAreRefusedWithTheCure() {
        assertThatThrownBy(() -> ENGINE.solve(study(COVARIANCE, "data.noise=1")))
                .hasMessageContainingAll("data.noise", "keep one");
        assertThatThrownBy(() -> ENGINE.solve(study("noise-relative = 0.1", "data.rows=[{x=0, value=0}]")))
                .hasMessageContainingAll("value is 0", "add data.noise");
    }
}
