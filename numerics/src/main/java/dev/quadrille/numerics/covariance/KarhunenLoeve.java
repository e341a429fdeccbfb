package dev.quadrille.numerics.covariance;

import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * The modes sqrt(lambda_j) phi_j of a field of variance 1, where the sum over sites k of C(x_i, x_k) w_k phi(x_k) is
 * lambda phi(x_i), the measures w add up to 1, and the phi_j are orthonormal under them. Immutable.
 *
 * <p>Few sites are treated exactly. For many, C is interpolated from a {@link Lattice} of bounded size as P K P', so time
 * and memory grow linearly with the sites. With P' W P = L L', the lambda_j are the eigenvalues of L' K L, and its vector
 * z gives the mode P K L z / sqrt(lambda).
 */
public final class KarhunenLoeve {
    /** Beyond this, the largest lattice has too few nodes to a wave. */
    public static final int MOST_TERMS = 1000;

    private static final int ROWS_AT_ONCE = 16;
    private static final int NODES_PER_TERM = 40;
    private static final int LEAST_NODES = 2500;
    private static final int MOST_NODES = 10_000;

    private final int sites;
    private final Nodes nodes;
    private final double[] eigenvalues;
    /** At the nodes. */
    private final double[][] modes;

    /**
     * Solves the eigenproblem.
     *
     * @param coordinates for each of one or two axes, its value at every site, in correlation lengths
     * @param measures the length or area that each site stands for, in any unit
     * @param terms at most the number of sites
     */
    public KarhunenLoeve(Correlation correlation, double[][] coordinates, double[] measures, int terms) {
        this(
                correlation,
                coordinates,
                measures,
                terms,
                Math.max(LEAST_NODES, Math.min(MOST_NODES, NODES_PER_TERM * terms)));
    }

    KarhunenLoeve(Correlation correlation, double[][] coordinates, double[] measures, int terms, int mostNodes) {
        sites = measures.length;
        nodes = sites <= mostNodes ? new Nodes.AtSites(coordinates) : Lattice.over(coordinates, mostNodes);
        double total = Arrays.stream(measures).sum();
        Skyline root = nodes.mass(
                        Arrays.stream(measures).map(measure -> measure / total).toArray())
                .factor();
        double[][] matrix = matrix(correlation, nodes);
        UnaryOperator<double[][]> toNodes = block -> times(matrix, each(block, root::times));
        Eigenpairs pairs =
                BlockLanczos.largest(block -> each(toNodes.apply(block), root::transposedTimes), matrix.length, terms);

        int rank = pairs.rank();
        double[] values = pairs.values();
        double[][] found = toNodes.apply(Arrays.copyOf(pairs.vectors(), rank));
        for (int j = 0; j < rank; j++) {
            Vectors.scale(found[j], 1 / Math.sqrt(values[j]));
        }
        Anchors anchors = new Anchors(coordinates, nodes);
        for (int first = 0; first < rank; first = pairs.endOfRepeats(first)) {
            anchors.orient(
                    Arrays.asList(found).subList(first, Math.min(rank, pairs.endOfRepeats(first))),
                    Math.sqrt(values[first]));
        }
        eigenvalues = Arrays.copyOf(values, Math.min(rank, terms));
        modes = Arrays.copyOf(found, eigenvalues.length);
    }

    private static double[][] each(double[][] block, UnaryOperator<double[]> map) {
        return Arrays.stream(block).map(map).toArray(double[][]::new);
    }

    /** A few rows of the symmetric matrix at a time, so that they stay in the cache for the whole block. */
    private static double[][] times(double[][] matrix, double[][] block) {
        double[][] products = new double[block.length][matrix.length];
        for (int from = 0; from < matrix.length; from += ROWS_AT_ONCE) {
            int to = Math.min(matrix.length, from + ROWS_AT_ONCE);
            Vectors.addCombinations(
                    products, Matrices.block(block, 0, block.length, from, to), Arrays.copyOfRange(matrix, from, to));
        }
        return products;
    }

    private static double[][] matrix(Correlation correlation, Nodes nodes) {
        CorrelationTable table = new CorrelationTable(correlation);
        double[][] coordinates = nodes.coordinates();
        double diagonal = nodes.diagonal(correlation);
        double[][] matrix = new double[coordinates[0].length][];
        Arrays.setAll(matrix, i -> {
            double[] row = new double[matrix.length];
            for (double[] axis : coordinates) {
                for (int j = 0; j < row.length; j++) {
                    row[j] += (axis[j] - axis[i]) * (axis[j] - axis[i]);
                }
            }
            Arrays.setAll(row, j -> j == i ? diagonal : table.atSquared(row[j]));
            return row;
        });
        return matrix;
    }

    /** How many of the modes stand clear of rounding. The others are 0. */
    public int rank() {
        return modes.length;
    }

    /** The share of the variance, averaged over the domain, that the modes hold. */
    public double varianceKept() {
        return Math.min(1, Arrays.stream(eigenvalues).sum());
    }

    /** A new array with a mode, counted from 0, at every site, for a field with this standard deviation. */
    public double[] mode(int j, double std) {
        double[] values = new double[sites];
        for (int site = 0; site < sites && j < modes.length; site++) {
            values[site] = std * nodes.interpolate(modes[j], site);
        }
        return values;
    }
}
