package dev.quadrille.api.study;

import java.util.Optional;

/**
 * How a run is carried out. None of it changes the result.
 *
 * <pre>{@code
 * try (ResultFolder folder = runner.resumeFolder(path)) {
 *     folder.write(runner.run(study, RunOptions.of(8).journalledIn(folder)));
 * }
 * }</pre>
 */
public final class RunOptions {
    private final int threads;
    private final RunMonitor monitor;
    private final Optional<ResultFolder> folder;
    private final Optional<Cluster> cluster;

    private RunOptions(int threads, RunMonitor monitor, Optional<ResultFolder> folder, Optional<Cluster> cluster) {
        this.threads = threads;
        this.monitor = monitor;
        this.folder = folder;
        this.cluster = cluster;
    }

    public static RunOptions of(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("a run needs at least 1 thread, not " + threads);
        }
        return new RunOptions(threads, RunMonitor.NONE, Optional.empty(), Optional.empty());
    }

    public RunOptions watchedBy(RunMonitor other) {
        return new RunOptions(threads, other, folder, cluster);
    }

    /** Keeps finished solves in a claimed folder. If the folder {@link ResultFolder#resumes}, those there are reused. */
    public RunOptions journalledIn(ResultFolder claimed) {
        return new RunOptions(threads, monitor, Optional.of(claimed), cluster);
    }

    public RunOptions solvedOn(Cluster workers) {
        return new RunOptions(threads, monitor, folder, Optional.of(workers));
    }

    public int threads() {
        return threads;
    }

    public RunMonitor monitor() {
        return monitor;
    }

    public Optional<ResultFolder> folder() {
        return folder;
    }

    public Optional<Cluster> cluster() {
        return cluster;
    }
}
