package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.study.Cluster;
import dev.quadrille.api.study.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;

/** Points that a cluster solves. Each outcome is journalled as it arrives. */
final class ClusterBatch {
    /** Sending a task takes milliseconds, and a longer one would lose more when it is killed. */
    private static final double TASK_NANOS = 250e6;

    /** A larger batch goes in several parts, to bound the memory. */
    private static final int MOST_NUMBERS = 1 << 23;

    private static final int MOST_POINTS = 1 << 16;
    private static final long POLL_MILLIS = 100;

    private record Arrival(int first, List<Outcome> outcomes, long nanos) {}

    private final Cluster cluster;
    private final JournalledModel model;
    private final Answers answers;
    private final IntConsumer checkIn;
    private int finished;

    /** @param checkIn is told how many points are finished, and throws if the run must end */
    ClusterBatch(Cluster cluster, JournalledModel model, Answers answers, IntConsumer checkIn) {
        this.cluster = cluster;
        this.model = model;
        this.answers = answers;
        this.checkIn = checkIn;
    }

    void solve(Points points) {
        int dimension = model.model().dimension();
        int most = Math.max(1, Math.min(MOST_POINTS, MOST_NUMBERS / Math.max(1, dimension)));
        for (int index = 0; index < points.size(); ) {
            List<double[]> unsolved = new ArrayList<>();
            List<Integer> places = new ArrayList<>();
            for (; index < points.size() && unsolved.size() < most; index++) {
                double[] point = new double[dimension];
                points.write(index, point);
                Outcome known = model.recall(point);
                if (known == null) {
                    unsolved.add(point);
                    places.add(index);
                } else {
                    answers.set(index, point, known);
                    finished++;
                }
            }
            if (!unsolved.isEmpty()) {
                send(unsolved.toArray(double[][]::new), places);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void send(double[][] points, List<Integer> places) {
        int lanes = model.model().lanes();
        int chunk = Math.max(1, (int) Math.min(MOST_POINTS, TASK_NANOS / model.nanosPerSolve()) / lanes) * lanes;
        BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
        CompletableFuture<Void> job = cluster.solve(
                model.model().variant(),
                points,
                chunk,
                (first, outcomes, nanos) -> arrivals.add(new Arrival(first, outcomes, nanos)));
        job.whenComplete((_, _) -> arrivals.add(new Arrival(0, List.of(), 0)));
        try {
            while (!job.isDone() || !arrivals.isEmpty()) {
                Arrival arrival = arrivals.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
                if (arrival != null && !arrival.outcomes.isEmpty()) {
                    take(arrival, points, places);
                }
                checkIn.accept(finished);
            }
            job.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the run was cancelled");
        } catch (ExecutionException e) {
            Batch.rethrow(Objects.requireNonNullElse(e.getCause(), e));
        } finally {
            job.cancel(true);
        }
    }

    private void take(Arrival arrival, double[][] points, List<Integer> places) {
        double nanos = model.measure(
                arrival.outcomes.size(),
                arrival.nanos,
                arrival.outcomes.stream().anyMatch(one -> one.failure().isPresent()));
        for (int k = 0; k < arrival.outcomes.size(); k++) {
            double[] point = points[arrival.first + k];
            model.keep(point, arrival.outcomes.get(k), nanos);
            answers.set(places.get(arrival.first + k), point, arrival.outcomes.get(k));
        }
        finished += arrival.outcomes.size();
    }
}
