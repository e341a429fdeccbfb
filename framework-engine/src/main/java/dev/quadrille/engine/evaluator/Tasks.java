package dev.quadrille.engine.evaluator;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** An estimator's own tasks, taken by the threads one at a time. The failure with the lowest number is the one reported. */
final class Tasks<T> implements Workers.Work {
    private final IntFunction<T> task;
    private final AtomicReferenceArray<T> results;
    private final Throwable[] failures;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();

    Tasks(int count, IntFunction<T> task) {
        this.task = task;
        results = new AtomicReferenceArray<>(count);
        failures = new Throwable[count];
    }

    @Override
    public boolean doChunk(List<double[]> buffers) {
        int number = next.getAndUpdate(taken -> Math.min(taken + 1, failures.length));
        if (number == failures.length) {
            return false;
        }
        try {
            results.set(number, task.apply(number));
        } catch (Throwable thrown) {
            failures[number] = thrown;
            abandon();
        }
        finished.incrementAndGet();
        return true;
    }

    private void abandon() {
        finished.addAndGet(failures.length - next.getAndSet(failures.length));
    }

    /** Hands out no more tasks, and waits for those under way. */
    void finish() {
        abandon();
        for (long since = System.nanoTime(); finished.get() < failures.length; ) {
            LockSupport.parkNanos(Math.min(1_000_000, (System.nanoTime() - since) / 8));
        }
    }

    List<T> results() {
        Arrays.stream(failures).filter(Objects::nonNull).findFirst().ifPresent(Batch::rethrow);
        return IntStream.range(0, failures.length).mapToObj(results::get).toList();
    }
}
