package dev.quadrille.quadrature.grid;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Solves points for the estimator, keeps what it needs of them, and says how many more there is room for. */
public final class Solver {
    /** Data outputs are dropped after each slice, so a slice holds about this many outputs. */
    private static final int OUTPUTS_PER_SLICE = 1 << 23;

    private static final double[] NONE = {};
    private static final long BYTES_PER_POINT = 250;
    /** A prediction is stored once, and twice more in the surpluses and in the checking polynomial. */
    private static final long BYTES_PER_PREDICTION = 40;

    private static final double USABLE_HEAP = 0.8;

    private static final long MOST_BYTES_OF_EXTRAS = 512L << 20;

    private final Evaluator evaluator;
    private final int firstKept;
    private final int leastWidth;
    private final int slice;
    private final long capacity;
    private final int outputs;
    private final int extraCount;
    private final long bytesPerPoint;
    private final List<double[]> extras = new ArrayList<>();
    private boolean keepsExtras;
    private long kept;

    /** @param firstKept the outputs before this one are dropped from the solutions */
    public Solver(RunContext run, int firstKept) {
        evaluator = run.evaluator();
        this.firstKept = firstKept;
        int observations = run.problem().observations();
        int predictions = run.problem().predictions();
        leastWidth = run.goal().batchWidth();
        slice = Math.max(leastWidth, OUTPUTS_PER_SLICE / (16 + observations + predictions));
        bytesPerPoint = BYTES_PER_POINT
                + (observations - firstKept) * 2L * Double.BYTES
                + predictions * (run.goal().controls(Goal.Control.PREDICTIONS) ? BYTES_PER_PREDICTION : Double.BYTES);
        capacity = (long) (USABLE_HEAP * (double) Runtime.getRuntime().maxMemory()) / bytesPerPoint;
        outputs = observations + predictions;
        extraCount = run.problem().extras();
        keepsExtras = extraCount > 0;
    }

    public long remaining() {
        return Math.min(evaluator.remaining(), capacity - kept);
    }

    /** Whether the memory ends before the budget does. */
    public boolean isShortOfMemory() {
        return capacity - kept < evaluator.remaining();
    }

    public long solves() {
        return evaluator.solves();
    }

    public List<Solution> solve(Points points) {
        return solve(points, false);
    }

    /** Solves the grid's next points, and keeps their extras as long as all of them fit. */
    public List<Solution> solveForGrid(Points points) {
        return solve(points, true);
    }

    void forgoExtras() {
        keepsExtras = false;
        extras.clear();
    }

    /** For each of the grid's points in order; empty if there are none, or they did not fit. */
    public List<double[]> extras() {
        return extras;
    }

    private List<Solution> solve(Points all, boolean onGrid) {
        int count = all.size();
        if (keepsExtras && !hasRoomForExtras(extras.size() + (onGrid ? count : 0L), kept + count)) {
            forgoExtras();
        }
        boolean withExtras = onGrid && keepsExtras;
        int width = withExtras ? Math.max(leastWidth, OUTPUTS_PER_SLICE / (16 + outputs + extraCount)) : slice;
        List<Solution> samples = new ArrayList<>(count);
        for (int first = 0; first < count; first += width) {
            int from = first;
            Points points = Points.of(
                    Math.min(width, count - first),
                    (i, standard) -> all.writeStandard(from + i, standard),
                    (i, point) -> all.write(from + i, point));
            for (Solution solution : withExtras ? evaluator.solveWithExtras(points) : evaluator.solve(points)) {
                samples.add(new Solution(kept(solution.outputs()), solution.misfit()));
                if (withExtras) {
                    extras.add(Arrays.copyOfRange(solution.outputs(), outputs, outputs + extraCount));
                }
            }
        }
        kept += count;
        return samples;
    }

    /** Extras give way to the points themselves, so that they never shorten a run. */
    private boolean hasRoomForExtras(long gridPoints, long points) {
        long allowance = Math.min(MOST_BYTES_OF_EXTRAS, Runtime.getRuntime().maxMemory() / 4);
        return gridPoints * (16 + (long) Double.BYTES * extraCount)
                <= Math.min(allowance, (capacity - points) * bytesPerPoint);
    }

    private double[] kept(double[] all) {
        if (outputs == firstKept) {
            return NONE;
        }
        return firstKept == 0 && all.length == outputs ? all : Arrays.copyOfRange(all, firstKept, outputs);
    }
}
