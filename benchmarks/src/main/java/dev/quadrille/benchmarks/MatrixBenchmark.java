package dev.quadrille.benchmarks;

import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.StudyRunner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Every model with every estimator that suits it, through the command line, one shell and one Java program. Arguments
 * keep the rows that have all those words, as in {@code elliptic large}.
 */
public final class MatrixBenchmark {
    private static final Path WORK = Path.of("benchmarks/target/matrix");
    private static final List<String> LIMITS = List.of(
            "estimator.tolerance=0.01", "estimator.max-time=" + System.getenv().getOrDefault("CAP", "8"));
    private static final String DONE = "end-of-cell";

    private final StudyRunner runner = StudyRunner.load();
    private final PrintStream toShell;
    private final BufferedReader fromShell;

    private MatrixBenchmark(Process shell) {
        toShell = new PrintStream(shell.getOutputStream(), true, StandardCharsets.UTF_8);
        fromShell = shell.inputReader();
    }

    public static void main(String[] words) throws IOException, InterruptedException {
        Files.createDirectories(WORK);
        Peer.run(List.of("./quadrille", "list"));
        Process shell = quadrille("shell").start();
        try {
            MatrixBenchmark matrix = new MatrixBenchmark(shell);
            matrix.inShell("list");
            System.out.printf(
                    "%-21s%-12s%-16s%8s%8s%8s%10s%7s%n",
                    "model", "size", "estimator", "command", "shell", "API", "solves", "model");
            for (MatrixStudy study : MatrixStudy.all()) {
                List<String> estimators = study.estimators().stream()
                        .filter(one -> List.of(study.model(), study.size(), one).containsAll(List.of(words)))
                        .toList();
                if (!estimators.isEmpty()) {
                    matrix.time(study, estimators);
                }
            }
        } finally {
            shell.destroy();
        }
    }

    private static ProcessBuilder quadrille(String line) {
        return new ProcessBuilder(("./quadrille " + line).split(" ", -1)).redirectErrorStream(true);
    }

    private void time(MatrixStudy study, List<String> estimators) throws IOException, InterruptedException {
        List<Process> servers = study.model().equals("um-bridge") ? List.of(serve(study.size())) : List.of();
        try {
            Path file = write(study, servers.isEmpty() ? "" : "model.url = '" + address(servers.getFirst()) + "'\n");
            for (String estimator : estimators) {
                System.out.printf("%-21s%-12s%-16s", study.model(), study.size(), estimator);
                timeEachWay(file, estimator);
            }
        } finally {
            for (Process server : servers) {
                server.destroy();
                server.waitFor();
            }
        }
    }

    private Process serve(String size) throws IOException {
        Path formula = write(
                MatrixStudy.all().stream()
                        .filter(study ->
                                study.model().equals("formula") && study.size().equals(size))
                        .findFirst()
                        .orElseThrow(),
                "");
        return quadrille("serve " + formula + " --port 0").start();
    }

    private static String address(Process server) throws IOException {
        String greeting = String.valueOf(server.inputReader().readLine());
        Matcher address = Pattern.compile("http://[^:]+:\\d+").matcher(greeting);
        if (!address.find()) {
            throw new IOException("the server did not start: " + greeting);
        }
        return address.group();
    }

    /** Writes the study, with simulated data. */
    private Path write(MatrixStudy study, String moreKeys) throws IOException {
        String name = study.model() + "-" + study.size();
        Path file = WORK.resolve(name + ".toml");
        Files.write(WORK.resolve(name + ".csv"), study.probes());
        Files.writeString(file, "data.file = '%s.csv'\n%s".formatted(name, moreKeys + study.text()));
        inShell("simulate %s --out %s --overwrite".formatted(file, WORK.resolve(name)));
        return Files.writeString(file, "data.file = '%s/data.csv'\n%s".formatted(name, moreKeys + study.text()));
    }

    private void timeEachWay(Path file, String estimator) throws IOException, InterruptedException {
        List<String> settings = new ArrayList<>(LIMITS);
        settings.add("estimator.type=" + estimator);
        String line = "run " + file + " --set " + String.join(" --set ", settings);

        long start = System.nanoTime();
        Process command =
                quadrille(line + " --overwrite --out " + WORK.resolve("result")).start();
        String summary = new String(command.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (command.waitFor() != 0 && command.exitValue() != 3) {
            throw new IOException(summary);
        }
        printTime(start, summary);

        start = System.nanoTime();
        printTime(start, inShell(line));

        start = System.nanoTime();
        ModelShare share = new ModelShare();
        share.start();
        RunResult result =
                runner.run(runner.read(file, settings), Runtime.getRuntime().availableProcessors(), RunMonitor.NONE);
        printTime(start, result.message());
        System.out.printf(
                "%,10d%6.0f%%%s%n",
                result.forwardSolves(), 100 * share.finish(), result.converged() ? "" : "  not converged");
    }

    private static void printTime(long start, String summary) {
        System.out.printf("%7.2f%s", (System.nanoTime() - start) / 1e9, summary.contains("max-time") ? "*" : " ");
    }

    private String inShell(String line) throws IOException {
        toShell.println(line + "\necho " + DONE);
        StringBuilder output = new StringBuilder();
        for (String next = fromShell.readLine(); !DONE.equals(next); next = fromShell.readLine()) {
            if (next == null) {
                throw new IOException("the shell has ended: " + output);
            }
            output.append(next).append(' ');
        }
        return output.toString();
    }

    /** Samples how often the thread that made it is in a model's plugin, or waits for other threads' solves. */
    private static final class ModelShare extends Thread {
        private static final Pattern MODEL = Pattern.compile(
                "dev\\.quadrille\\.(forward|parabolic|convection|elliptic|helmholtz|massaction|command|umbridge)\\..*"
                        + "|.*\\.evaluator\\.Workers");

        private final Thread watched = Thread.currentThread();
        private volatile boolean finished;
        private int samples;
        private int inModel;

        @Override
        public void run() {
            do {
                LockSupport.parkNanos(2_000_000);
                samples++;
                if (Arrays.stream(watched.getStackTrace())
                        .anyMatch(frame -> MODEL.matcher(frame.getClassName()).matches())) {
                    inModel++;
                }
            } while (!finished);
        }

        double finish() throws InterruptedException {
            finished = true;
            join();
            return (double) inModel / samples;
        }
    }
}
