package dev.quadrille.numerics.covariance;

import dev.quadrille.api.Interval;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The nodes of a square lattice that cubic interpolation to the sites needs, on a line or in the plane. Holes and empty
 * corners cost no nodes, so a thin domain gets a finer lattice. It is centred on the sites, which keeps their symmetries.
 */
final class Lattice implements Nodes {
    private static final int STENCIL = 4;
    private static final int MOST_CELLS_ACROSS = 1 << 13;
    private static final int MOST_REFINEMENTS = 8;

    /** The lattice's lines across one axis. */
    private record Axis(double[] sites, double centre, double spacing, int lines) {
        static Axis over(double[] sites, Interval extent, double spacing) {
            int cells = (int) ((extent.upper() - extent.lower()) / spacing) + 1;
            return new Axis(sites, (extent.lower() + extent.upper()) / 2, spacing, cells + STENCIL - 1);
        }

        /** A site's distance from line 0, in spacings. */
        double place(int site) {
            return (sites[site] - centre) / spacing + (lines - 1) / 2.0;
        }

        int firstLine(int site) {
            return Math.max(0, Math.min(lines - STENCIL, (int) place(site) - 1));
        }

        /** For each site in turn, Lagrange's weights of its four lines. */
        double[] weights() {
            double[] weights = new double[STENCIL * sites.length];
            for (int site = 0; site < sites.length; site++) {
                double t = place(site) - firstLine(site);
                weights[STENCIL * site] = (t - 1) * (t - 2) * (t - 3) / -6;
                weights[STENCIL * site + 1] = t * (t - 2) * (t - 3) / 2;
                weights[STENCIL * site + 2] = t * (t - 1) * (t - 3) / -2;
                weights[STENCIL * site + 3] = t * (t - 1) * (t - 2) / 6;
            }
            return weights;
        }
    }

    private final List<Axis> axes;
    /** The rows of a site's stencil: one on a line, four in the plane. */
    private final int rows;
    /** Each node's place in the whole lattice, ascending; the first axis varies fastest. */
    private final int[] places;
    /** For each site and row of its stencil, the first of four consecutive nodes. */
    private final int[] starts;

    private final double[] alongRow;
    private final double[] ofRow;

    private Lattice(List<Axis> axes, BitSet used) {
        this.axes = axes;
        rows = rowsOf(axes);
        places = used.stream().toArray();
        int sites = axes.get(0).sites.length;
        starts = new int[rows * sites];
        Arrays.setAll(starts, k -> Arrays.binarySearch(places, rowPlace(axes, k / rows, k % rows)));
        alongRow = axes.get(0).weights();
        ofRow = rows == 1
                ? DoubleStream.generate(() -> 1).limit(sites).toArray()
                : axes.get(1).weights();
    }

    /** A lattice of about so many nodes. The sites must not all coincide. */
    static Lattice over(double[][] sites, int nodes) {
        Interval[] extents = Arrays.stream(sites).map(Anchors::extent).toArray(Interval[]::new);
        ToDoubleFunction<Integer> width = axis -> extents[axis].upper() - extents[axis].lower();
        // Short rows keep the mass matrix narrow.
        List<Integer> order = IntStream.range(0, sites.length)
                .boxed()
                .sorted(Comparator.comparingDouble(width))
                .toList();
        double longest = width.applyAsDouble(order.get(sites.length - 1));
        double across = StrictMath.pow(nodes, 1.0 / sites.length) - STENCIL;
        for (int refinement = 0; ; refinement++) {
            double spacing = longest / Math.min(across, MOST_CELLS_ACROSS);
            List<Axis> axes = order.stream()
                    .map(axis -> Axis.over(sites[axis], extents[axis], spacing))
                    .toList();
            BitSet used = used(axes);
            if (used.cardinality() > 0.8 * nodes || refinement == MOST_REFINEMENTS) {
                return new Lattice(axes, used);
            }
            across *= StrictMath.pow((double) nodes / used.cardinality(), 1.0 / sites.length);
        }
    }

    private static BitSet used(List<Axis> axes) {
        BitSet used = new BitSet();
        for (int site = 0; site < axes.getFirst().sites.length; site++) {
            for (int row = 0; row < rowsOf(axes); row++) {
                int place = rowPlace(axes, site, row);
                used.set(place, place + STENCIL);
            }
        }
        return used;
    }

    private static int rowsOf(List<Axis> axes) {
        return axes.size() == 1 ? 1 : STENCIL;
    }

    private static int rowPlace(List<Axis> axes, int site, int row) {
        Axis first = axes.get(0);
        return first.firstLine(site) + (axes.size() == 1 ? 0 : (axes.get(1).firstLine(site) + row) * first.lines);
    }

    /** Up to a shift and the order of the axes, which no distance sees. */
    @Override
    public double[][] coordinates() {
        Axis first = axes.getFirst();
        return new double[][] {
            Arrays.stream(places)
                    .mapToDouble(place -> (place % first.lines) * first.spacing)
                    .toArray(),
            Arrays.stream(places)
                    .mapToDouble(place -> Math.floorDiv(place, first.lines) * first.spacing)
                    .toArray()
        };
    }

    @Override
    public Skyline mass(double[] measures) {
        int[] firstColumns = IntStream.range(0, places.length).toArray();
        for (int k = 0; k < starts.length; k++) {
            for (int node = starts[k]; node < starts[k] + STENCIL; node++) {
                firstColumns[node] = Math.min(firstColumns[node], starts[k - k % rows]);
            }
        }
        Skyline mass = new Skyline(firstColumns);
        int[] nodes = new int[rows * STENCIL];
        double[] weights = new double[nodes.length];
        for (int site = 0; site < measures.length; site++) {
            for (int a = 0; a < nodes.length; a++) {
                int row = rows * site + a / STENCIL;
                nodes[a] = starts[row] + a % STENCIL;
                weights[a] = ofRow[row] * alongRow[STENCIL * site + a % STENCIL];
                for (int b = 0; b <= a; b++) {
                    mass.add(nodes[a], nodes[b], measures[site] * weights[a] * weights[b]);
                }
            }
        }
        return mass;
    }

    @Override
    public double interpolate(double[] atNodes, int site) {
        int along = STENCIL * site;
        double value = 0;
        for (int row = rows * site; row < rows * (site + 1); row++) {
            int node = starts[row];
            value += ofRow[row]
                    * ((alongRow[along] * atNodes[node] + alongRow[along + 1] * atNodes[node + 1])
                            + (alongRow[along + 2] * atNodes[node + 2] + alongRow[along + 3] * atNodes[node + 3]));
        }
        return value;
    }

    @Override
    public double diagonal(Correlation correlation) {
        return 1 - correlation.latticeExcess(axes.getFirst().spacing, axes.size());
    }
}
