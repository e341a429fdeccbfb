package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Solves points for the estimator, keeps what it needs of them, and says how many more there is room for. */
final class Solver {
    /** Data outputs are dropped after each slice, so a slice holds about this many outputs. */
    private static final int OUTPUTS_PER_SLICE = 1 << 23;

    private static final double[] NO_PREDICTIONS = {};
    private static final long BYTES_PER_POINT = 250;
    /** A prediction is stored once, and twice more in the surpluses and in the checking polynomial. */
    private static final long BYTES_PER_PREDICTION = 40;

    private static final double USABLE_HEAP = 0.8;

    private final Evaluator evaluator;
    private final int observations;
    private final int slice;
    private final long capacity;
    private long kept;

    Solver(RunContext run) {
        evaluator = run.evaluator();
        observations = run.problem().observations();
        int predictions = run.problem().predictions();
        slice = Math.max(run.goal().batchWidth(), OUTPUTS_PER_SLICE / (16 + observations + predictions));
        long bytes = BYTES_PER_POINT
                + predictions * (run.goal().controls(Goal.Control.PREDICTIONS) ? BYTES_PER_PREDICTION : Double.BYTES);
        capacity = (long) (USABLE_HEAP * (double) Runtime.getRuntime().maxMemory()) / bytes;
    }

    long remaining() {
        return Math.min(evaluator.remaining(), capacity - kept);
    }

    /** Whether the memory ends before the budget does. */
    boolean isShortOfMemory() {
        return capacity - kept < evaluator.remaining();
    }

    long solves() {
        return evaluator.solves();
    }

    List<Sample> solve(int count, PointWriter writer) {
        List<Sample> samples = new ArrayList<>(count);
        for (int first = 0; first < count; first += slice) {
            for (Solution solution : evaluator.solve(new Slice(first, Math.min(slice, count - first), writer))) {
                samples.add(new Sample(solution.misfit(), predictions(solution.outputs())));
            }
        }
        kept += count;
        return samples;
    }

    private double[] predictions(double[] outputs) {
        if (outputs.length == observations) {
            return NO_PREDICTIONS;
        }
        return observations == 0 ? outputs : Arrays.copyOfRange(outputs, observations, outputs.length);
    }

    /** Writes the parameters of a numbered point; called by many threads at once. */
    interface PointWriter {
        void write(int number, double[] point);
    }

    private record Slice(int first, int size, PointWriter writer) implements Points {
        @Override
        public void write(int index, double[] point) {
            writer.write(first + index, point);
        }
    }
}
