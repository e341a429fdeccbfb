package dev.quadrille.distribution.campaign;

import dev.quadrille.api.estimator.Moments;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** A posterior in one variable, by Gauss's two-point rule on cells that are halved until the residual hardly changes in them. */
final class Line {
    private static final int FIRST_CELLS = 4000;

    private final DoubleUnaryOperator residual;
    private final DoubleUnaryOperator density;
    private final List<double[]> nodes = new ArrayList<>();

    Line(boolean uniform, DoubleUnaryOperator residual) {
        this(uniform, residual, _ -> 1);
    }

    /** @param factor multiplies the prior's density */
    Line(boolean uniform, DoubleUnaryOperator residual, DoubleUnaryOperator factor) {
        this.residual = residual;
        density = x -> factor.applyAsDouble(x) * (uniform ? 0.5 : Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI));
        double reach = uniform ? 1 : 10;
        for (int i = 0; i < FIRST_CELLS; i++) {
            cover(reach * (2.0 * i / FIRST_CELLS - 1), reach * (2.0 * (i + 1) / FIRST_CELLS - 1));
        }
    }

    private void cover(double from, double to) {
        double middle = (from + to) / 2;
        double[] r = {residual.applyAsDouble(from), residual.applyAsDouble(middle), residual.applyAsDouble(to)};
        double change = Math.abs(r[0] - r[1]) + Math.abs(r[1] - r[2]);
        if (Math.abs(r[1]) - 2 * change > 14) {
            return;
        }
        if (change > 0.01 && to - from > 1e-14) {
            cover(from, middle);
            cover(middle, to);
            return;
        }
        for (int side = -1; side <= 1; side += 2) {
            double x = middle + side * (to - from) / Math.sqrt(12);
            nodes.add(new double[] {
                x, (to - from) / 2 * density.applyAsDouble(x) * Math.exp(-Math.pow(residual.applyAsDouble(x), 2) / 2)
            });
        }
    }

    private double integral(DoubleUnaryOperator function) {
        return nodes.stream()
                .mapToDouble(node -> node[1] * function.applyAsDouble(node[0]))
                .sum();
    }

    double logZ() {
        return Math.log(integral(_ -> 1));
    }

    Moments moments(DoubleUnaryOperator function) {
        double mass = integral(_ -> 1);
        double mean = integral(function) / mass;
        return new Moments(mean, Math.sqrt(integral(x -> Math.pow(function.applyAsDouble(x) - mean, 2)) / mass));
    }
}
