package dev.quadrille.elliptic;

import dev.quadrille.api.model.SolveException;
import java.util.Arrays;

/**
 * Solves on the interval by running sums of the resistances h / u. Under a load of one sign all their terms have one
 * sign, so no contrast in u costs digits, as it would in elimination.
 *
 * <p>The cells between two joints act exactly as one, with their loads shared out to the joints. Every node that a probe
 * reads is a joint, so outputs take one pass over the cells. Further joints keep all sums short.
 */
final class IntervalSolver implements Solver {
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

    private double leftReaction;
    private double rightReaction;

    /** @param joints ascending nodes, with both ends */
    IntervalSolver(int[] joints, boolean leftFixed, boolean rightFixed) {
        this.joints = joints;
        this.leftFixed = leftFixed;
        this.rightFixed = rightFixed;
        cells = joints[joints.length - 1];
        resistance = new double[cells];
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
    public void solveForProbes(double[] forcing, double[] state) {
        jointLoad[0] = forcing[0];
        for (int segment = 0; segment < segmentResistance.length; segment++) {
            condense(segment, forcing);
        }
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

    /** Each joint takes a load's share in proportion to the resistance between the load and the other joint. */
    private void condense(int segment, double[] load) {
        double[] r = resistance;
        double total = 0;
        double loadSoFar = 0;
        double toLeft = 0;
        double toRight = 0;
        for (int cell = joints[segment], end = joints[segment + 1]; cell < end; cell++) {
            toLeft += r[cell] * loadSoFar;
            total += r[cell];
            loadSoFar += load[cell + 1];
            toRight += load[cell + 1] * total;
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
