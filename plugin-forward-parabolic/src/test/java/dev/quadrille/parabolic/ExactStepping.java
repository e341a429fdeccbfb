package dev.quadrille.parabolic;

import dev.quadrille.numerics.formula.Formula;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The discrete equations as the manual states them, by elimination in double-double arithmetic. */
final class ExactStepping {
    private ExactStepping() {}

    private record Wide(double high, double low) {
        static Wide of(double value) {
            return new Wide(value, 0);
        }

        static Wide normalised(double high, double low) {
            double sum = high + low;
            return new Wide(sum, low - (sum - high));
        }

        Wide plus(Wide other) {
            double sum = high + other.high;
            double part = sum - high;
            return normalised(sum, (high - (sum - part)) + (other.high - part) + low + other.low);
        }

        Wide minus(Wide other) {
            return plus(new Wide(-other.high, -other.low));
        }

        Wide times(Wide other) {
            double product = high * other.high;
            return normalised(product, Math.fma(high, other.high, -product) + high * other.low + low * other.high);
        }

        Wide over(Wide other) {
            double quotient = high / other.high;
            return normalised(quotient, minus(other.times(of(quotient))).high / other.high);
        }
    }

    /** The state at every step and node. */
    static double[][] states(Study study, double[] point) {
        int n = study.cells();
        double[] midpoints =
                IntStream.range(0, n).mapToDouble(i -> (i + 0.5) / n).toArray();
        double[] u = study.setup()
                .settings()
                .get(ParabolicModel.COEFFICIENT)
                .at(midpoints)
                .evaluate(point);
        Formula source = Formula.parse(study.source(), List.of("t", "x"));
        Formula initial = Formula.parse(study.initial(), List.of("x"));
        Wide tau = Wide.of(study.endTime()).over(Wide.of(study.steps()));
        Wide sixth = Wide.of(1).over(Wide.of(6.0 * n));
        Wide[] off = new Wide[n];
        Wide[] inverse = new Wide[n];
        Wide[] q = new Wide[n + 1];
        Arrays.fill(q, Wide.of(0));
        Arrays.setAll(off, i -> sixth.minus(tau.times(Wide.of(u[i])).times(Wide.of(n))));
        inverse[0] = Wide.of(0);
        // A pivot is its reduced row's sum less the next entry; the textbook form would cancel at extreme contrasts.
        Wide reduction = Wide.of(1);
        for (int i = 1; i < n; i++) {
            Wide rowSum = sixth.times(Wide.of(6)).minus(off[i - 1].times(reduction));
            inverse[i] = Wide.of(1).over(rowSum.minus(off[i]));
            reduction = rowSum.times(inverse[i]);
            q[i] = Wide.of(initial.evaluate((double) i / n));
        }
        double[][] states = new double[study.steps() + 1][];
        states[0] = Stream.of(q).mapToDouble(Wide::high).toArray();
        Wide[] y = q.clone();
        for (int step = 1; step <= study.steps(); step++) {
            double t = step == study.steps() ? study.endTime() : study.endTime() * step / study.steps();
            double[] load = load(source, t, n);
            for (int i = 1; i < n; i++) {
                Wide side = q[i].times(Wide.of(4)).plus(q[i - 1]).plus(q[i + 1]).times(sixth);
                y[i] = side.plus(tau.times(Wide.of(load[i])))
                        .minus(off[i - 1].times(y[i - 1]))
                        .times(inverse[i]);
            }
            states[step] = new double[n + 1];
            for (int i = n - 1; i > 0; i--) {
                q[i] = y[i].minus(off[i].times(inverse[i]).times(q[i + 1]));
                states[step][i] = q[i].high();
            }
        }
        return states;
    }

    private static double[] load(Formula source, double t, int cells) {
        double[] load = new double[cells + 1];
        double[] gauss = {0.5 - 0.5 / Math.sqrt(3), 0.5 + 0.5 / Math.sqrt(3)};
        for (int cell = 0; cell < cells; cell++) {
            for (double place : gauss) {
                double share = source.evaluate(t, (cell + place) / cells) / (2 * cells);
                load[cell] += (1 - place) * share;
                load[cell + 1] += place * share;
            }
        }
        return load;
    }

    /** Interpolates the states at a probe. */
    static double at(Study study, double[][] states, double[] probe) {
        double t = probe[0] / study.endTime() * study.steps();
        double x = probe[1] * study.cells();
        int step = Math.min((int) t, study.steps() - 1);
        int node = Math.min((int) x, study.cells() - 1);
        double before = (node + 1 - x) * states[step][node] + (x - node) * states[step][node + 1];
        double after = (node + 1 - x) * states[step + 1][node] + (x - node) * states[step + 1][node + 1];
        return (step + 1 - t) * before + (t - step) * after;
    }
}
