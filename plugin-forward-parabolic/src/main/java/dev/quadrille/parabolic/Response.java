package dev.quadrille.parabolic;

import java.util.ArrayList;
import java.util.List;

/**
 * How one mode answers a sequence of loads: y_n = rho (y_(n-1) + g_n) from y_0 = 0, at chosen steps. Stretches on which
 * g is linear are crossed in closed form.
 */
final class Response {
    private static final int SHORTEST_LINE = 32;
    private static final int BLOCK = 8;

    /** The loads from {@code from} to before {@code to}. */
    private record Stretch(int from, int to, boolean linear) {}

    private final double[] loads;
    /** For each chosen step, the stretches that lead to it from the one before. */
    private final Stretch[][] stretches;

    /** @param steps ascending from 0 */
    Response(double[] loads, int[] steps) {
        this.loads = loads;
        stretches = new Stretch[steps.length][0];
        for (int k = 1; k < steps.length; k++) {
            List<Stretch> found = new ArrayList<>();
            divide(steps[k - 1], steps[k], found);
            stretches[k] = found.toArray(new Stretch[0]);
        }
    }

    private void divide(int from, int to, List<Stretch> found) {
        boolean linear = to - from >= SHORTEST_LINE && isLinear(from, to);
        if (!linear && to - from >= 2 * SHORTEST_LINE) {
            divide(from, (from + to) / 2, found);
            divide((from + to) / 2, to, found);
            return;
        }
        int last = found.size() - 1;
        if (last >= 0
                && found.get(last).linear() == linear
                && (!linear || isLinear(found.get(last).from(), to))) {
            found.set(last, new Stretch(found.get(last).from(), to, linear));
        } else {
            found.add(new Stretch(from, to, linear));
        }
    }

    private boolean isLinear(int from, int to) {
        double end = loads[to - 1];
        double slope = slope(from, to);
        double rounding = 4 * Math.ulp(Math.max(Math.abs(loads[from]), Math.abs(end)));
        for (int n = from; n < to; n++) {
            if (Math.abs(Math.fma(slope, n - (to - 1), end) - loads[n]) > rounding) {
                return false;
            }
        }
        return true;
    }

    private double slope(int from, int to) {
        return (loads[to - 1] - loads[from]) / (to - 1 - from);
    }

    /** About how many cycles {@link #at} takes. */
    double cost() {
        double cost = 0;
        for (Stretch[] leg : stretches) {
            for (Stretch stretch : leg) {
                cost += stretch.linear() ? 100 : 10 + stretch.to() - stretch.from();
            }
        }
        return cost;
    }

    /**
     * The mode's value at each chosen step.
     *
     * @param loss 1 - rho, given apart because the powers of a rounded rho near 1 would drift
     */
    double[] at(double rho, double loss) {
        double[] values = new double[stretches.length];
        double sum = 0;
        for (int k = 1; k < values.length; k++) {
            for (Stretch stretch : stretches[k]) {
                sum = stretch.linear() ? leap(sum, stretch, rho, loss) : walk(sum, stretch, rho, loss);
            }
            values[k] = rho * sum;
        }
        return values;
    }

    /** Finds rho^m and the sums of rho^k and k rho^k over k below m, by doubling m. */
    private double leap(double sum, Stretch stretch, double rho, double loss) {
        int length = stretch.to() - stretch.from();
        double power = rho;
        double level = 1;
        double ramp = 0;
        int m = 1;
        for (int bit = Integer.highestOneBit(length) >> 1; bit > 0; bit >>= 1) {
            ramp = Math.fma(power, Math.fma(m, level, ramp), ramp);
            level = Math.fma(power, level, level);
            power *= power;
            m *= 2;
            if ((length & bit) != 0) {
                ramp = Math.fma(m, power, ramp);
                level += power;
                power *= rho;
                m++;
            }
            if (power > 0.5) {
                power = Math.fma(-loss, level, 1);
            }
        }
        return power * sum + (loads[stretch.to() - 1] * level - slope(stretch.from(), stretch.to()) * ramp);
    }

    /** Steps in blocks, whose inner sums the processor can overlap. */
    private double walk(double start, Stretch stretch, double rho, double loss) {
        double rho2 = rho * rho;
        double rho4 = rho2 * rho2;
        double blockLoss = loss * (1 + rho) * (1 + rho2) * (1 + rho4);
        double sum = start;
        int n = stretch.from();
        for (; n + BLOCK <= stretch.to(); n += BLOCK) {
            double block = Math.fma(four(n, rho), rho4, four(n + 4, rho));
            sum = decay(sum, block, rho4 * rho4, blockLoss);
        }
        for (; n < stretch.to(); n++) {
            sum = decay(sum, loads[n], rho, loss);
        }
        return sum;
    }

    private double four(int n, double rho) {
        return Math.fma(Math.fma(Math.fma(loads[n], rho, loads[n + 1]), rho, loads[n + 2]), rho, loads[n + 3]);
    }

    private static double decay(double sum, double load, double rho, double loss) {
        return loss < 0.5 ? sum + Math.fma(-loss, sum, load) : Math.fma(rho, sum, load);
    }
}
