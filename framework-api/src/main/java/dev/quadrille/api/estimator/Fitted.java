package dev.quadrille.api.estimator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The posterior of the model's outputs for the data. It is asked after the run, if at all, and costs no solve. */
@FunctionalInterface
@ConsumerType
public interface Fitted {
    /** So many equally weighted draws are enough to draw a band. */
    int DRAWS = 512;

    /** A median, and the 95% credible band; NaN where unknown. */
    record Band(double median, double lower, double upper) {}

    /** A band for each of the given data, which count from 0. */
    List<Band> at(int[] data);

    /** From weighted draws whose outputs begin with those for the data. */
    static Fitted of(List<Draw> draws) {
        double largest = Double.NEGATIVE_INFINITY;
        for (Draw draw : draws) {
            largest = Math.max(largest, draw.logWeight());
        }
        double[] weights = new double[draws.size()];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = Math.exp(draws.get(i).logWeight() - largest);
        }
        List<double[]> outputs = new ArrayList<>();
        for (int i : evenly(weights)) {
            outputs.add(draws.get(i).solution().outputs());
        }
        return data -> bands(outputs, data);
    }

    /**
     * The positions of {@link #DRAWS} equally weighted draws among weighted ones, or none if nothing has weight. The
     * golden ratio's multiples keep clear of any period in the draws' order.
     */
    static int[] evenly(double[] weights) {
        double[] sums = weights.clone();
        for (int i = 1; i < sums.length; i++) {
            sums[i] += sums[i - 1];
        }
        int[] chosen = new int[sums.length > 0 && sums[sums.length - 1] > 0 ? DRAWS : 0];
        for (int k = 0; k < chosen.length; k++) {
            int place = Arrays.binarySearch(sums, (k + 1) * (Math.sqrt(5) - 1) / 2 % 1 * sums[sums.length - 1]);
            chosen[k] = place < 0 ? -place - 1 : place;
        }
        return chosen;
    }

    /** The bands of some columns of equally weighted rows. */
    static List<Band> bands(List<double[]> rows, int[] columns) {
        List<Band> bands = new ArrayList<>();
        int size = rows.size();
        double[] values = new double[size];
        for (int column : columns) {
            for (int i = 0; i < size; i++) {
                values[i] = rows.get(i)[column];
            }
            Arrays.sort(values);
            bands.add(
                    size == 0
                            ? new Band(Double.NaN, Double.NaN, Double.NaN)
                            : new Band(values[size / 2], values[size / 40], values[size - 1 - size / 40]));
        }
        return bands;
    }
}
