package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Types into the shell in tmux, and reads its screen. */
@EnabledIfSystemProperty(named = "live", matches = "true")
class TerminalTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    private String tmux(String... words) throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", folder + "/tmux"));
        line.addAll(List.of(words));
        Process tmux = new ProcessBuilder(line).redirectErrorStream(true).start();
        String answer = new String(tmux.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(tmux.waitFor()).as(answer).isZero();
        return answer;
    }

    private void open(String name) throws IOException, InterruptedException {
        List<String> line =
                new ArrayList<>(List.of("new", "-d", "-s", name, "-x", "150", "-y", "100", "-c", folder.toString()));
        line.addAll(List.of("sh", "-c", "\"$@\"; echo status $?; stty -a | grep -o '^isig icanon'; read end", "sh"));
        line.addAll(LiveShell.commandLine(folder));
        tmux(line.toArray(String[]::new));
        await("quadrille>");
    }

    /** Presses keys, and waits until the screen ends as the pattern says. */
    private void press(String keys, String ending) throws IOException, InterruptedException {
        tmux(Stream.concat(Stream.of("send-keys"), Stream.of(keys.split("\\|", -1)))
                .toArray(String[]::new));
        await(ending);
    }

    private void await(String ending) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        String pattern = "(?s).*" + ending;
        String screen = "";
        while (!screen.matches(pattern) && System.nanoTime() < deadline) {
            Thread.sleep(100);
            screen = tmux("capture-pane", "-p").strip();
        }
        assertThat(screen).matches(pattern).doesNotContain("Exception", "This is a fault");
    }

    @AfterEach
    void closeTmux() throws IOException, InterruptedException {
        tmux("kill-server");
    }

    @Test
    void aSessionAtTheKeyboard() throws IOException, InterruptedException {
        Files.writeString(Files.createDirectory(folder.resolve("my studies")).resolve("lab study.toml"), LabJar.STUDY);
        Path deploy = Files.createDirectory(folder.resolve("deploy"));
        open("first");
        press("help|Enter", "compare +Show two posteriors.*quadrille>");
        press("loa|Tab|my|Tab|lab|Tab", "load my\\\\ studies/lab\\\\ study.toml");
        press("Enter|describe parab|Tab", "describe parabolic");
        press("C-c", "quadrille>");
        press("set esti|Tab|rul|Tab|gauss-h|Tab", "set estimator.rule=gauss-hermite");
        press("Enter|rnu|Enter", "error: rnu is not a command; did you mean run\\?\nquadrille>");
        press("history --help|Enter", "Usage: history.*quadrille>");
        press("echo )|Enter", "error: unexpected token.*quadrille>");

        press("half a line", "half a line");
        Files.write(deploy.resolve("lab.jar"), LabJar.model(1, 2, ""));
        await("Added lab.jar.\nquadrille> half a line");
        press("C-u|run|Enter", "y1 +0.400000.*\\[1] run lab study: converged, \\d+ solves\nquadrille>");

        press("set model.gate=gate|Enter|run --backg|Tab|Enter", "\\[2] run lab study: running[^\n]*\nquadrille>");
        press("run|Enter", "quadrille> run");
        Thread.sleep(2000);
        press("C-c", "\\^C.*");
        press("C-c", "error: [a-z ]+ was interrupted\nquadrille>");
        press("C-d", "A run is still going on.*quadrille>");
        Files.createFile(folder.resolve("gate"));
        await("\\[2] run lab study: converged, \\d+ solves\nquadrille>");
        press("sleep 100|Enter", "sleep 100");
        Thread.sleep(1000);
        press("C-c", "interrupted\nquadrille>");
        press("compare 1 2|Enter", "y1 +0.4000 +0.4000.*quadrille>");
        press("C-d", "status 0\nisig icanon");

        open("second");
        press("Up", "quadrille> compare 1 2");
        press("C-u|exit 3|Enter", "status 3\nisig icanon");
    }
}
