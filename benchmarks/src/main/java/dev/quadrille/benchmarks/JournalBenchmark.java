package dev.quadrille.benchmarks;

import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.launcher.Container;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What the journal costs runs of ten seconds or more that keep every core busy. Each has a new JVM and Felix without the
 * ahead-of-time cache, so all of loading SQLite counts. The arguments are the number of pairs of runs, and the first letters
 * of the rows.
 */
public final class JournalBenchmark {
    private static final String CHILD = "child";
    private static final Path FOLDER = Path.of("benchmarks/target/journal");
    private static final int THREADS = 2;

    /** @param doublings of the number of solves, which {@code qmc} keeps to powers of two */
    private record Row(String name, int doublings, List<String> changes) {}

    /** The quickest solves that are stored cost the most: from the start in the short rows, later on in the long ones. */
    private static final List<Row> ROWS = List.of(
            busy(16, 390, 6),
            busy(9, 38_000, 6),
            busy(11, 13_500, 1000),
            busy(19, 100, 6),
            busy(14, 3400, 1000),
            new Row(
                    "elliptic, 65,536 cells",
                    15,
                    List.of("model.cells=65536", "model.coefficient.terms=16", "predict.fields=[]")));

    private JournalBenchmark() {}

    private static Row busy(int doublings, int micros, int outputs) {
        return new Row(
                "busy, %d us, %d outputs".formatted(micros, outputs),
                doublings,
                List.of(
                        "model={type='busy', seconds=" + micros / 1e6 + "}",
                        "data.rows=[" + "{value=0},".repeat(outputs) + "]",
                        "predict.rows=[]"));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0 && arguments[0].equals(CHILD)) {
            child(ROWS.get(Integer.parseInt(arguments[1])), Boolean.parseBoolean(arguments[2]));
            return;
        }
        Peer.run(List.of("./quadrille", "list"));
        LabBundle.pack(BusyModel.class, FOLDER.resolve("bundles"));
        int pairs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 4;
        System.out.printf("%-28s %8s %11s  %s%n", "", "seconds", "journal MB", "cost, and its standard error");
        for (Row row : ROWS) {
            if (arguments.length < 2 || row.name.startsWith(arguments[1])) {
                compare(row, pairs);
            }
        }
    }

    private static void compare(Row row, int pairs) throws IOException, InterruptedException {
        double[] costs = new double[pairs];
        double seconds = 0;
        double bytes = 0;
        for (int pair = 0; pair < pairs; pair++) {
            // Each goes first in turn, so that a steady drift cancels.
            double[] first = measure(row, pair % 2 == 0);
            double[] second = measure(row, pair % 2 != 0);
            double[] with = pair % 2 == 0 ? first : second;
            double[] without = pair % 2 == 0 ? second : first;
            costs[pair] = Math.log(with[0] / without[0]);
            seconds += without[0] / pairs;
            bytes += with[1] / pairs;
        }
        double mean = Arrays.stream(costs).sum() / pairs;
        double squares =
                Arrays.stream(costs).map(cost -> Math.pow(cost - mean, 2)).sum();
        System.out.printf(
                "%-28s %8.1f %11.1f  %.1f%% +- %.1f%n",
                row.name, seconds, bytes / 1e6, 100 * Math.expm1(mean), 100 * Math.sqrt(squares / (pairs - 1) / pairs));
    }

    /** The run's seconds, and the journal's bytes. */
    private static double[] measure(Row row, boolean journalled) throws IOException, InterruptedException {
        return Peer.numbers(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@launcher/jvm.options",
                "-XX:+UseParallelGC",
                "-cp",
                System.getProperty("java.class.path"),
                JournalBenchmark.class.getName(),
                CHILD,
                String.valueOf(ROWS.indexOf(row)),
                String.valueOf(journalled)));
    }

    private static void child(Row row, boolean journalled) throws IOException {
        List<String> changes = new ArrayList<>(row.changes);
        changes.add("estimator={type='qmc', proposal='prior', tolerance=1e-30, max-solves=" + (3 << (row.doublings - 1))
                + "}");
        try (Container felix = new Container(Path.of("distribution/target/bundles"))) {
            felix.start(List.of(FOLDER.resolve("bundles")));
            StudyRunner runner = felix.runner();
            Study study = runner.read(Path.of("benchmarks/studies/lognormal.toml"), changes);
            try (ResultFolder folder = runner.claimFolder(FOLDER.resolve("result"), true)) {
                Path journal = folder.path().resolve("journal.sqlite");
                Files.deleteIfExists(journal);
                RunOptions options = RunOptions.of(THREADS);
                long start = System.nanoTime();
                runner.run(study, journalled ? options.journalledIn(folder) : options);
                System.out.println((System.nanoTime() - start) / 1e9 + " "
                        + journal.toFile().length());
            }
        }
    }
}
