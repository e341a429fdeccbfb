package dev.quadrille.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Failure;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.text.Digits;
import dev.quadrille.api.text.Summary;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A numbered run, solve or simulation. Scripts call its public methods, as in {@code $r mean y1}; those wait for it. */
public final class Job {
    private final int number;
    private final String title;
    private final Study study;
    private final Settings words;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final CountDownLatch stop = new CountDownLatch(1);

    /** What the command line would have printed. */
    private final StringWriter transcript = new StringWriter();

    private volatile @Nullable RunHandle handle;
    private volatile @Nullable Result result;
    private volatile @Nullable Throwable failure;
    private volatile boolean reported;
    private volatile boolean awaited;

    Job(int number, String verb, Study study, Settings words) {
        this.number = number;
        title = verb + " " + study.name();
        this.study = study;
        this.words = words;
    }

    public int number() {
        return number;
    }

    public boolean done() {
        return ended.getCount() == 0;
    }

    /** Everything that was computed. If the work failed, this fails in the same way. */
    public Result result() {
        try {
            ended.await();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("run " + number + " is still going on");
        }
        // Only bad news is left for `wait` to tell.
        if (failure == null && result instanceof RunResult run && run.converged()) {
            reported = true;
        }
        if (result == null) {
            requireSuccess();
        }
        return Objects.requireNonNull(result);
    }

    public boolean converged() {
        return ExitStatus.of(result()) == ExitStatus.DONE;
    }

    public double logEvidence() {
        return posterior().logEvidence();
    }

    public long solves() {
        return posterior().forwardSolves();
    }

    /** The posterior mean of a parameter, or of a prediction by the label that the summary gives it. */
    public double mean(String name) {
        return moments(name).mean();
    }

    public double std(String name) {
        return moments(name).std();
    }

    private Moments moments(String name) {
        Map<String, Moments> all = moments();
        Moments found = all.get(name);
        if (found == null) {
            throw new InputException("run " + number + " has no parameter or prediction " + name + "; "
                    + Spelling.cure(name, all.keySet()));
        }
        return found;
    }

    Map<String, Moments> moments() {
        Map<String, Moments> byName = new LinkedHashMap<>();
        posterior().parameters().forEach(one -> byName.put(one.name(), one.posterior()));
        posterior().predictions().forEach(one -> byName.putIfAbsent(Summary.label(one.probe()), one.posterior()));
        return byName;
    }

    RunResult posterior() {
        if (result() instanceof RunResult run) {
            return run;
        }
        throw new InputException(number + " is `" + title + "`, which has no posterior; name a run");
    }

    /** The changes to the study's file. */
    List<String> changes() {
        return words.get(Command.SET);
    }

    Study study() {
        return study;
    }

    boolean printsJson() {
        return words.get(Command.JSON);
    }

    boolean hasPosterior() {
        return done() && result instanceof RunResult;
    }

    /** Whether a command is waiting for the end, and will tell of it. */
    boolean awaited() {
        return awaited;
    }

    void awaited(boolean now) {
        awaited = now;
    }

    /** The caller's invocation, but writing to the transcript and stopped by {@link #requestStop}. */
    Invocation detached(Invocation call) {
        PrintWriter out = new PrintWriter(transcript);
        return new Invocation(call.settings(), call.runner(), out, call.err(), false, stop);
    }

    void follow(RunHandle run) {
        handle = run;
    }

    Optional<RunMonitor.Progress> progress() {
        return Optional.ofNullable(handle).flatMap(RunHandle::progress);
    }

    void requestStop() {
        stop.countDown();
    }

    void cancel() {
        requestStop();
        Optional.ofNullable(handle).ifPresent(RunHandle::cancel);
    }

    void computed(Result outcome) {
        result = outcome;
    }

    /** A result may come with a failure, if it could not be written. */
    void end(@Nullable Throwable thrown) {
        failure = thrown;
        handle = null;
        ended.countDown();
    }

    boolean awaitEnd(long millis) throws InterruptedException {
        return ended.await(millis, TimeUnit.MILLISECONDS);
    }

    boolean reported() {
        return reported;
    }

    /** The transcript, which counts as reported from now on. */
    String report() {
        reported = true;
        return transcript.toString();
    }

    void requireSuccess() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof IOException problem) {
            throw new UncheckedIOException(problem.getMessage(), problem);
        }
        if (failure != null) {
            throw failure instanceof RuntimeException known ? known : new IllegalStateException(failure);
        }
    }

    @Override
    public String toString() {
        return "[" + number + "] " + title + ": " + state();
    }

    private String state() {
        if (!done()) {
            return progress()
                    .map(now -> "running, " + Digits.count(now.solves()) + " solves"
                            + (Double.isFinite(now.errorEstimate())
                                    ? ", error " + Digits.significant(now.errorEstimate(), 2) + " of "
                                            + Digits.brief(now.goal().tolerance())
                                    : ""))
                    .orElse("running");
        }
        if (failure != null) {
            return failure instanceof CancellationException
                    ? "cancelled"
                    : "failed: " + Failure.of(failure).message();
        }
        return result instanceof RunResult run
                ? (run.converged() ? "converged, " : "NOT CONVERGED, ") + Digits.count(run.forwardSolves()) + " solves"
                : "done";
    }
}
