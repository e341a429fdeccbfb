package dev.quadrille.engine.journal;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A run's finished solves. They gather in memory, and a thread of the journal's own commits them twice a second once the
 * run is a second old. A solve is found by its point, never by its place in the run, so a run that takes another course
 * gets no wrong one.
 */
public final class Journal implements AutoCloseable {
    public static final String NAME = "journal.sqlite";

    /** The database, and what SQLite may keep beside it. */
    public static final List<String> FILES = List.of(NAME, NAME + "-wal", NAME + "-journal");

    private static final long FIRST_COMMIT_NANOS = 1_000_000_000;
    private static final long COMMIT_NANOS = 500_000_000;

    /** Less solving than this is not worth loading SQLite for. */
    private static final double LEAST_NANOS = 250e6;

    /** Beyond this, solving waits for the disk. */
    private static final int MOST_WAITING_BYTES = 32 << 20;

    /**
     * Digests of what a run's solves depend on.
     *
     * @param ofStudy by the names that a refusal gives them; taken as the run begins, before its files can change
     * @param ofRevision of the model's code; it takes long, so a run without stored solves does without
     */
    public record Identity(Supplier<Map<String, String>> ofStudy, Supplier<String> ofRevision) {}

    private final Identity study;
    private @Nullable String revision;
    private final Optional<Path> folder;
    private final boolean resumes;
    private final CompletableFuture<Map<String, String>> identity = new CompletableFuture<>();
    private final Thread clerk;
    private final long start = System.nanoTime();
    private final LongAdder reused = new LongAdder();
    private final Object disk = new Object();

    private List<Block.Solve> waiting = new ArrayList<>();
    private long waitingBytes;
    private double waitingNanos;

    private volatile double share;
    private volatile boolean begun;
    private volatile boolean closed;
    private volatile @Nullable Database database;
    private volatile @Nullable Shelf shelf;
    private volatile @Nullable RuntimeException failure;

    private Journal(Optional<Path> folder, boolean resumes, Identity study) {
        this.study = study;
        this.folder = folder;
        this.resumes = resumes;
        share = folder.isPresent() ? Allowance.shareAt(0) : 0;
        clerk = new Thread(() -> work(), "quadrille-journal");
        clerk.setDaemon(true);
    }

    /** For a run without a folder: it keeps nothing. */
    public static Journal none() {
        return new Journal(Optional.empty(), false, new Identity(Map::of, () -> ""));
    }

    /**
     * The journal in a folder that the run has claimed.
     *
     * @param resumes whether to go on with the folder's earlier run, or to replace its journal
     * @throws InputException if the earlier run has another identity
     */
    public static Journal in(Path folder, boolean resumes, Identity identity) {
        Journal journal = new Journal(Optional.of(folder), resumes, identity);
        journal.clerk.start();
        try {
            if (resumes && Files.exists(folder.resolve(RunRecord.NAME))) {
                boolean hasSolves = Files.exists(folder.resolve(NAME));
                RunRecord.requireSame(folder, hasSolves ? journal.withRevision() : journal.identity());
                if (hasSolves) {
                    journal.open();
                    journal.rewind();
                }
            }
            return journal;
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e instanceof RuntimeException unchecked ? unchecked : unwritable(folder, (IOException) e);
        }
    }

    /** The solves of one kind, which some numbers tell from all others at the same inputs. */
    public Series series(double[] kind, int inputs, int outputs, int threads) {
        int sharers = Math.min(threads, Runtime.getRuntime().availableProcessors());
        return new Series(this, Key.ZERO.then(kind), inputs, outputs, sharers);
    }

    /** Says that the study has passed its checks. Only now may an earlier run's journal go. */
    public void begin() {
        if (begun) {
            return;
        }
        if (folder.isPresent() && !resumes) {
            try {
                // The log first: beside a new database it would be taken for that one's.
                for (int i = FILES.size() - 1; i >= 0; i--) {
                    Files.deleteIfExists(folder.get().resolve(FILES.get(i)));
                }
            } catch (IOException e) {
                throw unwritable(folder.get().resolve(NAME), e);
            }
        }
        begun = true;
    }

    /** How much of a solve's time may go into storing it now. */
    double share() {
        return share;
    }

    boolean hasSolves() {
        return shelf != null;
    }

    double @Nullable [] find(Key key, boolean search) {
        Shelf open = shelf;
        double[] found = open == null ? null : open.find(key, search);
        if (found != null) {
            reused.increment();
        }
        return found;
    }

    /** How many solves were found here. */
    public long reused() {
        return reused.sum();
    }

    /** Solving threads do no more than this, so that the compiler has little to inline into their loops. */
    void add(Block.Solve solve, double nanos) {
        boolean behind;
        synchronized (this) {
            waiting.add(solve);
            waitingBytes += solve.bytes();
            waitingNanos += nanos;
            behind = waitingBytes > MOST_WAITING_BYTES;
        }
        if (behind) {
            commit();
        }
    }

    private void work() {
        try {
            identity.complete(study.ofStudy.get());
        } catch (RuntimeException | Error e) {
            identity.completeExceptionally(e);
        }
        long next = start + FIRST_COMMIT_NANOS;
        while (!closed) {
            if (System.nanoTime() - next >= 0) {
                next = System.nanoTime() + COMMIT_NANOS;
                share = Allowance.shareAt(System.nanoTime() - start);
                commitIfWorthwhile();
            }
            LockSupport.parkNanos(next - System.nanoTime());
        }
    }

    private Map<String, String> identity() {
        try {
            return identity.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Map<String, String> withRevision() {
        revision = revision != null ? revision : study.ofRevision.get();
        Map<String, String> all = new TreeMap<>(identity());
        all.put("the model's revision", revision);
        return all;
    }

    private void commitIfWorthwhile() {
        boolean worthwhile;
        synchronized (this) {
            worthwhile = database != null || waitingNanos >= LEAST_NANOS;
        }
        if (worthwhile && System.nanoTime() - start >= FIRST_COMMIT_NANOS) {
            commit();
        }
    }

    /** Stores the solves that wait, and makes them known to {@link Series#find}. A failure is kept for {@link #failure}. */
    void commit() {
        synchronized (disk) {
            List<Block.Solve> solves;
            synchronized (this) {
                solves = waiting;
                waiting = new ArrayList<>();
                waitingBytes = 0;
                waitingNanos = 0;
            }
            try {
                if (!solves.isEmpty() && failure == null) {
                    open().append(Block.pack(solves));
                }
            } catch (RuntimeException e) {
                failure = e;
            } catch (LinkageError e) {
                failure = new IllegalStateException("the journal could not be kept: " + e, e);
            }
        }
    }

    /** Makes ready for the run to ask for the solves so far, from the first. */
    public void rewind() {
        commit();
        Optional.ofNullable(shelf).ifPresent(Shelf::loadFirst);
    }

    private Database open() {
        Database open = database;
        if (open == null) {
            Path file = folder.orElseThrow().resolve(NAME);
            if (!Files.exists(file)) {
                writeRecord(withRevision(), true);
            }
            open = Database.open(file, withRevision().toString());
            database = open;
            shelf = new Shelf(open);
        }
        return open;
    }

    private void writeRecord(Map<String, String> digests, boolean durable) {
        try {
            RunRecord.write(folder.orElseThrow(), digests, durable);
        } catch (IOException e) {
            throw unwritable(folder.get().resolve(NAME), e);
        }
    }

    static UncheckedIOException unwritable(Path file, IOException e) {
        return new UncheckedIOException(
                "the journal " + file + " could not be kept (" + e.getMessage()
                        + "); what it holds is safe, so make room or mend the disk, and go on with --resume",
                e);
    }

    /** Why solves can no longer be stored. The run must then stop, or it would lose all that follows. */
    public Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Says that the run has an estimate, and records whose it is. A failure now must not cost the estimate. */
    public void finish() {
        try {
            begin();
            synchronized (disk) {
                if (folder.isPresent() && database == null) {
                    writeRecord(identity(), false);
                }
            }
        } catch (UncheckedIOException | InputException e) {
            warn(e);
        }
    }

    @Override
    public void close() {
        boolean reported = failure != null;
        closed = true;
        LockSupport.unpark(clerk);
        Threads.join(List.of(clerk));
        boolean interrupted = Thread.interrupted(); // it would close the files under the last commit
        commitIfWorthwhile();
        failure().filter(_ -> !reported).ifPresent(Journal::warn);
        try {
            Optional.ofNullable(database).ifPresent(Database::close);
        } catch (UncheckedIOException e) {
            warn(e);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static void warn(RuntimeException failure) {
        LoggerFactory.getLogger(Journal.class).warn("{}", failure.getMessage());
    }
}
