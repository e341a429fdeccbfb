package dev.quadrille.quadrature.rule;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import java.util.Arrays;

/**
 * Gauss rules, in O(n^2) time: Newton's method on the three-term recurrence, from asymptotic guesses. The last step is
 * in extended precision, because an outer weight moves n^2 times as fast as its node.
 */
public final class Gauss {
    /** A normal node beyond this has a weight below 1e-297, at the edge of what a double holds. */
    private static final double FARTHEST_NODE = 37;

    private static final int MOST_STEPS = 20;

    private final int points;
    // p_(k+1) = scale[k] x p_k - back[k] p_(k-1)
    private final Wide[] scale;
    private final Wide[] back;

    private record Node(double x, double weight) {}

    private Gauss(StandardVariable variable, int points) {
        this.points = points;
        Wide[] b = OrthonormalPolynomials.recurrence(variable, points);
        scale = new Wide[points];
        back = new Wide[points];
        for (int k = 0; k < points; k++) {
            scale[k] = Wide.ONE.over(b[k + 1]);
            back[k] = b[k].times(scale[k]);
        }
    }

    /**
     * The rule that is exact to degree 2 points - 1. From about 360 points on, the normal variable's rule leaves out
     * nodes whose weights underflow; that moves a polynomial's mean by less than 1e-148 of its root mean square.
     */
    public static Quadrature of(StandardVariable variable, int points) {
        if (points < 1) {
            throw new IllegalArgumentException("a Gauss rule of " + points + " points");
        }
        Gauss gauss = new Gauss(variable, points);
        double[] nodes = new double[(points + 1) / 2];
        double[] weights = new double[nodes.length];
        int count = 0;
        for (; count < nodes.length; count++) {
            boolean centre = count == 0 && points % 2 == 1;
            double guess = centre ? 0 : guess(variable, points, nodes.length - count);
            if (guess > FARTHEST_NODE) {
                break;
            }
            Node node = gauss.polish(gauss.root(guess));
            nodes[count] = node.x();
            weights[count] = node.weight();
        }
        return Symmetric.mirror(Arrays.copyOf(nodes, count), weights, 2 * points - 1);
    }

    /** Tricomi's approximation to the i-th largest root. */
    private static double guess(StandardVariable variable, int n, int i) {
        double phase = Math.PI * (4 * i - 1) / (2 * n + 1);
        if (variable == StandardVariable.UNIFORM) {
            return Math.cos(phase / 2) * (1 - (n - 1) / (8.0 * n * n * n));
        }
        double t = Math.cbrt(6 * phase);
        for (int step = 0; step < 4; step++) {
            t -= (t - Math.sin(t) - phase) / (1 - Math.cos(t));
        }
        return Math.sqrt(4 * n + 2) * Math.cos(t / 2);
    }

    private double root(double guess) {
        double x = guess;
        double step = 1;
        for (int steps = 0; steps < MOST_STEPS && Math.abs(step) > 1e-14 * x; steps++) {
            double previous = 0;
            double p = 1;
            double previousSlope = 0;
            double slope = 0;
            for (int k = 0; k < points; k++) {
                double next = scale[k].high() * x * p - back[k].high() * previous;
                double nextSlope = scale[k].high() * (p + x * slope) - back[k].high() * previousSlope;
                previous = p;
                p = next;
                previousSlope = slope;
                slope = nextSlope;
            }
            step = p / slope;
            x -= step;
        }
        return x;
    }

    /** One more Newton step, and the weight 1 / (p_0^2 + ... + p_(n-1)^2) carried to its end to first order. */
    private Node polish(double x) {
        Wide previous = Wide.ZERO;
        Wide p = Wide.ONE;
        Wide squares = Wide.ZERO;
        double previousSlope = 0;
        double slope = 0;
        double slopeOfSquares = 0;
        for (int k = 0; k < points; k++) {
            squares = squares.plus(p.times(p));
            slopeOfSquares += 2 * p.high() * slope;
            Wide next = scale[k].times(Wide.of(x)).times(p).minus(back[k].times(previous));
            double nextSlope = scale[k].high() * (p.high() + x * slope) - back[k].high() * previousSlope;
            previous = p;
            p = next;
            previousSlope = slope;
            slope = nextSlope;
        }
        double step = p.high() / slope;
        return new Node(
                x - step,
                Wide.ONE.over(squares.minus(Wide.of(step * slopeOfSquares))).high());
    }
}
