package dev.quadrille.spark;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.study.Outcome;
import dev.quadrille.api.study.Solver;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.collection.Iterator;

/** Some points for an executor to solve. Only arrays and text travel, since Spark cannot load a bundle's classes. */
record Task(int level, boolean withExtras, double[][] points) implements Serializable {
    /**
     * What came of a task.
     *
     * @param failures for each point, the message of a failure that counts as zero likelihood, or else empty
     * @param fatal the message of a failure that ends the run; it is no exception, since Spark would try the task again
     */
    record Reply(
            double[][] outputs,
            String[] failures,
            long nanos,
            @Nullable String fatal) implements Serializable {
        List<Outcome> outcomes() {
            return IntStream.range(0, outputs.length)
                    .mapToObj(k -> failures[k].isEmpty() ? Outcome.of(outputs[k]) : Outcome.failed(failures[k]))
                    .toList();
        }
    }

    /** Solves the one task of a partition. */
    static final class Runner implements Function1<Iterator<Task>, Reply>, Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public Reply apply(Iterator<Task> partition) {
            return partition.next().solve();
        }
    }

    private Reply solve() {
        try {
            Solver solver = ExecutorSolver.get();
            long start = System.nanoTime();
            List<Outcome> outcomes = solver.solve(new Solver.Variant(level, withExtras), points);
            return new Reply(
                    outcomes.stream().map(Outcome::outputs).toArray(double[][]::new),
                    outcomes.stream().map(one -> one.failure().orElse("")).toArray(String[]::new),
                    System.nanoTime() - start,
                    null);
        } catch (SolveException e) {
            if (e.getCause() instanceof UncheckedIOException) {
                throw new IllegalStateException(e.getMessage()); // this machine's trouble, so Spark may try another
            }
            return fatal(String.valueOf(e.getMessage()));
        } catch (InputException e) {
            return fatal("an executor could not prepare the model: " + e.getMessage());
        }
    }

    private static Reply fatal(String message) {
        return new Reply(new double[0][], new String[0], 0, message);
    }
}
