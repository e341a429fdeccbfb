package dev.quadrille.engine.evaluator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.study.Outcome;
import dev.quadrille.api.study.Solver;
import dev.quadrille.engine.study.PreparedModel;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A simulator whose every answer is checked, and whose failures name their point and are dealt with by the policy. */
public final class CheckedModel {
    private final Simulator simulator;
    private final PreparedModel model;
    private final Solver.Variant variant;
    private final FailurePolicy policy;
    private final String name;
    private final int outputCount;

    /** With extras, the outputs end with the model's by-products, which need not be finite. */
    public CheckedModel(PreparedModel model, boolean withExtras, FailurePolicy policy) {
        this(model, model.simulator(withExtras), new Solver.Variant(0, withExtras), policy, "the model");
    }

    private CheckedModel(
            PreparedModel model, Simulator simulator, Solver.Variant variant, FailurePolicy policy, String name) {
        this.simulator = simulator;
        this.model = model;
        this.variant = variant;
        this.policy = policy;
        this.name = name;
        outputCount = model.outputs() + (variant.withExtras() ? model.extras() : 0);
    }

    CheckedModel onLevel(Simulator other, MeshLevel level) {
        return new CheckedModel(
                model, other, new Solver.Variant(level.number(), false), policy, name + " with " + level.name());
    }

    Solver.Variant variant() {
        return variant;
    }

    int dimension() {
        return model.parameters().size();
    }

    int outputs() {
        return outputCount;
    }

    int lanes() {
        return simulator instanceof BatchSimulator batch ? Math.max(1, batch.lanes()) : 1;
    }

    /** Whether the model gains from being given several points at once. */
    boolean takesBatches() {
        return simulator instanceof BatchSimulator
                && (lanes() > 1 || model.own(variant.withExtras()) instanceof BatchSimulator);
    }

    /** Solves one point, or throws a {@link SolveException} that names it. */
    public double[] solve(double[] point) {
        double[] outputs;
        try {
            outputs = simulator.solve(point);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw failure(point, reason(e), e);
        }
        return checked(point, outputs);
    }

    /**
     * Solves one point, with retries.
     *
     * @param givenUp whether the solve is no longer wanted, in which case its failure may be an interrupt's doing
     * @throws SolveException if it fails and the policy does not forgive that
     */
    Outcome attempt(double[] point, BooleanSupplier givenUp) {
        return attempt(() -> solve(point), policy.retries(), givenUp);
    }

    Outcome attempt(Supplier<double[]> work, BooleanSupplier givenUp) {
        return attempt(work, policy.retries(), givenUp);
    }

    private Outcome attempt(Supplier<double[]> work, int retries, BooleanSupplier givenUp) {
        for (int retry = 0; ; retry++) {
            try {
                return Outcome.of(work.get());
            } catch (SolveException e) {
                if (retry >= retries || wasInterrupted(e, givenUp)) {
                    return verdict(e, givenUp);
                }
            }
        }
    }

    private Outcome verdict(SolveException failure, BooleanSupplier givenUp) {
        if (wasInterrupted(failure, givenUp)) {
            throw new CancellationException("the run was cancelled");
        }
        if (!policy.forgives(failure)) {
            throw failure;
        }
        return Outcome.failed(String.valueOf(failure.getMessage()));
    }

    private static boolean wasInterrupted(Throwable failure, BooleanSupplier givenUp) {
        return givenUp.getAsBoolean()
                || Thread.currentThread().isInterrupted()
                || Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .limit(8)
                        .anyMatch(InterruptedException.class::isInstance);
    }

    /** As {@link #attempt(double[], BooleanSupplier)} for each point, in one call of a model that {@link #takesBatches}. */
    Outcome[] attemptAll(double[][] points, BooleanSupplier givenUp) {
        if (points.length == 1) {
            return new Outcome[] {attempt(points[0], givenUp)};
        }
        double[][] outputs;
        try {
            outputs = ((BatchSimulator) simulator).solveAll(points);
            if (outputs.length != points.length) {
                throw new SolveException("it gave " + outputs.length + " solutions for " + points.length + " points");
            }
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            return attemptApart(points, e, givenUp);
        }
        Outcome[] outcomes = new Outcome[points.length];
        for (int k = 0; k < points.length; k++) {
            try {
                outcomes[k] = Outcome.of(checked(points[k], outputs[k]));
            } catch (SolveException e) {
                double[] point = points[k];
                outcomes[k] = policy.retries() == 0
                        ? verdict(e, givenUp)
                        : attempt(() -> solve(point), policy.retries() - 1, givenUp);
            }
        }
        return outcomes;
    }

    /** A batch fails as a whole. The points to blame are those that fail alone; the others keep their lanes if they can. */
    private Outcome[] attemptApart(double[][] points, Throwable thrown, BooleanSupplier givenUp) {
        if (wasInterrupted(thrown, givenUp)) {
            throw new CancellationException("the run was cancelled");
        }
        int part = points.length > lanes() ? lanes() : 1;
        Outcome[] outcomes = new Outcome[points.length];
        for (int from = 0; from < points.length; from += part) {
            Outcome[] some =
                    attemptAll(Arrays.copyOfRange(points, from, Math.min(points.length, from + part)), givenUp);
            System.arraycopy(some, 0, outcomes, from, some.length);
        }
        if (policy.isStrict()) {
            throw failure(
                    points[0], reason(thrown) + " (in a batch from this point on, though at no point alone)", thrown);
        }
        return outcomes;
    }

    boolean hasAdjoint() {
        return simulator instanceof AdjointSimulator;
    }

    /** The number of weights that a gradient takes. */
    int weights() {
        return model.probes();
    }

    /** It and its gradients throw as {@link #solve} does. */
    Linearisation linearise(double[] point) {
        AdjointSimulator adjoint = (AdjointSimulator) simulator;
        Linearisation unchecked = at(point, "", () -> adjoint.linearise(point));
        double[] outputs = checked(point, at(point, "", unchecked::outputs));
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return outputs.clone();
            }

            @Override
            public double[] adjoint(double[] weights) {
                return at(point, "in its adjoint, ", () -> checkedGradient(unchecked.adjoint(weights)));
            }
        };
    }

    private <T> T at(double[] point, String part, Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw failure(point, part + reason(e), e);
        }
    }

    private double[] checkedGradient(double[] gradient) {
        if (gradient.length != dimension()) {
            throw new InputException("it gave " + gradient.length + " derivatives for " + dimension() + " parameters");
        }
        for (int j = 0; j < gradient.length; j++) {
            if (!Double.isFinite(gradient[j])) {
                throw new SolveException("it gave " + gradient[j] + " for the derivative by "
                        + model.parameters().get(j).name());
            }
        }
        return gradient;
    }

    @SuppressWarnings("ReferenceEquality")
    private double[] checked(double[] point, double @Nullable [] outputs) {
        if (outputs == null || outputs.length != outputCount) {
            String reason = "it gave " + (outputs == null ? "no" : outputs.length) + " outputs for " + outputCount
                    + (outputCount > model.probes() ? " probes and values of fields" : " probes");
            throw failure(point, reason, new InputException(reason));
        }
        for (int i = 0, checked = model.outputs(); i < checked; i++) {
            if (!Double.isFinite(outputs[i])) {
                throw new SolveException(message(point, "it gave " + outputs[i] + " for " + model.describe(i)));
            }
        }
        // An identity model may hand back the buffer, which the next point overwrites.
        return outputs == point ? outputs.clone() : outputs;
    }

    static String reason(Throwable thrown) {
        return thrown instanceof SolveException
                        || thrown instanceof InputException
                        || thrown instanceof UncheckedIOException
                ? String.valueOf(thrown.getMessage())
                : thrown.toString();
    }

    private SolveException failure(double[] point, String reason, Throwable cause) {
        return new SolveException(message(point, reason), cause);
    }

    private String message(double[] point, String reason) {
        return name + " failed at " + new PointNames(model).describe(point) + ": " + reason;
    }
}
