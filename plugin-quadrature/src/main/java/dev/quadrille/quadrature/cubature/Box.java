package dev.quadrille.quadrature.cubature;

import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A box of the standard variables. */
record Box(double[] centre, double[] halfWidths) {
    /** A normal variable is followed this far beyond its centre and the farthest mode. */
    private static final double NORMAL_REACH = 12;

    /** All of a prior that can count. */
    static Box of(JointLaw prior, List<double[]> modes) {
        return new Box(
                new double[prior.dimension()],
                IntStream.range(0, prior.dimension())
                        .mapToDouble(j -> prior.standard(j) == StandardVariable.UNIFORM
                                ? 1
                                : NORMAL_REACH
                                        + modes.stream()
                                                .mapToDouble(mode -> Math.abs(mode[j]))
                                                .max()
                                                .orElse(0))
                        .toArray());
    }

    /** The point at a place in [-1, 1]^d. */
    double[] at(double[] place) {
        double[] point = new double[place.length];
        Arrays.setAll(point, j -> centre[j] + halfWidths[j] * place[j]);
        return point;
    }

    double volume() {
        return Arrays.stream(halfWidths).reduce(1, (product, half) -> product * 2 * half);
    }

    /** The axis with the highest score. One that is half as wide counts a little less, which settles ties. */
    int worstAxis(IntToDoubleFunction score) {
        double[] scores = new double[centre.length];
        Arrays.setAll(scores, j -> (score.applyAsDouble(j) + 1e-200) * Math.pow(halfWidths[j], 0.1));
        return Tensors.descending(scores)[0];
    }

    boolean contains(double[] point) {
        for (int j = 0; j < point.length; j++) {
            if (Math.abs(point[j] - centre[j]) > halfWidths[j]) {
                return false;
            }
        }
        return true;
    }

    /** The two parts along an axis; the lower has this share. */
    List<Box> cut(int axis, double share) {
        return List.of(part(axis, share - 1, share), part(axis, share, 1 - share));
    }

    private Box part(int axis, double shift, double share) {
        Box half = new Box(centre.clone(), halfWidths.clone());
        half.centre[axis] += shift * halfWidths[axis];
        half.halfWidths[axis] *= share;
        return half;
    }
}
