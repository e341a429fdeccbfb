package dev.quadrille.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A command line to run in a folder, which also takes its output. */
final class Program {
    record Outcome(int status, String out, String err) {
        /** The standard output of a program that succeeded. */
        String done() {
            assertThat(status).as("the status of %s", this).isZero();
            return out;
        }
    }

    private final ProcessBuilder process;
    private final Path folder;

    /** @param words a list among them stands for its elements */
    Program(Path folder, Object... words) {
        this.folder = folder;
        process = new ProcessBuilder(Stream.of(words)
                        .flatMap(word -> word instanceof List<?> list ? list.stream() : Stream.of(word))
                        .map(Object::toString)
                        .toList())
                .directory(folder.toFile());
        with("JAVA_HOME", System.getProperty("java.home"));
    }

    Program with(String variable, Object value) {
        process.environment().put(variable, value.toString());
        return this;
    }

    Process start() throws IOException {
        return process.redirectErrorStream(true).start();
    }

    Outcome run() throws IOException, InterruptedException {
        return run("");
    }

    Outcome run(String input) throws IOException, InterruptedException {
        Path in = Files.writeString(Files.createTempFile(folder, "stream", ".in"), input);
        Path out = Files.createTempFile(folder, "stream", ".out");
        Path err = Files.createTempFile(folder, "stream", ".err");
        Process started = process.redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            started.waitFor(Long.getLong("patience", 180), TimeUnit.SECONDS);
        } finally {
            started.descendants().forEach(ProcessHandle::destroyForcibly);
            started.destroyForcibly();
        }
        Outcome outcome = new Outcome(started.waitFor(), Files.readString(out), Files.readString(err));
        for (Path stream : List.of(in, out, err)) {
            Files.delete(stream);
        }
        return outcome;
    }
}
