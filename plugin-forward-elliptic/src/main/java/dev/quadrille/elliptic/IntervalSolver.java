package dev.quadrille.elliptic;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.kernel.WarmUp;
import dev.quadrille.numerics.kernel.WeightedSums;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Solves on the interval by running sums of the resistances h / u. Under a load of one sign all their terms have one
 * sign, so no contrast in u costs digits, as it would in elimination.
 *
 * <p>The cells between two joints act exactly as one, with their loads shared out to the joints. Every node that a probe
 * reads is a joint, so outputs take one pass over the cells. Further joints keep all sums short.
 */
final class IntervalSolver implements Solver {
    private static final int PARTS = WeightedSums.PARTS;

    private final WarmUp<WeightedSums> sums;
    private final double[] parts = new double[3 * PARTS];
    private final int[] joints;
    private final boolean leftFixed;
    private final boolean rightFixed;
    private final int cells;
    private final double[] resistance;
    private final double[] segmentResistance;
    private final double[] jointLoad;
    private final double[] jointValue;

    /** The solution without load that meets the left end's condition. */
    private final double[] rising;

    /** For each cell, its segment's loads to its left, the joint's aside, and to its right. */
    private final double[] loadBefore;

    private final double[] loadAfter;

    /** The forcing whose loads those are. Most studies have only one. */
    private double @Nullable [] accumulated;

    private double leftReaction;
    private double rightReaction;

    /** @param joints ascending nodes, with both ends */
    IntervalSolver(int[] joints, boolean leftFixed, boolean rightFixed, WarmUp<WeightedSums> sums) {
        this.sums = sums;
        this.joints = joints;
        this.leftFixed = leftFixed;
        this.rightFixed = rightFixed;
        cells = joints[joints.length - 1];
        resistance = new double[cells];
        loadBefore = new double[cells];
        loadAfter = new double[cells];
        segmentResistance = new double[joints.length - 1];
        jointLoad = new double[joints.length];
        jointValue = new double[joints.length];
        rising = new double[cells + 1];
    }

    @Override
    public void factor(double[] coefficient) {
        double h = 1.0 / cells;
        double[] r = resistance;
        for (int cell = 0; cell < r.length; cell++) {
            r[cell] = h / coefficient[cell];
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // the same load comes in the same array
    public void solveForProbes(double[] forcing, double[] state) {
        if (forcing != accumulated) {
            accumulate(forcing);
        }
        jointLoad[0] = forcing[0];
        for (int segment = 0; segment < segmentResistance.length; segment++) {
            condense(segment);
        }
        // About a nanosecond a cell.
        sums.worked(cells);
        int last = joints.length - 1;
        jointValue[0] = forcing[cells + 1];
        jointValue[last] = forcing[2 * cells + 1];
        solveChain(segmentResistance, jointLoad, jointValue, 0, last, leftFixed, rightFixed);
        for (int joint = 0; joint <= last; joint++) {
            state[joints[joint]] = jointValue[joint];
        }
        state[cells + 1] = leftFixed ? leftReaction : 0;
        state[2 * cells + 1] = rightFixed ? rightReaction : 0;
    }

    @Override
    public void solve(double[] forcing, double[] state) {
        solveForProbes(forcing, state);
        for (int segment = 0; segment < segmentResistance.length; segment++) {
            solveChain(resistance, forcing, state, joints[segment], joints[segment + 1], true, true);
        }
    }

    @Override
    public double stiffnessAt(int node) {
        return leftFixed && rightFixed ? 1 / Arrays.stream(resistance).sum() : 0;
    }

    private void accumulate(double[] load) {
        for (int segment = 0; segment < segmentResistance.length; segment++) {
            double before = 0;
            double after = 0;
            for (int cell = joints[segment], mirror = joints[segment + 1] - 1;
                    mirror >= joints[segment];
                    cell++, mirror--) {
                loadBefore[cell] = before;
                before += load[cell + 1];
                after += load[mirror + 1];
                loadAfter[mirror] = after;
            }
        }
        accumulated = load;
    }

    /** Each joint takes a load's share in proportion to the resistance between the load and the other joint. */
    private void condense(int segment) {
        int end = joints[segment + 1];
        int rest = end - (end - joints[segment]) % PARTS;
        double total = 0;
        double toLeft = 0;
        double toRight = 0;
        if (rest > joints[segment]) {
            sums.current().sum(resistance, loadBefore, loadAfter, joints[segment], rest, parts);
            for (int part = 0; part < PARTS; part++) {
                total += parts[part];
                toLeft += parts[PARTS + part];
                toRight += parts[2 * PARTS + part];
            }
        }
        for (int cell = rest; cell < end; cell++) {
            total += resistance[cell];
            toLeft += resistance[cell] * loadBefore[cell];
            toRight += resistance[cell] * loadAfter[cell];
        }
        if (!(total > 0 && total < Double.POSITIVE_INFINITY)) {
            throw new SolveException("the coefficient overflows or vanishes; narrow the prior or shrink the modes");
        }
        segmentResistance[segment] = total;
        jointLoad[segment] += toLeft / total;
        jointLoad[segment + 1] = toRight / total;
    }

    /**
     * Applies the Green's function rising(min(i, j)) falling(max(i, j)) / wronskian of a chain of resistances.
     *
     * @param q holds the ends' Dirichlet values, or 0 at a free end, and gets the solution
     */
    private void solveChain(
            double[] r, double[] load, double[] q, int first, int last, boolean firstFixed, boolean lastFixed) {
        double firstValue = q[first];
        double lastValue = q[last];
        double fromLeft = 0;
        for (int i = first; i <= last; i++) {
            rising[i] = !firstFixed ? 1 : i == first ? 0 : rising[i - 1] + r[i - 1];
            fromLeft += load[i] * rising[i];
            q[i] = firstValue + fromLeft;
        }
        double wronskian = lastFixed ? rising[last] : 1;
        double falling = lastFixed ? 0 : 1;
        double fromRight = 0;
        for (int i = last; i >= first; i--) {
            q[i] = falling / wronskian * q[i] + rising[i] / wronskian * (lastValue + fromRight);
            fromRight += load[i] * falling;
            falling += lastFixed && i > first ? r[i - 1] : 0;
        }
        q[first] = firstFixed ? firstValue : q[first];
        double rise = firstFixed && lastFixed ? lastValue - firstValue : 0;
        leftReaction = (fromRight + rise) / wronskian;
        rightReaction = (fromLeft - rise) / wronskian;
    }
}
