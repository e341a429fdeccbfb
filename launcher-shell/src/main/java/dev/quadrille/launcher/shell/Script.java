package dev.quadrille.launcher.shell;

import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Failure;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.study.Deployment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.Consumer;
import org.jline.utils.WriterOutputStream;

/** Runs commands as their lines come, up to the first that fails. */
final class Script {
    private final String source;
    private final Invocation call;

    Script(String source, Invocation call) {
        this.source = source;
        this.call = call;
    }

    @SuppressWarnings("try") // the watch and the relay only have to last
    ExitStatus play(BufferedReader lines, Builtins builtins, Deployment deployment) throws IOException {
        Consumer<String> news = line -> {
            call.err().println(line);
            call.err().flush();
        };
        try (Deployment.Hold watch = deployment.watch(news);
                Session session = new Session(
                        builtins.processor(),
                        InputStream.nullInputStream(),
                        bytes(call.out()),
                        bytes(call.err()),
                        news);
                StopRelay relay = new StopRelay(call, session::interrupt)) {
            // Gogo takes every session's output for a terminal.
            session.gogo().put("GREP_OPTS", "--color=never");
            return play(lines, session);
        }
    }

    private static OutputStream bytes(PrintWriter writer) {
        return new WriterOutputStream(writer, StandardCharsets.UTF_8);
    }

    private ExitStatus play(BufferedReader lines, Session session) throws IOException {
        StringBuilder command = new StringBuilder();
        int number = 0;
        int first = 1;
        for (String line = lines.readLine(); line != null && !call.stopRequested(); line = lines.readLine()) {
            command.append(number++ == 0 ? line.replaceFirst("^\ufeff", "") : line)
                    .append('\n');
            if (!line.endsWith("\\") && Session.isComplete(command)) {
                Optional<ExitStatus> end = step(session, command.toString(), ":" + first);
                if (end.isPresent()) {
                    return end.get();
                }
                command.setLength(0);
                first = number + 1;
            }
        }
        if (call.stopRequested()) {
            return ExitStatus.FAILED;
        }
        String place = ":" + first;
        return step(session, command.toString(), place)
                .or(() -> step(session, "quadrille:wait", ""))
                .orElseGet(session::status);
    }

    /** The script's status, if this command ends it. An assignment prints nothing. */
    private Optional<ExitStatus> step(Session session, String command, String line) {
        Optional<Failure> failure = session.execute(command, !command.matches("(?s)\\s*[\\w.]+\\s*=.*"));
        failure.ifPresent(one -> call.err()
                .println("error: " + source + line + ": "
                        + (one.message().isEmpty() ? "the command failed" : one.message())));
        call.out().flush();
        return failure.map(Failure::status).or(session::takeExit);
    }
}
