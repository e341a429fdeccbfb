package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.launcher.Launcher;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two Felixes: one serves a study's model, and the other uses it as {@code um-bridge}. */
class ServeTest {
    private static final Path COMMAND = Path.of("../examples/command.toml");
    private static final Path CLIENT = Path.of("../examples/pendulum/um-bridge.toml");

    @TempDir
    Path folder;

    private Thread server;

    private URI serve(Path study) throws IOException {
        PipedReader announcements = new PipedReader(1 << 16);
        PrintWriter out = new PrintWriter(new PipedWriter(announcements), true);
        server = new Thread(
                () -> new Launcher(Outcome.BUNDLES, out, out, false).execute("serve", study.toString(), "--port", "0"));
        server.start();
        String line = new BufferedReader(announcements).readLine();
        assertThat(line).contains("http://127.0.0.1:");
        return URI.create(line.replaceAll(".* (http\\S+) .*", "$1"));
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.interrupt();
        server.join();
    }

    @Test
    void aServedModelGivesTheSamePosterior() throws IOException {
        URI url = serve(COMMAND);
        Outcome remote = Outcome.of("run", CLIENT, "--json", "--set", "model.url=" + url, "--out", folder.resolve("a"));
        Outcome local = Outcome.of("run", COMMAND, "--json", "--out", folder.resolve("b"));
        assertThat(remote.status()).as("%s", remote).isZero();
        for (String key : List.of("logZ", "mean", "std", "forwardSolves")) {
            assertThat(remote.number(key)).isEqualTo(local.number(key));
        }
        Outcome resumed = Outcome.of(
                "run",
                CLIENT,
                "--set",
                "model.url=" + url,
                "--set",
                "model.timeout=99",
                "--resume",
                "--out",
                folder.resolve("a"));
        assertThat(resumed.status()).as("%s", resumed).isZero();
        Outcome.of("serve", COMMAND, "--port", url.getPort()).assertFailed(2, "port " + url.getPort(), "--port");
    }
}
