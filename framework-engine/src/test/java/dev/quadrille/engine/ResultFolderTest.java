package dev.quadrille.engine;

import static dev.quadrille.engine.Fakes.ENGINE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFolderTest {
    private static final Study PLAIN =
            Study.of(Map.of("model", Map.of("type", "line"), "prior", Map.of("type", "uniform")));
    private static final Study PREDICTING = Study.of(Map.of(
            "model", Map.of("type", "line"),
            "prior", Map.of("type", "uniform", "lower", 2, "upper", 2),
            "predict",
                    Map.of(
                            "rows",
                            List.of(new TreeMap<>(Map.of("label", "=1+1", "x", -1))),
                            "grid",
                            Map.of("x", List.of(0, 0.25)))));

    @TempDir
    Path folder;

    private List<String> write(Study study, boolean overwrite) throws IOException {
        try (ResultFolder claim = ENGINE.claimFolder(folder, overwrite)) {
            return claim.write(ENGINE.run(study, 1, RunMonitor.NONE));
        }
    }

    @Test
    void writesEachTableAndKeepsTextText() throws IOException {
        assertThat(write(PREDICTING, false))
                .containsExactly("parameters.csv", "predictions.csv", "grid.csv", "history.csv", "result.json");
        assertThat(folder.resolve("predictions.csv")).hasContent("label,x,mean,std\n'=1+1,-1,0,0");
        assertThat(folder.resolve("grid.csv")).hasContent("x,mean,std\n0,2,0\n0.25,2.5,0");
        assertThat(folder.resolve("history.csv")).hasContent("solves,error\n10000,");
        assertThat(folder.resolve("result.json"))
                .content()
                .contains("\"status\": \"converged\"", "\"logZ\": 0.0", "\"mean\": null", "\"file\": \"grid.csv\"");
    }

    @Test
    void replacesOnlyItsOwnFilesAndOnlyWhenAsked() throws IOException {
        Path mine = Files.writeString(folder.resolve("history.csv"), "mine");
        assertThatThrownBy(() -> write(PLAIN, false)).hasMessageContainingAll("other files", "--overwrite");
        assertThat(write(PREDICTING, true)).contains("history-2.csv");
        assertThatThrownBy(() -> write(PLAIN, false)).hasMessageContaining("already holds a result");
        write(PLAIN, true);
        assertThat(folder.resolve("grid.csv")).doesNotExist();
        assertThat(mine).hasContent("mine");
        Files.writeString(folder.resolve("grid.csv"), "mine");
        assertThatThrownBy(() -> write(PLAIN, true)).hasMessageContaining("grid.csv is not part of an earlier result");
    }

    @Test
    void aClaimIsExclusiveAndLeavesNothingIfUnused() throws IOException {
        Path results = folder.resolve("a/results");
        try (ResultFolder first = ENGINE.claimNewFolder(results, PLAIN);
                ResultFolder second = ENGINE.claimNewFolder(results, PLAIN)) {
            assertThat(first.path()).isNotEqualTo(second.path());
            assertThatThrownBy(() -> ENGINE.claimFolder(first.path(), true))
                    .hasMessageContaining("in use by another run");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anUnwritablePlaceIsRefusedAtOnce() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> ENGINE.claimFolder(file, true)).isInstanceOf(InputException.class);
        assertThatThrownBy(() -> ENGINE.claimNewFolder(file, PLAIN)).isInstanceOf(InputException.class);
        assertThat(file).exists();
    }
}
