package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.numerics.mesh.Groups;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * All that differs between the interval and a triangle mesh. A facet is where a boundary condition can hold: an end
 * of the interval, or an edge of the mesh. Places are given axis by axis: all x, then all y.
 */
interface Domain {
    /** One term of a flux: weight * u[cell] * (q[from] - q[to]). */
    record Flow(int cell, int from, int to, double weight) {}

    /** Takes a node's weight in a linear function of q. */
    @FunctionalInterface
    interface Weights {
        void add(int node, double weight);
    }

    int dimension();

    double[][] nodes();

    /** Where the coefficient is taken. */
    double[][] cellCentres();

    /** Each cell's length or area. */
    double[] cellMeasures();

    /** The nodes or the cells, for a field on them. */
    Mesh shape(Mesh.Location location);

    /** The stiffness matrix. */
    Network network();

    /** Where the source is taken. */
    double[][] sourceSites();

    /** The length or area that each of them stands for. */
    double[] sourceMeasures();

    /** From the source at its sites to the load at the nodes. */
    SparseMap loadOfSource();

    /** Each side's facets, with {@link Groups#WHOLE_BOUNDARY} among the sides. */
    Map<String, int[]> sides();

    int[] boundary();

    int[] nodesOf(int facet);

    /** The length of an edge; 1 for an end of the interval. */
    double measure(int facet);

    /** The flux into a facet from the cells beside it, by their own gradients, divided by its count of nodes. */
    List<Flow> flowsInto(int facet);

    /** The extent along an axis. */
    Interval range(int axis);

    /** Gives the weights of q at a point, or returns false if that is outside. */
    boolean interpolate(double[] point, Weights weights);

    /** Gives the weights of the integral of q over the domain's part within a box. */
    void integrate(List<Interval> box, Weights weights);

    /** Each named region's cells. */
    Map<String, int[]> regions();

    /** Gives the weights of the integral of q over a cell. */
    void integrate(int cell, Weights weights);

    /**
     * Does the analysis that all solves share.
     *
     * @param fixed the nodes with Dirichlet values
     * @param probed the nodes at which probes read q
     */
    Supplier<Solver> solvers(BitSet fixed, BitSet probed);

    /** Roughly the memory that one solve takes. */
    double bytesPerSolve();

    /** The relative rounding error of a solve without cancellation. */
    double rounding();
}
