package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.numerics.mesh.CellLocator;
import dev.quadrille.numerics.mesh.Groups;
import dev.quadrille.numerics.mesh.Halving;
import dev.quadrille.numerics.mesh.LinearElements;
import dev.quadrille.numerics.mesh.TriangleMesh;
import dev.quadrille.numerics.sparse.CholeskyPlan;
import dev.quadrille.numerics.sparse.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Linear triangles, with the coefficient and the source at their centroids. The facets are the mesh's edges. */
final class MeshDomain implements Domain {
    private final TriangleMesh mesh;
    private final CellLocator locator;
    private final Network network;
    private final double[][] centroids;
    private final Map<String, int[]> sides;
    private final Map<String, int[]> regions;

    MeshDomain(TriangleMesh mesh) {
        this(mesh, false);
    }

    /** @param atCorners whether fields are sampled as {@link Halving} explains */
    MeshDomain(TriangleMesh mesh, boolean atCorners) {
        this.mesh = mesh;
        locator = new CellLocator(mesh);
        network = networkOf(mesh);
        centroids = places(mesh.cells(), mesh::centroidX, mesh::centroidY);
        for (int cell = 0; atCorners && cell < mesh.cells(); cell++) {
            // Corners take turns, so that the first-order errors of neighbours cancel.
            int corner = mesh.corner(cell, cell / 4 % 3);
            centroids[0][cell] = mesh.x(corner) + Halving.INSET * (centroids[0][cell] - mesh.x(corner));
            centroids[1][cell] = mesh.y(corner) + Halving.INSET * (centroids[1][cell] - mesh.y(corner));
        }
        sides = Groups.sidesOf(mesh);
        regions = mesh.regions();
    }

    TriangleMesh mesh() {
        return mesh;
    }

    @Override
    public int dimension() {
        return 2;
    }

    @Override
    public double[][] nodes() {
        return places(mesh.nodes(), mesh::x, mesh::y);
    }

    @Override
    public double[][] cellCentres() {
        return centroids;
    }

    @Override
    public double[] cellMeasures() {
        return IntStream.range(0, mesh.cells()).mapToDouble(mesh::area).toArray();
    }

    @Override
    public Mesh shape(Mesh.Location location) {
        return mesh.shape(location);
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public double[][] sourceSites() {
        return centroids;
    }

    @Override
    public double[] sourceMeasures() {
        return cellMeasures();
    }

    @Override
    public SparseMap loadOfSource() {
        SparseMap load = new SparseMap();
        IntStream.range(0, mesh.cells()).forEach(cell -> integrate(cell, (node, share) -> load.add(node, cell, share)));
        return load;
    }

    @Override
    public Map<String, int[]> sides() {
        return sides;
    }

    @Override
    public int[] boundary() {
        return mesh.boundary();
    }

    @Override
    public int[] nodesOf(int facet) {
        return new int[] {mesh.start(facet), mesh.end(facet)};
    }

    @Override
    public double measure(int facet) {
        return mesh.length(facet);
    }

    /** The flux out of a cell across an edge is twice the cell's share of K q at the opposite corner. */
    @Override
    public List<Flow> flowsInto(int facet) {
        List<Flow> flows = new ArrayList<>();
        for (int hand = 0; hand < 2; hand++) {
            int cell = mesh.cellBeside(facet, hand);
            for (int k = 0; k < 3 && cell != TriangleMesh.OUTSIDE; k++) {
                if (mesh.edgeOpposite(cell, k) == facet) {
                    for (int step = 1; step <= 2; step++) {
                        double weight = LinearElements.coupling(mesh, cell, (k + 3 - step) % 3);
                        flows.add(new Flow(cell, mesh.corner(cell, k), mesh.corner(cell, (k + step) % 3), weight));
                    }
                }
            }
        }
        return flows;
    }

    @Override
    public Interval range(int axis) {
        return axis == 0 ? locator.xRange() : locator.yRange();
    }

    @Override
    public boolean interpolate(double[] point, Weights weights) {
        OptionalInt found = locator.cellAt(point[0], point[1]);
        found.ifPresent(cell -> atCorners(cell, k -> LinearElements.shape(mesh, cell, k, point[0], point[1]), weights));
        return found.isPresent();
    }

    @Override
    public void integrate(List<Interval> box, Weights weights) {
        for (int cell : locator.cellsNear(box.get(0), box.get(1))) {
            double[] integrals = LinearElements.shapeIntegrals(mesh, cell, box.get(0), box.get(1));
            atCorners(cell, k -> integrals[k], weights);
        }
    }

    @Override
    public Map<String, int[]> regions() {
        return regions;
    }

    @Override
    public void integrate(int cell, Weights weights) {
        atCorners(cell, _ -> mesh.area(cell) / 3, weights);
    }

    @Override
    public Supplier<Solver> solvers(BitSet fixed, BitSet probed) {
        BitSet free = (BitSet) fixed.clone();
        free.flip(0, mesh.nodes());
        double[][] nodes = nodes();
        CholeskyPlan plan = new CholeskyPlan(new Graph(nodes[0], nodes[1], network.from(), network.to(), free));
        return () -> new MeshSolver(network, plan, fixed);
    }

    @Override
    public double bytesPerSolve() {
        return 48 * mesh.nodes() * Math.log(mesh.nodes());
    }

    @Override
    public double rounding() {
        return 32 * Math.ulp(1.0);
    }

    private void atCorners(int cell, IntToDoubleFunction weight, Weights weights) {
        for (int k = 0; k < 3; k++) {
            weights.add(mesh.corner(cell, k), weight.applyAsDouble(k));
        }
    }

    /** An edge opposite right angles alone conducts nothing. Leaving it out halves the work on the square. */
    private static Network networkOf(TriangleMesh mesh) {
        double[] weights = new double[2 * mesh.edges()];
        for (int cell = 0; cell < mesh.cells(); cell++) {
            for (int k = 0; k < 3; k++) {
                int edge = mesh.edgeOpposite(cell, k);
                weights[2 * edge + (mesh.cellBeside(edge, 0) == cell ? 0 : 1)] = LinearElements.coupling(mesh, cell, k);
            }
        }
        int[] edges = IntStream.range(0, mesh.edges())
                .filter(edge -> weights[2 * edge] != 0 || weights[2 * edge + 1] != 0)
                .toArray();
        int[] cells = new int[2 * edges.length];
        double[] kept = new double[cells.length];
        for (int i = 0; i < cells.length; i++) {
            int edge = edges[i / 2];
            int cell = mesh.cellBeside(edge, i % 2);
            cells[i] = cell != TriangleMesh.OUTSIDE ? cell : mesh.cellBeside(edge, 1 - i % 2);
            kept[i] = weights[2 * edge + i % 2];
        }
        int[] from = Arrays.stream(edges).map(mesh::start).toArray();
        return new Network(
                mesh.nodes(), from, Arrays.stream(edges).map(mesh::end).toArray(), cells, kept);
    }

    private static double[][] places(int count, IntToDoubleFunction x, IntToDoubleFunction y) {
        double[][] places = new double[2][count];
        Arrays.setAll(places[0], x);
        Arrays.setAll(places[1], y);
        return places;
    }
}
