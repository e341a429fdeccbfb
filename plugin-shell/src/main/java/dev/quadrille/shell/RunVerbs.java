package dev.quadrille.shell;

import dev.quadrille.api.Setting;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.ProgressBar;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.Deployment;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starting, following and cancelling work on a study. */
final class RunVerbs {
    private static final long POLL_MILLIS = 100;
    private static final Setting<Optional<Path>> OUT = Command.path(
                    StudyCommand.OUT.key(),
                    "Write a result folder, and keep a run's journal there. Else `save` can write one later.",
                    "DIR")
            .optional();
    private static final Setting<Boolean> BACKGROUND = Setting.flag(
                    "background", "Return at once; `runs` shows the progress.")
            .orElse(false);
    private static final Setting<Optional<Integer>> AWAITED = Workspace.number("run", "all in the background");
    private static final Setting<Optional<Integer>> CANCELLED = Workspace.number("run", "all that are going on");

    private final Supplier<Deployment.Hold> holds;

    /** @param holds keep the plugins' code until a result is written, which is after the engine has let go of it */
    RunVerbs(Supplier<Deployment.Hold> holds) {
        this.holds = holds;
    }

    List<Verb> all() {
        List<Setting<?>> study = List.of(Workspace.STUDY);
        List<Setting<?>> once = List.of(Command.SET, OUT, StudyCommand.OVERWRITE, Command.JSON);
        List<Setting<?>> run = Stream.concat(
                        once.stream(), Stream.of(StudyCommand.RESUME, StudyCommand.THREADS, BACKGROUND))
                .toList();
        return List.of(
                Verb.giving("run", "Estimate the posterior.", study, run, this::run),
                Verb.giving(
                        "solve", "Solve the model once.", study, once, call -> once(call, "solve", StudyRunner::solve)),
                Verb.giving(
                        "simulate",
                        "Make synthetic data for the study's probes.",
                        study,
                        once,
                        call -> once(call, "simulate", StudyRunner::simulate)),
                Verb.doing(
                        "runs",
                        "List this session's runs, with their progress.",
                        List.of(),
                        List.of(),
                        call -> call.workspace().jobs().forEach(call.out()::println)),
                Verb.giving(
                        "wait",
                        "Wait for a run in the background, and show its result.",
                        List.of(AWAITED),
                        List.of(),
                        RunVerbs::await),
                Verb.doing(
                        "cancel", "Cancel a run in the background.", List.of(CANCELLED), List.of(), RunVerbs::cancel));
    }

    /** A job, from the claim on its folder to the writing of its result. */
    private final class Work {
        final Study study;
        final @Nullable ResultFolder folder;
        final Job job;
        final Invocation detached;
        private final Deployment.Hold hold;

        Work(Call call, String verb) {
            Invocation asked = call.onStudy();
            study = asked.study();
            folder = asked.get(OUT).isPresent() || asked.get(StudyCommand.RESUME)
                    ? StudyCommand.claim(asked, study)
                    : null;
            hold = holds.get();
            job = call.workspace().add(number -> new Job(number, verb, study, asked.settings()));
            detached = job.detached(asked);
        }

        void finish(Callable<Result> outcome) {
            Throwable failure = null;
            try (hold;
                    ResultFolder claimed = folder) {
                Result result = outcome.call();
                job.computed(result);
                if (claimed == null) {
                    StudyCommand.print(detached, result);
                } else {
                    StudyCommand.deliver(detached, result, claimed);
                }
            } catch (Exception | LinkageError | VirtualMachineError | AssertionError e) {
                failure = e instanceof ExecutionException ? e.getCause() : e;
            } finally {
                job.end(failure);
            }
        }
    }

    private @Nullable Object once(Call call, String verb, BiFunction<StudyRunner, Study, Result> compute) {
        Work work = new Work(call, verb);
        call.interruptAtStop();
        work.finish(() -> compute.apply(call.invocation().runner(), work.study));
        return report(call, work.job);
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private @Nullable Object run(Call call) throws InterruptedException {
        Work work = new Work(call, "run");
        Job job = work.job;
        int threads = call.get(StudyCommand.THREADS).orElse(Runtime.getRuntime().availableProcessors());
        RunOptions options = RunOptions.of(threads).watchedBy(new ProgressBar(work.detached));
        RunHandle handle = call.invocation()
                .runner()
                .start(work.study, work.folder == null ? options : options.journalledIn(work.folder));
        job.follow(handle);
        handle.result().whenComplete((_, _) -> {
            work.finish(handle.result()::get);
            if (call.get(BACKGROUND) && call.invocation().terminal() && !job.awaited()) {
                call.announce(job.toString());
            }
        });
        if (call.get(BACKGROUND)) {
            return job;
        }
        try {
            if (!follow(call, job)) {
                job.requestStop();
                job.awaitEnd(Long.MAX_VALUE);
            }
        } catch (InterruptedException e) {
            job.cancel();
            job.report();
            throw e;
        }
        return report(call, job);
    }

    /** Shows the progress until the job ends, which gives true, or until Ctrl-C. */
    private static boolean follow(Call call, Job job) throws InterruptedException {
        job.awaited(true);
        try (ProgressBar bar = new ProgressBar(call.invocation())) {
            while (!job.awaitEnd(POLL_MILLIS)) {
                if (call.invocation().stopRequested()) {
                    job.awaited(false);
                    return false;
                }
                job.progress().ifPresent(bar::progress);
            }
            return true;
        }
    }

    /** After JSON there is no answer, since Gogo would print it. */
    private static @Nullable Job report(Call call, Job job) {
        call.out().print(job.report());
        job.requireSuccess();
        call.ended(ExitStatus.of(job.result()));
        return job.printsJson() ? null : job;
    }

    private static @Nullable Object await(Call call) throws InterruptedException {
        List<Job> jobs = call.get(AWAITED).isPresent()
                ? List.of(call.workspace().job(call.get(AWAITED)))
                : call.workspace().jobs().stream()
                        .filter(job -> !job.reported())
                        .toList();
        // All end before any failure is thrown, so that a script's last step loses none of them.
        for (Job job : jobs) {
            if (!follow(call, job)) {
                return null;
            }
        }
        Job last = null;
        for (Job job : jobs) {
            if (last != null) {
                call.out().println(last + "\n");
            }
            last = report(call, job);
        }
        return last;
    }

    private static void cancel(Call call) throws InterruptedException {
        List<Job> jobs = call.get(CANCELLED).isPresent()
                ? List.of(call.workspace().job(call.get(CANCELLED)))
                : call.workspace().running();
        for (Job job : jobs) {
            job.awaited(true);
            job.cancel();
        }
        for (Job job : jobs) {
            if (follow(call, job)) {
                job.report();
                call.out().println(job);
            }
        }
    }
}
