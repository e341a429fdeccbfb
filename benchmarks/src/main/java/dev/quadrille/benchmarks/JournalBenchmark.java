package dev.quadrille.benchmarks;

import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.launcher.Container;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * What the journal costs a run of ten seconds, the shortest that the bound of 3% covers. Each run has a new JVM and Felix,
 * so loading SQLite counts. The arguments are the number of pairs of runs, and which studies, counted from 0.
 */
public final class JournalBenchmark {
    private static final String CHILD = "child";

    /** The elliptic model's cells, which set the time of a solve. */
    private static final List<Integer> CELLS = List.of(2048, 16_384, 131_072, 1_000_000);

    /** Follows the CPU time of the thread that loads SQLite and writes. Unlike the other costs, a busy machine hardly moves it. */
    private static final class Clerk implements RunMonitor {
        private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        private long nanos;

        @Override
        public void progress(Progress progress) {
            for (ThreadInfo thread : threads.getThreadInfo(threads.getAllThreadIds())) {
                if (thread != null && thread.getThreadName().equals("quadrille-journal")) {
                    nanos = Math.max(nanos, threads.getThreadCpuTime(thread.getThreadId()));
                }
            }
        }
    }

    private JournalBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments.length > 0 && arguments[0].equals(CHILD)) {
            child(arguments[1], Boolean.parseBoolean(arguments[2]));
            return;
        }
        Peer.run(List.of("./quadrille", "list"));
        int pairs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 3;
        System.out.println("    cells  us a solve  journal MB  its thread, ms  cost in time  cost in CPU time");
        for (int cells : arguments.length > 1 ? List.of(CELLS.get(Integer.parseInt(arguments[1]))) : CELLS) {
            double[][] best = {{1e99, 1e99, 0, 1e99}, {1e99, 1e99, 0, 1e99}};
            for (int run = 0; run < 2 * pairs; run++) {
                double[] measured = measure(cells, run % 2 == 1);
                double[] least = best[run % 2];
                Arrays.setAll(least, i -> i == 2 ? measured[i] : Math.min(least[i], measured[i]));
            }
            System.out.printf(
                    "%,9d  %10.1f  %10.1f  %14.0f  %11.1f%%  %15.1f%%%n",
                    cells,
                    best[0][1] * 1e6,
                    best[1][2] / 1e6,
                    best[1][3] / 1e6,
                    100 * (best[1][0] / best[0][0] - 1),
                    100 * (best[1][1] / best[0][1] - 1));
        }
    }

    /** Seconds and CPU seconds for each solve, the journal's bytes, and the CPU nanoseconds of its thread. */
    private static double[] measure(int cells, boolean journalled) throws IOException, InterruptedException {
        return Peer.numbers(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@launcher/jvm.options",
                "-XX:+UseParallelGC",
                "-cp",
                System.getProperty("java.class.path"),
                JournalBenchmark.class.getName(),
                CHILD,
                String.valueOf(cells),
                String.valueOf(journalled)));
    }

    private static void child(String cells, boolean journalled) throws IOException {
        try (Container felix = new Container(Path.of("distribution/target/bundles"))) {
            felix.start(List.of());
            StudyRunner runner = felix.runner();
            Study study = runner.read(
                    Path.of("benchmarks/studies/lognormal.toml"),
                    List.of(
                            "model.cells=" + cells,
                            "model.coefficient.terms=16",
                            "predict.fields=[]",
                            "estimator={type='qmc', proposal='prior', tolerance=1e-30, max-solves=1e9, max-time=10}"));
            try (ResultFolder folder = runner.claimFolder(Path.of("benchmarks/target/journal"), true)) {
                Clerk clerk = new Clerk();
                RunOptions options = RunOptions.of(Runtime.getRuntime().availableProcessors())
                        .watchedBy(clerk);
                long start = System.nanoTime();
                double before = cpuSeconds();
                double solves = (double) runner.run(study, journalled ? options.journalledIn(folder) : options)
                        .forwardSolves();
                System.out.println((System.nanoTime() - start) / 1e9 / solves + " " + (cpuSeconds() - before) / solves
                        + " " + folder.path().resolve("journal.sqlite").toFile().length() + " " + clerk.nanos);
            }
        }
    }

    private static double cpuSeconds() {
        return (double) ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElseThrow()
                        .toNanos()
                / 1e9;
    }
}
