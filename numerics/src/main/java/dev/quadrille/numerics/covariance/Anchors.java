package dev.quadrille.numerics.covariance;

import dev.quadrille.api.Interval;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fixed places that settle what an eigenproblem leaves open: each mode's sign, and the basis for a repeated eigenvalue.
 * They follow from the domain's extent alone, so the choice does not depend on the sites' order or on rounding.
 */
final class Anchors {
    private static final int COUNT = 32;

    /** The first anchor, as shares of the extent: on the left side, and on no line of symmetry. */
    private static final double[] FIRST = {0, 0.0731};

    /** The inverse powers of the plastic number, whose multiples spread evenly over a square. */
    private static final double[] STEP = {0.7548776662466927, 0.5698402909980532};

    /** A mode smaller than this share of its typical size counts as 0 at an anchor. */
    private static final double CLEAR = 1e-3;

    private final Nodes nodes;
    private final int[] sites;

    Anchors(double[][] coordinates, Nodes nodes) {
        this.nodes = nodes;
        Interval[] extents = Arrays.stream(coordinates).map(Anchors::extent).toArray(Interval[]::new);
        sites = IntStream.range(0, COUNT)
                .map(k -> nearest(
                        coordinates,
                        IntStream.range(0, extents.length)
                                .mapToDouble(axis -> extents[axis].lower()
                                        + ((FIRST[axis] + k * STEP[axis]) % 1)
                                                * (extents[axis].upper() - extents[axis].lower()))
                                .toArray()))
                .toArray();
    }

    static Interval extent(double[] axis) {
        DoubleSummaryStatistics range = Arrays.stream(axis).summaryStatistics();
        return new Interval(range.getMin(), range.getMax());
    }

    private static int nearest(double[][] coordinates, double[] place) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int site = 0; site < coordinates[0].length; site++) {
            double squared = 0;
            for (int axis = 0; axis < place.length; axis++) {
                squared += (coordinates[axis][site] - place[axis]) * (coordinates[axis][site] - place[axis]);
            }
            if (squared < least) {
                best = site;
                least = squared;
            }
        }
        return best;
    }

    /**
     * Rotates the modes of one eigenvalue, so that each in turn is positive at an anchor where the later ones are 0.
     *
     * @param modes their values at the nodes
     * @param typical their root mean square
     */
    void orient(List<double[]> modes, double typical) {
        int settled = 0;
        for (int k = 0; k < sites.length && settled < modes.size(); k++) {
            int site = sites[k];
            List<double[]> open = modes.subList(settled, modes.size());
            if (open.stream().anyMatch(mode -> Math.abs(nodes.interpolate(mode, site)) > CLEAR * typical)) {
                double[] first = open.getFirst();
                open.stream().skip(1).forEach(other -> gather(first, other, site));
                Vectors.scale(first, Math.signum(nodes.interpolate(first, site)));
                settled++;
            }
        }
    }

    /** The plane rotation that makes the other mode 0 at a site. */
    private void gather(double[] first, double[] other, int site) {
        double angle = StrictMath.atan2(nodes.interpolate(other, site), nodes.interpolate(first, site));
        double cos = StrictMath.cos(angle);
        double sin = StrictMath.sin(angle);
        for (int node = 0; node < first.length; node++) {
            double gathered = cos * first[node] + sin * other[node];
            other[node] = cos * other[node] - sin * first[node];
            first[node] = gathered;
        }
    }
}
