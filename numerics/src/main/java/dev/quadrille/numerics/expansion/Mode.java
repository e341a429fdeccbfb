package dev.quadrille.numerics.expansion;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One sampled mode. A local mode keeps its non-zeros alone.
 *
 * @param sites where the values belong, or null if there is one for every site
 */
record Mode(double[] values, int @Nullable [] sites) {
    /** Below this share of non-zeros, scattered updates beat a vectorised pass over all sites. */
    private static final int LOCAL_ONE_IN = 6;

    static Mode of(double[] all) {
        int count = 0;
        for (double value : all) {
            count += value != 0 ? 1 : 0;
        }
        if (count > all.length / LOCAL_ONE_IN) {
            return new Mode(all, null);
        }
        double[] values = new double[count];
        int[] sites = new int[count];
        for (int site = 0, k = 0; k < count; site++) {
            if (all[site] != 0) {
                values[k] = all[site];
                sites[k++] = site;
            }
        }
        return new Mode(values, sites);
    }

    boolean isLocal() {
        return sites != null;
    }

    /** The site of {@code values[k]}. */
    int site(int k) {
        return sites == null ? k : sites[k];
    }

    long bytes() {
        return (long) values.length * (Double.BYTES + (isLocal() ? Integer.BYTES : 0));
    }

    void addTo(double[] field, double weight) {
        int[] at = Objects.requireNonNull(sites, "only local modes are added one by one");
        for (int k = 0; k < at.length; k++) {
            field[at[k]] = Math.fma(values[k], weight, field[at[k]]);
        }
    }
}
