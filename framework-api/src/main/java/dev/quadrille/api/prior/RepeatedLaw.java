package dev.quadrille.api.prior;

import dev.quadrille.api.Interval;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Independent slices of a field, one after another, each with the same law. */
public record RepeatedLaw(JointLaw slice, int count) implements JointLaw {
    /** A single slice keeps its own law, with all its abilities. */
    public static JointLaw of(JointLaw slice, int count) {
        return count == 1 ? slice : new RepeatedLaw(slice, count);
    }

    @Override
    public int dimension() {
        return slice.dimension() * count;
    }

    @Override
    public StandardVariable standard(int variable) {
        return slice.standard(variable % slice.dimension());
    }

    @Override
    public void fromStandard(double[] standard, double[] point) {
        double[] values = new double[slice.dimension()];
        for (int k = 0; k < count; k++) {
            slice.fromStandard(part(standard, k), values);
            System.arraycopy(values, 0, point, k * values.length, values.length);
        }
    }

    @Override
    public double logDensity(double[] point) {
        return IntStream.range(0, count)
                .mapToDouble(k -> slice.logDensity(part(point, k)))
                .sum();
    }

    @Override
    public Interval support(int parameter) {
        return slice.support(parameter % slice.dimension());
    }

    private double[] part(double[] all, int k) {
        return Arrays.copyOfRange(all, k * slice.dimension(), (k + 1) * slice.dimension());
    }
}
