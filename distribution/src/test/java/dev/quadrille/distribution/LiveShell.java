package dev.quadrille.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** {@code quadrille shell} in a process of its own, fed one command at a time. */
final class LiveShell implements AutoCloseable {
    private static final String END = "end-of-answer";

    private final Process process;
    private final BufferedReader out;
    private final Writer in;

    /** Works in the folder, whose {@code deploy} it follows. */
    LiveShell(Path folder) throws IOException {
        process = new ProcessBuilder(commandLine(folder))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        out = process.inputReader(UTF_8);
        in = process.outputWriter(UTF_8);
    }

    static List<String> commandLine(Path folder) {
        return List.of(
                tool("java"),
                "-XX:TieredStopAtLevel=1",
                "@" + Path.of("../launcher/jvm.options").toAbsolutePath(),
                "-Duser.home=" + folder,
                "-Dquadrille.home=" + Path.of("..").toAbsolutePath().normalize(),
                "-Dquadrille.deploy=" + folder.resolve("deploy"),
                "-Dquadrille.bundles=" + Outcome.BUNDLES.toAbsolutePath(),
                "-jar",
                Path.of("../launcher/target/launcher.jar").toAbsolutePath().toString(),
                "shell");
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** All that is printed until the command has ended, which it must do without failing. */
    String ask(String command) throws IOException {
        in.write(command + "\necho " + END + "\n");
        in.flush();
        StringBuilder answer = new StringBuilder();
        for (String line = out.readLine(); !END.equals(line); line = out.readLine()) {
            assertThat(line).as("the shell has ended after %s", answer).isNotNull();
            answer.append(line).append('\n');
        }
        return answer.toString().strip();
    }

    /** The number on the last line of the answer. */
    double number(String expression) throws IOException {
        String answer = ask("echo (" + expression + ")");
        return Double.parseDouble(answer.substring(answer.lastIndexOf('\n') + 1));
    }

    String jcmd(String command) throws IOException {
        Process jcmd = new ProcessBuilder(tool("jcmd"), Long.toString(process.pid()), command).start();
        return new String(jcmd.getInputStream().readAllBytes(), UTF_8);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
