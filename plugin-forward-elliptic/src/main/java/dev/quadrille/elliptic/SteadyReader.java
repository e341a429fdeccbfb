package dev.quadrille.elliptic;

import java.util.function.BiPredicate;

/**
 * Reads q at a point on another level of the interval or the square, so that the error falls steadily like h^2 and can
 * be extrapolated. That of linear interpolation does not, since the point's place in its cell changes with the level.
 * So this reads a cubic interpolant, and adds the error of the study's own reading, scaled to this level's h^2.
 */
final class SteadyReader implements BiPredicate<double[], Domain.Weights> {
    private static final int STENCIL = 4;

    private final Domain own;
    private final double[][] ownNodes;
    private final int across;
    private final double share;

    /** Counts are of cells along an axis; this level has at least 3. */
    SteadyReader(Domain own, int ownAcross, int across) {
        this.own = own;
        this.across = across;
        ownNodes = own.nodes();
        share = Math.pow((double) ownAcross / across, 2);
    }

    @Override
    public boolean test(double[] point, Domain.Weights weights) {
        int last = point.length - 1;
        cubic(point, last, 0, 1 - share, weights);
        return own.interpolate(
                point,
                (node, weight) -> cubic(
                        new double[] {ownNodes[0][node], ownNodes[last][node]}, last, 0, share * weight, weights));
    }

    /** Gives the Lagrange weights along the axes up to this one, within a row of the later ones. */
    private void cubic(double[] point, int axis, int row, double factor, Domain.Weights weights) {
        if (axis < 0) {
            weights.add(row, factor);
            return;
        }
        double position = point[axis] * across;
        int first = Math.max(0, Math.min((int) position - 1, across + 1 - STENCIL));
        for (int node = first; node < first + STENCIL; node++) {
            double weight = factor;
            for (int other = first; other < first + STENCIL; other++) {
                weight *= other == node ? 1 : (position - other) / (node - other);
            }
            cubic(point, axis - 1, row * (across + 1) + node, weight, weights);
        }
    }
}
