package dev.quadrille.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.SobolIndices;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an estimator needs to save its work and to know it again. */
class SavedWorkTest {
    private static final String STUDY = """
        model = { type = "line", table = "table.txt" }
        prior.type = "uniform"
        data = { noise = 1, rows = [{ x = 0, value = 2 }] }
        predict.rows = [{ x = 1 }, { x = 2 }]
        """;

    @TempDir
    Path folder;

    private record LineWithFile() implements ForwardModel {
        @Override
        public String type() {
            return "line";
        }

        @Override
        public String summary() {
            return "A model.";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(Setting.file("table", "a file"), Fakes.UPPER);
        }

        @Override
        public List<Setting<?>> probeColumns() {
            return Fakes.LINE.probeColumns();
        }

        @Override
        public Simulator prepare(ModelSetup setup) {
            return Fakes.LINE.prepare(setup);
        }
    }

    private RunResult run(Function<RunContext, Estimate> method, String... overrides) throws IOException {
        Engine engine =
                new Engine(List.of(new LineWithFile(), new Fakes.Uniform(), new Fakes.Estimator("e", 1, method)));
        Study study = engine.read(Files.writeString(folder.resolve("s.toml"), STUDY), List.of(overrides));
        return engine.run(study, 1, RunMonitor.NONE);
    }

    private Map<String, String> fingerprint(String file, String... overrides) throws IOException {
        Files.writeString(folder.resolve("table.txt"), file);
        Map<String, String> parts = new HashMap<>();
        run(
                run -> {
                    parts.putAll(run.problem().fingerprint());
                    return Fakes.done().build();
                },
                overrides);
        return parts;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1 | data.noise=3 |
        1 | data.rows=[{ value = 7, sigma = 2, x = 0.0 }] |
        1 | estimator.tolerance=0.1 |
        2 | data.noise=1 | the model's files
        1 | model.upper=3 | the model's settings
        1 | data.rows=[{ x = 0.5, value = 2 }] | the data's probes
        1 | predict.rows=[{ x = 2 }, { x = 1 }] | the predictions
        1 | prior.b.upper=3 | the prior
        """)
    void aFingerprintChangesInThePartThatDid(String file, String override, String part) throws IOException {
        Map<String, String> changed = fingerprint(file, override);
        changed.entrySet().removeAll(fingerprint("1").entrySet());
        assertThat(changed.keySet()).isEqualTo(part == null ? Set.of() : Set.of(part));
    }

    @Test
    void indicesAndAttachmentsOutliveARetellingAndReachTheFolder() throws IOException {
        Files.writeString(folder.resolve("table.txt"), "");
        Estimate estimate = Fakes.done()
                .sobol(List.of(new SobolIndices(new double[] {0.25, 0.5}, new double[] {0.5, Double.NaN})))
                .attachment("saved.bin", out -> out.write(new byte[] {0, -1}))
                .build();
        RunResult result = run(_ -> estimate.retold(estimate.stop(), "Again.").build());
        try (ResultFolder out = Fakes.ENGINE.claimFolder(folder.resolve("out"), false)) {
            out.write(result);
        }
        assertThat(folder.resolve("out/saved.bin")).hasBinaryContent(new byte[] {0, -1});
        assertThat(folder.resolve("out/sobol.csv")).hasContent("x,parameter,firstOrder,total\n1,a,0.25,0.5\n1,b,0.5,");
    }
}
