package dev.quadrille.numerics.expansion;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.Fact;
import dev.quadrille.numerics.kernel.Combiner;
import dev.quadrille.numerics.kernel.Exponentials;
import dev.quadrille.numerics.kernel.Loops;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An {@link Expansion} at a model's sites. Threads may share it. A field's bits depend on its point alone, and its cost follows
 * the non-zeros of the modes whose y_j is not 0.
 */
public final class SampledExpansion {
    /** Sites summed at a time, so that the running sum stays in the first-level cache. */
    private static final int TILE = 2048;

    private final Expansion expansion;
    private final boolean log;
    private final Sites sites;
    private final double[] mean;
    private final Mode[] modes;
    private final List<Fact> facts;
    private final int[] local;
    private final int[] global;
    private final WarmUp<Combiner> combiner = Combiner.warmUp();
    private final WarmUp<Exponentials> exponentials = Exponentials.warmUp();

    SampledExpansion(Expansion expansion, Sites sites, double[] mean, Mode[] modes, List<Fact> facts) {
        this.expansion = expansion;
        this.log = expansion.isLog();
        this.sites = sites;
        // Adding 0 turns -0 into 0, so that a term with weight 0 changes no bit.
        this.mean = Arrays.stream(mean).map(value -> value + 0.0).toArray();
        this.modes = modes;
        this.facts = facts;
        local = IntStream.range(0, modes.length).filter(j -> modes[j].isLocal()).toArray();
        global = IntStream.range(0, modes.length)
                .filter(j -> !modes[j].isLocal())
                .toArray();
    }

    /** The number of sites. */
    public int size() {
        return mean.length;
    }

    /** What a simulator should report of this field: the share of a covariance's variance that the modes keep. */
    public List<Fact> facts() {
        return facts;
    }

    /** The rounding in each value of a field that stays clear of 0. */
    public Accuracy accuracy() {
        return new Accuracy((16.0 + modes.length) * Math.ulp(1.0), 0);
    }

    /** The field at every site, for one value of each y_j. */
    public double[] evaluate(double[] point) {
        double[] field = new double[size()];
        evaluate(point, field);
        return field;
    }

    /** Writes the field into an array of {@link #size} values. With {@code log} it may overflow or reach 0. */
    public void evaluate(double[] point, double[] field) {
        evaluateAll(new double[][] {point}, new double[][] {field});
    }

    /** Writes each point's field into the array of the same index; faster for many points than one by one. */
    public void evaluateAll(double[][] points, double[][] fields) {
        for (int p = 0; p < points.length; p++) {
            start(points[p], fields[p]);
        }
        for (int from = 0; from < points.length && global.length > 0; from += Combiner.SUMS) {
            int to = Math.min(points.length, from + Combiner.SUMS);
            addGlobal(Arrays.copyOfRange(points, from, to), Arrays.copyOfRange(fields, from, to));
        }
        for (int p = 0; p < points.length && log; p++) {
            exponentials.current().exp(fields[p]);
            // About a nanosecond each.
            exponentials.worked(size());
        }
    }

    /** Writes the mean and the local modes. */
    private void start(double[] point, double[] field) {
        if (point.length != modes.length || field.length != size()) {
            throw new IllegalArgumentException("a point needs " + modes.length + " values, and a field " + size());
        }
        System.arraycopy(mean, 0, field, 0, size());
        for (int j : local) {
            if (point[j] != 0) {
                modes[j].addTo(field, point[j]);
            }
        }
    }

    /** Most coordinates of a sparse grid's points are 0, so points go together only if they share their modes. */
    private void addGlobal(double[][] points, double[][] fields) {
        double[][] rows = new double[global.length][];
        double[][] weights = new double[points.length][global.length];
        int count = 0;
        int nonZeros = 0;
        for (int j : global) {
            int before = nonZeros;
            for (int p = 0; p < points.length; p++) {
                weights[p][count] = points[p][j];
                nonZeros += points[p][j] != 0 ? 1 : 0;
            }
            if (nonZeros > before) {
                rows[count++] = modes[j].values();
            }
        }
        if (points.length == 1) {
            for (int from = 0; from < size(); from += TILE) {
                Loops.addCombination(fields[0], rows, weights[0], count, from, Math.min(size(), from + TILE));
            }
        } else if (points.length == Combiner.SUMS && nonZeros >= 3 * count) {
            for (int from = 0; from < size(); from += TILE) {
                combiner.current().add(fields, rows, weights, count, from, Math.min(size(), from + TILE));
            }
            combiner.worked((long) count * size() / 4);
        } else {
            for (int p = 0; p < points.length; p++) {
                addGlobal(new double[][] {points[p]}, new double[][] {fields[p]});
            }
        }
    }

    /**
     * The chain rule from a field to its point.
     *
     * @param field as {@link #evaluate} gave it
     * @param sensitivity the derivative of some number by the field's value at each site
     * @return that number's derivative by each y_j
     */
    public double[] gradient(double[] field, double[] sensitivity) {
        double[] gradient = new double[modes.length];
        for (int j = 0; j < modes.length; j++) {
            double[] values = modes[j].values();
            double sum = 0;
            for (int k = 0; k < values.length; k++) {
                int site = modes[j].site(k);
                sum += values[k] * (log ? field[site] * sensitivity[site] : sensitivity[site]);
            }
            gradient[j] = sum;
        }
        return gradient;
    }

    /**
     * Refuses a field that can be zero or negative at a site.
     *
     * @param supports the values that each y_j may take
     * @throws InputException naming the place and the cure
     */
    public void requirePositive(List<Interval> supports) {
        if (log) {
            return;
        }
        double[] least = mean.clone();
        double[] magnitude = new double[size()];
        for (int j = 0; j < modes.length; j++) {
            Interval support = supports.get(j);
            double[] values = modes[j].values();
            for (int k = 0; k < values.length; k++) {
                if (values[k] != 0) {
                    double term = values[k] * (values[k] > 0 ? support.lower() : support.upper());
                    if (Double.isInfinite(term)) {
                        throw expansion
                                .origin()
                                .error("can be negative at " + sites.describe(modes[j].site(k))
                                        + ", because the prior of y" + (j + 1)
                                        + " is unbounded; set log = true, which keeps"
                                        + " it positive, or use a bounded prior such as uniform");
                    }
                    least[modes[j].site(k)] += term;
                    magnitude[modes[j].site(k)] += Math.abs(term);
                }
            }
        }
        int worst = -1;
        for (int site = 0; site < size(); site++) {
            // What rounding leaves of an exact zero is a zero too.
            boolean positive = least[site] > 16 * Math.ulp(magnitude[site]);
            if (!positive && (worst < 0 || least[site] < least[worst])) {
                worst = site;
            }
        }
        if (worst >= 0) {
            throw expansion
                    .origin()
                    .error("can fall to " + Sites.brief(Math.max(-Double.MAX_VALUE, Math.min(least[worst], 0))) + " at "
                            + sites.describe(worst)
                            + " for the allowed parameters, and it must stay positive; raise its mean,"
                            + " shrink its modes or the parameters' range, or set log = true");
        }
    }
}
