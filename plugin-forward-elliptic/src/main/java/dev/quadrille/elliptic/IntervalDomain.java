package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.numerics.kernel.WarmUp;
import dev.quadrille.numerics.kernel.WeightedSums;
import dev.quadrille.numerics.mesh.Groups;
import dev.quadrille.numerics.mesh.Halving;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Equal cells on (0, 1), with two-point Gauss loads. Facet 0 is the left end, and facet 1 the right. */
final class IntervalDomain implements Domain {
    private static final double[] GAUSS_POINTS = {0.5 - 0.5 / Math.sqrt(3), 0.5 + 0.5 / Math.sqrt(3)};

    private final int cells;
    private final boolean atCorners;
    private final Network network;

    IntervalDomain(int cells) {
        this(cells, false);
    }

    /** @param atCorners whether fields are sampled as {@link Halving} explains */
    IntervalDomain(int cells, boolean atCorners) {
        this.atCorners = atCorners;
        this.cells = cells;
        int[] beside = new int[2 * cells];
        Arrays.setAll(beside, i -> i / 2);
        double[] weights = new double[2 * cells];
        Arrays.setAll(weights, i -> i % 2 == 0 ? cells : 0);
        int[] from = IntStream.range(0, cells).toArray();
        network = new Network(cells + 1, from, IntStream.rangeClosed(1, cells).toArray(), beside, weights);
    }

    @Override
    public int dimension() {
        return 1;
    }

    @Override
    public double[][] nodes() {
        return places(cells + 1, node -> node);
    }

    @Override
    public double[][] cellCentres() {
        return places(cells, cell -> Halving.site(cell, atCorners));
    }

    @Override
    public double[] cellMeasures() {
        return equalShares(cells);
    }

    @Override
    public Mesh shape(Mesh.Location location) {
        return Mesh.unitInterval(cells, location);
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public double[][] sourceSites() {
        double[] within = atCorners ? new double[] {Halving.INSET, 1 - Halving.INSET} : GAUSS_POINTS;
        return places(2 * cells, site -> (site >> 1) + within[site & 1]);
    }

    @Override
    public double[] sourceMeasures() {
        return equalShares(2 * cells);
    }

    @Override
    public SparseMap loadOfSource() {
        SparseMap load = new SparseMap();
        for (int site = 0; site < 2 * cells; site++) {
            load.add(site / 2, site, (1 - GAUSS_POINTS[site % 2]) / (2 * cells));
            load.add(site / 2 + 1, site, GAUSS_POINTS[site % 2] / (2 * cells));
        }
        return load;
    }

    @Override
    public Map<String, int[]> sides() {
        return new TreeMap<>(Map.of("left", new int[] {0}, "right", new int[] {1}, Groups.WHOLE_BOUNDARY, boundary()));
    }

    @Override
    public int[] boundary() {
        return new int[] {0, 1};
    }

    @Override
    public int[] nodesOf(int facet) {
        return new int[] {facet * cells};
    }

    @Override
    public double measure(int facet) {
        return 1;
    }

    @Override
    public List<Flow> flowsInto(int facet) {
        return List.of(facet == 0 ? new Flow(0, 1, 0, cells) : new Flow(cells - 1, cells - 1, cells, cells));
    }

    @Override
    public Interval range(int axis) {
        return new Interval(0, 1);
    }

    @Override
    public boolean interpolate(double[] point, Weights weights) {
        if (!range(0).contains(point[0])) {
            return false;
        }
        double position = point[0] * cells;
        int cell = Math.min((int) position, cells - 1);
        weights.add(cell, cell + 1 - position);
        weights.add(cell + 1, position - cell);
        return true;
    }

    @Override
    public void integrate(List<Interval> box, Weights weights) {
        double lower = Math.max(box.getFirst().lower(), 0) * cells;
        double upper = Math.min(box.getFirst().upper(), 1) * cells;
        for (int cell = (int) lower; cell < upper; cell++) {
            integratePart(cell, Math.max(lower - cell, 0), Math.min(upper - cell, 1), weights);
        }
    }

    @Override
    public Map<String, int[]> regions() {
        return Map.of();
    }

    @Override
    public void integrate(int cell, Weights weights) {
        integratePart(cell, 0, 1, weights);
    }

    @Override
    public Supplier<Solver> solvers(BitSet fixed, BitSet probed) {
        BitSet joints = (BitSet) probed.clone();
        for (int node = 0, length = WeightedSums.PARTS * (int) Math.sqrt(cells / 2.0 + 1);
                node < cells;
                node += length) {
            joints.set(node);
        }
        joints.set(cells);
        int[] nodes = joints.stream().toArray();
        WarmUp<WeightedSums> sums = WeightedSums.warmUp();
        return () -> new IntervalSolver(nodes, fixed.get(0), fixed.get(cells), sums);
    }

    @Override
    public double bytesPerSolve() {
        return 96.0 * cells;
    }

    @Override
    public double rounding() {
        return (32 + Math.sqrt(cells)) * Math.ulp(1.0);
    }

    private void integratePart(int cell, double from, double to, Weights weights) {
        double length = (to - from) / cells;
        weights.add(cell, length * (1 - (from + to) / 2));
        weights.add(cell + 1, length * (from + to) / 2);
    }

    private static double[] equalShares(int count) {
        double[] shares = new double[count];
        Arrays.fill(shares, 1.0 / count);
        return shares;
    }

    private double[][] places(int count, IntToDoubleFunction inCellWidths) {
        double[] x = new double[count];
        Arrays.setAll(x, i -> inCellWidths.applyAsDouble(i) / cells);
        return new double[][] {x};
    }
}
