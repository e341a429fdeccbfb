package dev.quadrille.spark;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.study.Solver;
import dev.quadrille.api.study.Study;
import dev.quadrille.launcher.ClusterConnector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/** Makes a Spark job of each batch. Spark schedules its tasks, and repeats those whose executor is lost. */
final class SparkCluster implements ClusterConnector.Connection {
    private final JavaSparkContext spark;
    private final Shipment shipment;

    SparkCluster(JavaSparkContext spark, Shipment shipment) {
        this.spark = spark;
        this.shipment = shipment;
    }

    @Override
    public void ship(Study study, List<Path> files) {
        try {
            spark.addFile(shipment.finish(study, files).toUri().toString());
        } catch (IOException e) {
            throw new UncheckedIOException("the study's files could not be packed for the cluster: " + e, e);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public CompletableFuture<Void> solve(Solver.Variant variant, double[][] points, int chunk, Receiver receiver) {
        if (spark.sc().isStopped()) {
            return CompletableFuture.failedFuture(lost("Spark has stopped"));
        }
        int size = Math.max(1, Math.min(chunk, points.length / spark.defaultParallelism()));
        List<Task> tasks = IntStream.iterate(0, first -> first < points.length, first -> first + size)
                .mapToObj(first -> new Task(
                        variant.level(),
                        variant.withExtras(),
                        Arrays.copyOfRange(points, first, Math.min(points.length, first + size))))
                .toList();
        CompletableFuture<Void> done = new CompletableFuture<>();
        spark.setJobGroup("solves", points.length + " solves", true);
        SimpleFutureAction<BoxedUnit> job = spark.sc()
                .submitJob(
                        spark.parallelize(tasks, tasks.size()).rdd(),
                        new Task.Runner(),
                        CollectionConverters.asScala(IntStream.range(0, tasks.size())
                                        .<Object>mapToObj(Integer::valueOf)
                                        .toList())
                                .toSeq(),
                        (index, reply) -> {
                            if (reply.fatal() == null) {
                                receiver.accept((Integer) index * size, reply.outcomes(), reply.nanos());
                            } else {
                                done.completeExceptionally(new SolveException(reply.fatal()));
                            }
                            return BoxedUnit.UNIT;
                        },
                        () -> BoxedUnit.UNIT);
        job.onComplete(
                end -> end.isSuccess()
                        ? done.complete(null)
                        : done.completeExceptionally(
                                lost(String.valueOf(end.failed().get().getMessage()))),
                ExecutionContext.fromExecutor(Runnable::run));
        done.whenComplete((_, failure) -> {
            if (failure != null && !job.isCompleted()) {
                job.cancel();
            }
        });
        return done;
    }

    /** Spark's messages go on with a stack trace. */
    private static SolveException lost(String message) {
        return new SolveException(
                "the cluster could not go on: " + message.lines().findFirst().orElse("")
                        + "\nThe finished solves are in the journal; once the cause is mended, go on with --resume.");
    }

    @Override
    public void close() throws IOException {
        try (shipment) {
            spark.close();
        }
    }
}
