package dev.quadrille.numerics.mesh;

import dev.quadrille.api.Interval;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Finds the cell that holds a point, in logarithmic time also on graded meshes: a binary tree of bounding boxes over
 * the cells in Morton order. Immutable.
 */
public final class CellLocator {
    /** How far outside a cell a point may lie, in units of the cell's height, so that rounded coordinates are found. */
    private static final double SLACK = 1e-6;

    private static final int LEAF_CELLS = 16;

    private final TriangleMesh mesh;
    private final int[] cells;
    private final int leaves;

    /** The least x, least y, least -x and least -y in each box. Box b holds the boxes 2 b and 2 b + 1. */
    private final double[] boxes;

    public CellLocator(TriangleMesh mesh) {
        this.mesh = mesh;
        cells = mortonOrder(mesh);
        leaves = 2 * Integer.highestOneBit(cells.length / LEAF_CELLS + 1);
        boxes = new double[8 * leaves];
        Arrays.fill(boxes, Double.POSITIVE_INFINITY);
        for (int i = 0; i < cells.length; i++) {
            int box = 4 * (leaves + i / LEAF_CELLS);
            for (int k = 0; k < 3; k++) {
                int node = mesh.corner(cells[i], k);
                boxes[box] = Math.min(boxes[box], mesh.x(node));
                boxes[box + 1] = Math.min(boxes[box + 1], mesh.y(node));
                boxes[box + 2] = Math.min(boxes[box + 2], -mesh.x(node));
                boxes[box + 3] = Math.min(boxes[box + 3], -mesh.y(node));
            }
        }
        for (int box = leaves - 1; box > 0; box--) {
            for (int k = 0; k < 4; k++) {
                boxes[4 * box + k] = Math.min(boxes[8 * box + k], boxes[8 * box + 4 + k]);
            }
        }
    }

    /** The cell in which the point lies deepest, or none if it is outside the mesh. */
    public OptionalInt cellAt(double x, double y) {
        OptionalInt best = OptionalInt.empty();
        double deepest = -SLACK;
        for (int cell : cellsNear(new Interval(x, x), new Interval(y, y))) {
            double depth = Double.POSITIVE_INFINITY;
            for (int k = 0; k < 3; k++) {
                depth = Math.min(depth, LinearElements.shape(mesh, cell, k, x, y));
            }
            if (depth > deepest) {
                deepest = depth;
                best = OptionalInt.of(cell);
            }
        }
        return best;
    }

    /** Every cell that meets a box, and some of their neighbours. */
    public int[] cellsNear(Interval xRange, Interval yRange) {
        IntList found = new IntList();
        collect(1, xRange, yRange, found);
        return found.toArray();
    }

    public Interval xRange() {
        return new Interval(boxes[4], -boxes[6]);
    }

    public Interval yRange() {
        return new Interval(boxes[5], -boxes[7]);
    }

    private void collect(int box, Interval xRange, Interval yRange, IntList found) {
        if (!meets(boxes[4 * box], -boxes[4 * box + 2], xRange)
                || !meets(boxes[4 * box + 1], -boxes[4 * box + 3], yRange)) {
            return;
        }
        if (box < leaves) {
            collect(2 * box, xRange, yRange, found);
            collect(2 * box + 1, xRange, yRange, found);
            return;
        }
        int first = (box - leaves) * LEAF_CELLS;
        for (int i = first; i < Math.min(first + LEAF_CELLS, cells.length); i++) {
            found.add(cells[i]);
        }
    }

    private static boolean meets(double lower, double upper, Interval range) {
        double slack = 2 * SLACK * (upper - lower);
        return lower <= upper && lower - slack <= range.upper() && range.lower() <= upper + slack;
    }

    private static int[] mortonOrder(TriangleMesh mesh) {
        var xs = IntStream.range(0, mesh.nodes()).mapToDouble(mesh::x).summaryStatistics();
        var ys = IntStream.range(0, mesh.nodes()).mapToDouble(mesh::y).summaryStatistics();
        int cellBits = Integer.SIZE - Integer.numberOfLeadingZeros(mesh.cells());
        int axisBits = Math.min(30, (Long.SIZE - 1 - cellBits) / 2);
        double scale = ((1 << axisBits) - 1) / Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin());
        long[] keys = new long[mesh.cells()];
        for (int cell = 0; cell < keys.length; cell++) {
            long column = spread((long) ((mesh.centroidX(cell) - xs.getMin()) * scale));
            long row = spread((long) ((mesh.centroidY(cell) - ys.getMin()) * scale));
            keys[cell] = (row << 1 | column) << cellBits | cell;
        }
        Arrays.sort(keys);
        int[] order = new int[keys.length];
        Arrays.setAll(order, i -> (int) (keys[i] & ((1L << cellBits) - 1)));
        return order;
    }

    /** Moves bit i to bit 2 i. */
    private static long spread(long bits) {
        bits = (bits | bits << 16) & 0x0000FFFF0000FFFFL;
        bits = (bits | bits << 8) & 0x00FF00FF00FF00FFL;
        bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FL;
        bits = (bits | bits << 2) & 0x3333333333333333L;
        return (bits | bits << 1) & 0x5555555555555555L;
    }
}
