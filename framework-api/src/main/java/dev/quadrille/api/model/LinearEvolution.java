package dev.quadrille.api.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A linear model in backward Euler steps of length tau: (M + tau L) q_n = M q_(n-1) + tau M f_n, on the free nodes of
 * its domain, with M and L constant in time. The unknown is q_0, with f = 0, or else f_1 ... f_steps, with q_0 = 0.
 * Solves and adjoints follow from the methods here, and so does the {@code low-rank} estimator.
 *
 * <p>Threads may call every method at once. No method changes or keeps an array that it is given.
 */
@ConsumerType
public interface LinearEvolution extends NodalSimulator, AdjointSimulator {
    /** A factored matrix. */
    @ConsumerType
    interface Solver {
        /** A new array: the inverse of the matrix, or of its transpose, times b. */
        double[] solve(double[] b, boolean transposed);
    }

    int steps();

    double stepLength();

    /** Whether the unknown is the source, with a slice for each step. */
    boolean sourceIsUnknown();

    /** A new array: M x, or M' x. */
    double[] mass(double[] x, boolean transposed);

    /** A new array: L x, or L' x. */
    double[] operator(double[] x, boolean transposed);

    /**
     * Factors M + shift L, for a positive shift.
     *
     * @throws SolveException if it is singular
     */
    Solver factor(double shift);

    /** What each output reads, in the order of the probes. */
    List<Reading> readings();

    /** Whether M and L are both symmetric, which allows sharper error bounds and so less work. */
    default boolean symmetric() {
        return false;
    }

    /** The steps at which the study asks for whole fields, ascending. */
    default List<Integer> snapshots() {
        return List.of();
    }

    /** The slices of the unknown that results show: a source's at the snapshots, or else in the middle and at the end. */
    default List<Integer> shownSlices() {
        if (!sourceIsUnknown()) {
            return List.of(0);
        }
        return (snapshots().isEmpty() ? List.of(steps() / 2, steps()) : snapshots())
                .stream().map(step -> Math.max(step - 1, 0)).distinct().toList();
    }

    /** What results call a slice of the unknown. */
    default String sliceName(int slice) {
        return unknown().name() + (sourceIsUnknown() ? at(slice + 1) : "");
    }

    /** What results call the state at a snapshot. */
    default String stateName(int step) {
        return "state" + at(step);
    }

    private String at(int step) {
        return "-at-"
                + new BigDecimal(step * stepLength(), new MathContext(9))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** This factors at each call; a model that keeps its {@link TimeStepper} is faster. */
    default TimeStepper stepper() {
        return new TimeStepper(this, factor(stepLength()), readings());
    }

    @Override
    default double[] solve(double[] point) {
        return stepper().forward(point, (_, _) -> {});
    }

    @Override
    default Linearisation linearise(double[] point) {
        TimeStepper stepper = stepper();
        double[] outputs = stepper.forward(point, (_, _) -> {});
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return outputs.clone();
            }

            @Override
            public double[] adjoint(double[] weights) {
                double[] gradient = new double[unknown().size()];
                stepper.adjoint(
                        weights,
                        (part, slice) -> System.arraycopy(part, 0, gradient, slice * part.length, part.length));
                return gradient;
            }
        };
    }
}
