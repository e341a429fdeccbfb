package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.engine.journal.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Widens the batches of an estimator's independent tasks, such as replicates. Each task has a thread. Once all of them
 * wait for solves, their points make one batch, in the tasks' order, so that no timing shows in the result.
 */
public final class Lockstep implements Evaluator {
    private static final int MOST_AT_ONCE = 32;

    private final Evaluator shared;

    /** A permit for each task that has come to wait, or has ended. */
    private final Semaphore halted = new Semaphore(0);

    /** @param plain the points, if they can join the other tasks' */
    private record Request<T>(Supplier<T> alone, @Nullable Points plain, CompletableFuture<Object> answer) {}

    private final class Member extends Thread {
        private final Runnable work;

        /** Its own part of the budget, since it cannot know what the others plan. */
        private long allowance;

        private @Nullable Request<?> request;
        private @Nullable Throwable failure;

        Member(Runnable work, long allowance) {
            super("quadrille-task");
            this.work = work;
            this.allowance = allowance;
            setDaemon(true);
        }

        @Override
        public void run() {
            try {
                work.run();
            } catch (Throwable thrown) {
                failure = thrown;
            } finally {
                halted.release();
            }
        }
    }

    public Lockstep(Evaluator shared) {
        this.shared = shared;
    }

    /** See {@link RunContext#forEachTask}. */
    public <T> List<T> forEachTask(int tasks, IntFunction<T> task) {
        if (tasks < 2 || Thread.currentThread() instanceof Member) {
            return IntStream.range(0, tasks).mapToObj(task).toList();
        }
        List<T> results = new ArrayList<>(Collections.nCopies(tasks, null));
        for (int first = 0; first < tasks; first += MOST_AT_ONCE) {
            int count = Math.min(MOST_AT_ONCE, tasks - first);
            long allowance = shared.remaining() / count;
            complete(IntStream.range(first, first + count)
                    .mapToObj(number -> new Member(() -> results.set(number, task.apply(number)), allowance))
                    .toList());
        }
        return Collections.unmodifiableList(results);
    }

    private void complete(List<Member> members) {
        members.forEach(Thread::start);
        for (int running = members.size(); running > 0; ) {
            halted.acquireUninterruptibly(running);
            List<Request<?>> requests = new ArrayList<>();
            for (Member member : members) {
                Optional.ofNullable(member.request).ifPresent(requests::add);
                member.request = null;
            }
            serve(requests);
            running = requests.size();
        }
        Threads.join(List.copyOf(members));
        members.forEach(member -> Optional.ofNullable(member.failure).ifPresent(Batch::rethrow));
    }

    /** No task goes on before all are served, or it would see counts that are still changing. */
    private void serve(List<Request<?>> requests) {
        try {
            List<Points> parts = requests.stream()
                    .map(Request::plain)
                    .filter(Objects::nonNull)
                    .toList();
            List<Solution> solutions = parts.isEmpty() ? List.of() : shared.solve(joined(parts));
            List<Object> answers = new ArrayList<>();
            int from = 0;
            for (Request<?> request : requests) {
                int size = request.plain == null ? 0 : request.plain.size();
                answers.add(request.plain == null ? request.alone.get() : solutions.subList(from, from + size));
                from += size;
            }
            IntStream.range(0, answers.size())
                    .forEach(i -> requests.get(i).answer.complete(answers.get(i)));
        } catch (RuntimeException | Error e) {
            requests.forEach(request -> request.answer.completeExceptionally(e));
        }
    }

    private static Points joined(List<Points> parts) {
        TreeMap<Integer, Points> byFirst = new TreeMap<>();
        int size = 0;
        for (Points part : parts) {
            byFirst.put(size, part);
            size += part.size();
        }
        IntFunction<Map.Entry<Integer, Points>> partOf = index -> Objects.requireNonNull(byFirst.floorEntry(index));
        return Points.of(
                size,
                (index, standard) -> partOf.apply(index)
                        .getValue()
                        .writeStandard(index - partOf.apply(index).getKey(), standard),
                (index, point) -> partOf.apply(index)
                        .getValue()
                        .write(index - partOf.apply(index).getKey(), point));
    }

    @SuppressWarnings("unchecked") // the answer is what alone would give
    private <T> T ask(int solves, @Nullable Points plain, Supplier<T> alone) {
        if (!(Thread.currentThread() instanceof Member member)) {
            return alone.get();
        }
        Request<T> request = new Request<>(alone, plain, new CompletableFuture<>());
        member.allowance -= solves;
        member.request = request;
        halted.release();
        try {
            return (T) request.answer.join();
        } catch (CompletionException e) {
            Batch.rethrow(Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    @Override
    public List<Solution> solve(Points points) {
        return ask(points.size(), points, () -> shared.solve(points));
    }

    @Override
    public List<Solution> solveWithExtras(Points points) {
        return ask(points.size(), null, () -> shared.solveWithExtras(points));
    }

    @Override
    public List<Solution> solveAtLevel(int level, Points points) {
        return ask(points.size(), null, () -> shared.solveAtLevel(level, points));
    }

    @Override
    public Linearisation linearise(double[] point) {
        Linearisation there = ask(1, null, () -> shared.linearise(point));
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return there.outputs();
            }

            @Override
            public double[] adjoint(double[] weights) {
                return ask(1, null, () -> there.adjoint(weights));
            }
        };
    }

    @Override
    public long remaining() {
        long all = shared.remaining();
        return Thread.currentThread() instanceof Member member ? Math.max(0, Math.min(all, member.allowance)) : all;
    }

    @Override
    public long solves() {
        return shared.solves();
    }

    @Override
    public boolean hasAdjoint() {
        return shared.hasAdjoint();
    }

    @Override
    public List<MeshLevel> levels() {
        return shared.levels();
    }
}
