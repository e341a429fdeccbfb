package dev.quadrille.laplace;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.kernel.Loops;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The misfit near an origin: half the squares of {@code residuals + J s}, plus {@code slopes . s}, for a step s. There
 * are never more rows than variables.
 *
 * @param columns those of J
 * @param rows the directions among the full residuals that the rows stand for; null if they are those residuals
 */
record LinearModel(
        double[] origin,
        boolean[] bounded,
        double[] residuals,
        double[][] columns,
        double[] slopes,
        @Nullable Basis rows) {
    private static final int MOST_STEPS = 60;

    /** Drops the part of the residuals that no step can change. */
    static LinearModel of(double[] origin, boolean[] bounded, double[] residuals, double[][] columns, double[] slopes) {
        if (residuals.length <= columns.length) {
            return new LinearModel(origin, bounded, residuals, columns, slopes, null);
        }
        Basis basis = new Basis();
        for (double[] column : columns) {
            basis.include(column.clone(), 1e-12 * Vectors.norm(column));
        }
        return new LinearModel(
                origin,
                bounded,
                basis.coordinates(residuals),
                Arrays.stream(columns).map(basis::coordinates).toArray(double[][]::new),
                slopes,
                basis);
    }

    int variables() {
        return origin.length;
    }

    /** Full residuals in this model's rows. */
    double[] reduce(double[] full) {
        return rows == null ? full.clone() : rows.coordinates(full);
    }

    /** The model of removing an excess in the residuals at another point, by the same derivatives. */
    LinearModel correction(double[] point, double[] excess) {
        return new LinearModel(point, bounded, excess, columns, new double[point.length], rows);
    }

    /** The model with noise that is so many times larger. */
    LinearModel tempered(double factor) {
        return new LinearModel(
                origin,
                bounded,
                Vectors.scale(residuals.clone(), 1 / factor),
                Arrays.stream(columns)
                        .map(column -> Vectors.scale(column.clone(), 1 / factor))
                        .toArray(double[][]::new),
                Vectors.scale(slopes.clone(), 1 / (factor * factor)),
                rows);
    }

    double[] residualsAt(double[] point) {
        double[] moved = residuals.clone();
        for (int j = 0; j < point.length; j++) {
            Loops.addMultiple(moved, columns[j], point[j] - origin[j], 0, moved.length);
        }
        return moved;
    }

    /** The point where this misfit plus a penalty is least, by Newton's method from the origin. */
    double[] minimise(Penalty penalty) {
        double[] point = origin.clone();
        for (int steps = 0; steps < MOST_STEPS; steps++) {
            double[] step = newtonStep(point, penalty);
            // Damping by the barrier's own norm keeps the point inside, and converges from anywhere (Nesterov).
            double reach = 0;
            for (int j = 0; j < point.length; j++) {
                reach = bounded[j] ? Math.max(reach, Math.abs(step[j]) / (1 - Math.signum(step[j]) * point[j])) : reach;
            }
            double length = reach < 0.5 ? 1 : Math.min(1, 0.9 / reach);
            double unsettled = 0;
            for (int j = 0; j < point.length; j++) {
                unsettled = bounded[j] ? Math.max(unsettled, Math.abs(step[j]) / (1 - Math.abs(point[j]))) : unsettled;
                point[j] += length * step[j];
            }
            if (!(unsettled > 0.01)) {
                break;
            }
        }
        return point;
    }

    /** With the penalty's curvature D and gradient g, the step is -D^-1 (g + J' m), where (I + J D^-1 J') m = r - J D^-1 g. */
    private double[] newtonStep(double[] point, Penalty penalty) {
        Covariance covariance = new Covariance(residuals.length);
        double[] right = residualsAt(point);
        double[] variances = new double[point.length];
        double[] step = new double[point.length];
        for (int j = 0; j < point.length; j++) {
            variances[j] = 1 / penalty.curvature(bounded[j], point[j]);
            step[j] = -variances[j] * (penalty.gradient(j, bounded[j], point[j]) + slopes[j]);
            covariance.add(variances[j], columns[j]);
            Loops.addMultiple(right, columns[j], step[j], 0, right.length);
        }
        double[] multipliers = covariance.solve(right);
        for (int j = 0; j < point.length; j++) {
            step[j] -= variances[j] * Vectors.dot(columns[j], multipliers);
        }
        return step;
    }
}
