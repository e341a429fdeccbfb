package dev.quadrille.quadrature.grid;

import java.util.Arrays;

/**
 * Predicts the surpluses of the unsolved neighbours from those of the solved indices.
 *
 * <p>A neighbour's size is the largest, over its dimensions, of its backward neighbour's size times the decay along
 * that axis. The products are then scaled by how such predictions fared for solved indices of the same shape. Since a
 * surplus can vanish by accident, a size is never taken to be below those of the indices above it, nor far below its own
 * prediction.
 */
public final class Forecast {
    private static final double FLOOR = 0.03;
    private static final double LARGEST_RATIO = 30;
    /** Shapes are told apart by their slots and their levels beyond 1, each up to this number. */
    private static final int SHAPES = 4;

    /** Receives a neighbour, as {@link IndexSet.NeighbourVisitor} does, with its predicted size. */
    public interface Visitor {
        void visit(Index from, int dimension, double size);
    }

    /** The mean of measured over predicted size. It starts at 1, and forgets that quickly. */
    private static final class Calibration {
        private double sum;
        private int count;
        private double doubt = 1;
        private double factor = 1;

        void add(double measured, double predicted) {
            if (predicted > 0) {
                sum += Math.min(measured / predicted, LARGEST_RATIO);
                count++;
                doubt *= 0.7;
                factor = doubt + (1 - doubt) * sum / count;
            }
        }
    }

    private final IndexSet indices;
    private final double[] even;
    private final double[] odd;
    /** For each dimension and level, the size on that axis over the size one level lower. */
    private final double[][] decay;

    private final Calibration[] evenCalibration = calibrations();
    private final Calibration[] oddCalibration = calibrations();
    private double evenGuess;
    private double oddGuess;

    public Forecast(IndexSet indices, Sizes gauge) {
        this.indices = indices;
        even = new double[indices.size()];
        odd = new double[indices.size()];
        decay = new double[indices.dimension()][];
        for (int ordinal = indices.size() - 1; ordinal >= 0; ordinal--) {
            Index index = indices.get(ordinal);
            even[ordinal] = Math.max(even[ordinal], gauge.even(index));
            odd[ordinal] = Math.max(odd[ordinal], gauge.odd(index));
            for (Index parent : index.parents) {
                even[parent.ordinal] = Math.max(even[parent.ordinal], even[ordinal]);
            }
            if (index.slots() == 1 && decay[index.dimensions[0]] == null) {
                decay[index.dimensions[0]] = new double[index.levels[0] + 2];
            }
        }
        for (int ordinal = 1; ordinal < indices.size(); ordinal++) {
            learn(indices.get(ordinal));
        }
    }

    private static Calibration[] calibrations() {
        Calibration[] calibrations = new Calibration[SHAPES * SHAPES];
        Arrays.setAll(calibrations, _ -> new Calibration());
        return calibrations;
    }

    private static int shape(int slots, int totalLevel) {
        return Math.min(slots - 1, SHAPES - 1) * SHAPES + Math.min(totalLevel - slots, SHAPES - 1);
    }

    private void learn(Index index) {
        int ordinal = index.ordinal;
        if (index.totalLevel() > 1) {
            evenGuess = 0;
            oddGuess = 0;
            for (int slot = 0; slot < index.slots(); slot++) {
                consider(index.parents[slot], index.dimensions[slot], index.levels[slot]);
            }
            int shape = shape(index.slots(), index.totalLevel());
            double evenFloor = FLOOR * evenGuess * evenCalibration[shape].factor;
            double oddFloor = FLOOR * oddGuess * oddCalibration[shape].factor;
            // Along one axis the decay is an extrapolation, which errs on the safe side and is left so.
            if (index.slots() > 1) {
                evenCalibration[shape].add(even[ordinal], evenGuess);
                oddCalibration[shape].add(odd[ordinal], oddGuess);
            }
            even[ordinal] = Math.max(even[ordinal], evenFloor);
            odd[ordinal] = Math.max(odd[ordinal], oddFloor);
        }
        if (index.slots() == 1) {
            double below = even[index.parents[0].ordinal];
            double[] axis = decay[index.dimensions[0]];
            axis[index.levels[0]] = below > 0 ? Math.min(1, even[ordinal] / below) : 0;
            axis[index.levels[0] + 1] = axis[index.levels[0]];
        }
    }

    private void consider(Index parent, int dimension, int level) {
        double ratio = decay[dimension][level];
        evenGuess = Math.max(evenGuess, even[parent.ordinal] * ratio);
        oddGuess = Math.max(oddGuess, odd[parent.ordinal] * ratio);
    }

    /** How much each dimension matters, as a share of the one that matters most. */
    public double[] importance() {
        double[] sizes = new double[indices.dimension()];
        for (int j = 0; j < sizes.length; j++) {
            Index first = indices.root().child(j);
            sizes[j] = Math.max(first == null ? 0 : even[first.ordinal], Double.MIN_NORMAL);
        }
        double largest = Arrays.stream(sizes).max().orElse(1);
        return Arrays.stream(sizes).map(size -> size / largest).toArray();
    }

    /** Visits every neighbour. Nothing predicts the first level of a dimension, so its size is infinite. */
    public void forEachNeighbour(Visitor visitor) {
        indices.forEachNeighbour((from, dimension, others) -> visitor.visit(
                from, dimension, from.slots() == 0 ? Double.POSITIVE_INFINITY : predict(from, dimension, others)));
    }

    private double predict(Index from, int dimension, Index[] others) {
        evenGuess = 0;
        oddGuess = 0;
        int last = from.slots() - 1;
        boolean opens = from.dimensions[last] != dimension;
        for (int slot = 0; slot < (opens ? last + 1 : last); slot++) {
            consider(others[slot], from.dimensions[slot], from.levels[slot]);
        }
        consider(from, dimension, opens ? 1 : from.levels[last] + 1);
        int shape = shape(from.slots() + (opens ? 1 : 0), from.totalLevel() + 1);
        return Math.max(evenGuess * evenCalibration[shape].factor, oddGuess * oddCalibration[shape].factor);
    }
}
