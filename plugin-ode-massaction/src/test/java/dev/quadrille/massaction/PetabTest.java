package dev.quadrille.massaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Formula;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Variations on the example, in which active' = (basal + kon * ligand) * (2 - active) - koff * active. */
class PetabTest {
    @TempDir
    Path folder;

    private final Map<String, Object> model = new HashMap<>();

    @BeforeEach
    void copyTheExample() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../examples/receptor"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName()));
            }
        }
        model.put("petab", folder.resolve("problem.yaml").toString());
    }

    private void edit(String file, String pattern, String replacement) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertThat(text).containsPattern(pattern);
        Files.writeString(folder.resolve(file), text.replaceAll(pattern, replacement.replace("~", "\t")));
    }

    private Value implied(String table) {
        return new MassAction().impliedTables(Settings.of(model)).get(table);
    }

    private List<Map<String, Value>> rows() {
        return implied("data").table().get("rows").list().stream()
                .map(Value::table)
                .toList();
    }

    private static double active(double time, double ligand, double start) {
        double on = 0.05 + 0.7 * ligand;
        double end = 2 * on / (on + 0.4);
        return end + (start - end) * Math.exp(-(on + 0.4) * time);
    }

    private static Map<String, ?> probe(String quantity, Map<String, ?> more) {
        Map<String, Object> probe = new HashMap<>(Map.of("t", 1, "condition", "low", "quantity", quantity));
        probe.putAll(more);
        return probe;
    }

    @Test
    void solvesEachMeasurementFromItsSteadyState() {
        double[] exact = IntStream.range(0, 10)
                .mapToDouble(i -> 3 * active(new double[] {0, 0.5, 1, 2, 1e9}[i % 5], i < 5 ? 0.5 : 4, 2 / 9.0))
                .toArray();
        assertThat(Models.solve(model, rows())).containsExactly(exact, within(1e-6));
        assertThat(Models.prepare(model, List.of()).parameters())
                .extracting(Parameter::name)
                .containsExactly("kon", "koff", "gain", "sd");
        assertThat(new MassAction().files(Settings.of(model))).hasSize(5);
    }

    @Test
    void aPredictionIsMadeAsMeasuredUnlessItSaysOtherwise() {
        double settled = active(1, 0.5, 2 / 9.0);
        assertThat(Models.solve(
                        model,
                        List.of(
                                probe("signal", Map.of()),
                                probe("signal", Map.of("observable-parameters", 10)),
                                probe("log(active, 2)", Map.of("preequilibration", "")),
                                probe("noise_of_signal", Map.of()))))
                .containsExactly(
                        new double[] {3 * settled, 10 * settled, Math.log(active(1, 0.5, 0)) / Math.log(2), 0.05},
                        within(1e-6));
        assertThatThrownBy(() -> Models.prepare(model, List.of(Models.at(1, "signal"))))
                .hasMessageContaining("condition is missing; use one of rest, low, high");
    }

    @Test
    void aConditionResetsSomeSpeciesAndNanKeepsOthers() throws IOException {
        Files.writeString(
                folder.resolve("conditions.tsv"),
                "conditionId\tidle\tactive\tligand\nrest\tNaN\tNaN\t0\nlow\tgain\tNaN\t1\nhigh\n");
        assertThat(Models.solve(
                        model,
                        List.of(
                                probe("idle", Map.of("t", 0)),
                                probe("active", Map.of("t", 0)),
                                probe("ligand", Map.of("condition", "high")))))
                .containsExactly(new double[] {3, 2 / 9.0, 1}, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            noiseParameter1_signal                                         | sd
            basal + noiseParameter1_signal * signal                        | (0.05 + (sd * output))
            noiseParameter1_signal * (observableParameter1_signal*active)  | (sd * output)
            noiseParameter1_signal * idle                                  | noise_of_row_1
            """)
    void aNoiseFormulaBecomesSigma(String formula, String sigma) throws IOException {
        edit("observables.tsv", "noiseParameter1_signal", formula);
        List<Map<String, Value>> rows = rows();
        assertThat(rows.getFirst().get("sigma").text()).isEqualTo(sigma);
        if (sigma.startsWith("noise_of")) {
            assertThat(rows.get(10).get("name").text()).isEqualTo(sigma);
            assertThat(Models.solve(model, rows)[10]).isCloseTo(0.05 * 16 / 9, within(1e-8));
        }
    }

    @Test
    void aStudySetsValuesButNoneThatEveryConditionSets() {
        model.put("initial", Map.of("idle", 4));
        assertThat(Models.solve(model, List.of(probe("idle + active", Map.of())))[0])
                .isCloseTo(4, within(1e-8));
        model.put("rates", Map.of("ligand", 2));
        assertThatThrownBy(() -> Models.prepare(model, List.of())).hasMessageContaining("every condition sets ligand");
    }

    @Test
    void aSpreadReachesTheNoiseAndLeavesThePriorToTheStudy() {
        model.put("uncertain", List.of("kon", "sd"));
        model.put("spread", 0.1);
        assertThat(Formula.parse(rows().getFirst().get("sigma").text(), List.of("y2"))
                        .evaluate(1))
                .isCloseTo(0.055, within(1e-15));
        assertThat(implied("prior")).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            log10 | ''                    | ''    | log-uniform        | lower=1 upper=10
            lin   | ''                    | ''    | uniform            | lower=1 upper=10
            log10 | uniform               | 0;5   | uniform            | lower=1 upper=5
            log10 | parameterScaleUniform | 0.5;3 | log-uniform        | lower=sqrt(10) upper=10
            log10 | normal                | 3;2   | truncated-gaussian | mean=3 std=2 lower=1 upper=10
            log10 | parameterScaleNormal  | 3;2   | lognormal          | log-mean=3*log(10) log-std=2*log(10) upper=10
            log   | parameterScaleLaplace | 3;2   | log-laplace        | log-location=3 log-scale=2
            lin   | parameterScaleLaplace | 3;2   | laplace            | location=3 scale=2
            log10 | logNormal             | 3;2   | lognormal          | log-mean=3 log-std=2
            lin   | logLaplace            | 3;2   | log-laplace        | log-location=3 log-scale=2 lower=1
            """)
    void aPriorIsALawOnTheLinearScale(String scale, String type, String numbers, String law, String keys)
            throws IOException {
        edit("parameters.tsv", "gain.*", "gain~" + scale + "~1~10~3~1~" + type + "~" + numbers);
        Map<String, Value> table = implied("prior").table().get("gain").table();
        assertThat(table.get("type").text()).isEqualTo(law);
        for (String key : keys.split(" ", -1)) {
            String[] parts = key.split("=", -1);
            assertThat(table.get(parts[0]).number())
                    .isCloseTo(Formula.parse(parts[1], List.of()).evaluate(), within(1e-14));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            problem.yaml     | version: 1        | version: 2.0.0           | 2 | PEtab version 2 is not supported
            problem.yaml     | model.xml         | http://127.0.0.1:9/m.xml | 5 | no URL is opened
            problem.yaml     | model.xml         | absent.xml               | 5 | a readable file
            problem.yaml     | conditions.tsv    | &a [*a]                  | 6 | passes the limits
            problem.yaml     | condition_files   | mapping_files            | 6 | not a known key
            problem.yaml     | parameter_file:   | ~parameter_file:         | 3 | YAML is malformed
            conditions.tsv   | ligand            | ligant                   | 2 | did you mean ligand?
            conditions.tsv   | ligand            | kon                      | 2 | set by the parameter table too
            conditions.tsv   | 0.5               | dose                     | 3 | unknown name dose
            conditions.tsv   | 0.5               | 4*time                   | 3 | changes in time
            conditions.tsv   | 0.5               | active                   | 3 | changes in time
            conditions.tsv   | high              | low                      | 4 | on line 3
            observables.tsv  | active            | activ                    | 2 | did you mean active?
            observables.tsv  | normal            | student                  | 2 | use one of normal, laplace
            observables.tsv  | Transformation    | Transformaton            | 1 | did you mean observableTransformation?
            observables.tsv  | noiseParameter1   | noiseParameter2          | 2 | without gaps
            measurements.tsv | high              | huge                     | 7 | the condition table does not have
            measurements.tsv | signal            | active                   | 2 | the observable table does not have
            measurements.tsv | gain              | gain;2                   | 2 | has 2 values
            measurements.tsv | gain              | gian                     | 2 | did you mean gain?
            measurements.tsv | inf               | -1                       | 6 | a number from 0, or inf
            measurements.tsv | time              | hour                     | 1 | the column time is missing
            parameters.tsv   | koff              | kof                      | 3 | did you mean koff?
            parameters.tsv   | 3;0.5             | 3                        | 5 | two numbers
            parameters.tsv   | basal             | activation               | 4 | a kinetic law computes
            """)
    void namesTheFileAndLineOfAFault(String file, String old, String fault, int line, String complaint)
            throws IOException {
        edit(file, old, fault);
        assertThatThrownBy(() -> Models.prepare(model, rows()))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(file + ":" + line + ":", complaint);
    }
}
