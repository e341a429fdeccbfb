package dev.quadrille.parabolic;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A study's probes, as weighted sums of readings. A reading is the state at one step and one inner node; readings are
 * numbered by step, then node.
 */
final class Probes {
    /** A coordinate that lies outside by less than this share of its range is taken as a rounded end. */
    private static final double SLACK = 1e-12;

    /** The steps that have readings, ascending. The first is always 0, the initial state. */
    final int[] steps;
    /** The nodes that have readings, ascending. */
    final int[] nodes;
    /** The readings of {@code steps[k]} are those from {@code firstReading[k]} to before {@code firstReading[k + 1]}. */
    final int[] firstReading;
    /** Each reading's index in {@link #nodes}. */
    final int[] nodeIndex;

    private final int[] firstCorner;
    private final int[] cornerReading;
    private final double[] cornerWeight;

    Probes(Grid grid, List<Settings> probes) {
        int stride = grid.cells();
        firstCorner = new int[probes.size() + 1];
        long[] keys = new long[4 * probes.size()];
        double[] weights = new double[keys.length];
        BitSet stepsRead = new BitSet();
        BitSet nodesRead = new BitSet();
        stepsRead.set(0);
        int corners = 0;
        for (int p = 0; p < probes.size(); p++) {
            double t = position(probes.get(p), ParabolicModel.T, grid.endTime(), grid.steps());
            double x = position(probes.get(p), ParabolicModel.X, 1, grid.cells());
            for (int step = (int) t; step <= Math.ceil(t); step++) {
                for (int node = Math.max(1, (int) x); node <= Math.min(Math.ceil(x), grid.cells() - 1); node++) {
                    stepsRead.set(step);
                    nodesRead.set(node);
                    keys[corners] = (long) step * stride + node;
                    weights[corners++] = hat(t, step) * hat(x, node);
                }
            }
            firstCorner[p + 1] = corners;
        }
        steps = stepsRead.stream().toArray();
        nodes = nodesRead.stream().toArray();
        long[] readings = distinct(Arrays.copyOf(keys, corners));
        firstReading = new int[steps.length + 1];
        nodeIndex = new int[readings.length];
        for (int r = 0; r < readings.length; r++) {
            firstReading[Arrays.binarySearch(steps, (int) (readings[r] / stride)) + 1] = r + 1;
            nodeIndex[r] = Arrays.binarySearch(nodes, (int) (readings[r] % stride));
        }
        cornerWeight = Arrays.copyOf(weights, corners);
        cornerReading = new int[corners];
        for (int c = 0; c < corners; c++) {
            cornerReading[c] = Arrays.binarySearch(readings, keys[c]);
        }
    }

    int size() {
        return firstCorner.length - 1;
    }

    /** A coordinate in units of steps or cells. */
    private static double position(Settings probe, Setting<Double> column, double end, int intervals) {
        double value = probe.get(column);
        if (value < -SLACK * end || value > (1 + SLACK) * end) {
            throw probe.error(
                    column, "is " + value + ", which is outside the model's domain; it must be from 0 to " + end);
        }
        double position = Math.clamp(value / end, 0, 1) * intervals;
        double whole = Math.rint(position);
        return Math.abs(position - whole) <= 2 * Math.ulp(whole) ? whole : position;
    }

    private static double hat(double position, int peak) {
        return position < peak ? position - (peak - 1) : (peak + 1) - position;
    }

    private static long[] distinct(long[] keys) {
        Arrays.sort(keys);
        int count = 0;
        for (long key : keys) {
            if (count == 0 || key != keys[count - 1]) {
                keys[count++] = key;
            }
        }
        return Arrays.copyOf(keys, count);
    }

    int lastStep() {
        return steps[steps.length - 1];
    }

    int readings() {
        return nodeIndex.length;
    }

    /** Copies the readings of {@code steps[k]} from one lane of a state. */
    void read(int k, double[] state, int lanes, int lane, double[] readings) {
        for (int r = firstReading[k]; r < firstReading[k + 1]; r++) {
            readings[r] = state[nodes[nodeIndex[r]] * lanes + lane];
        }
    }

    /** The probes' values. */
    double[] interpolate(double[] readings) {
        double[] values = new double[firstCorner.length - 1];
        for (int p = 0; p < values.length; p++) {
            double sum = 0;
            for (int c = firstCorner[p]; c < firstCorner[p + 1]; c++) {
                sum = Math.fma(cornerWeight[c], readings[cornerReading[c]], sum);
            }
            values[p] = sum;
        }
        return values;
    }
}
