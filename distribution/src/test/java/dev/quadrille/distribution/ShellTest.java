package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeStudy() throws IOException {
        Files.writeString(
                folder.resolve("my study.toml"), LabJar.STUDY + "model.parameters = 1\nmodel.quantity = 'y1'");
    }

    /** As saved on Windows. The script's own lines begin at 3. */
    private Outcome play(String lines) throws IOException {
        String script = "\ufeffcd '" + folder + "'\nload 'my study.toml'\n" + lines;
        return Outcome.of("shell", Files.writeString(folder.resolve("script"), script.replace("\n", "\r\n")));
    }

    @Test
    void aScriptChangesRunsComparesAndSaves() throws IOException {
        Outcome session = play("""
            first = (run)
            each [2] {
              set "model.quantity=$it*y1"
            }
            run --background --out second
            wait
            run --out second --resume --set estimator.tolerance=1e-7
            compare $first 2
            save $first --out first
            unset model.quantity
            simulate --out twin
            echo std ($first std y1)
            list | grep smolyak
            run --background --set estimator.max-solves=3
            """);
        assertThat(session.status()).as("%s", session).isEqualTo(3);
        assertThat(session.out())
                .containsPattern("y1 +0.5000 +0.4000 +0.7071 +0.4472 +-0.141")
                .contains("std 0.7071", "model.quantity=2*y1", "NOT CONVERGED")
                .doesNotContain("\u001b");
        assertThat(folder.resolve("first/result.json")).content().contains("converged");
        assertThat(folder.resolve("second/result.json")).exists();
        assertThat(folder.resolve("twin/data.csv")).exists();
    }

    @Test
    void theFirstFailureEndsAScriptWithItsStatus() throws IOException {
        play("rnu\necho on").assertFailed(2, "script:3: rnu is not a command");
        play("\nrun --set 'model.quantity=sqrt(y1)'\necho on").assertFailed(1, "script:4: ", "NaN");
    }
}
