package dev.quadrille.engine.evaluator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.engine.study.PreparedModel;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A simulator whose every answer is checked and weighed against the data, and whose failures name their point. */
public final class CheckedModel {
    private static final int MOST_NAMED = 12;

    private final Simulator simulator;
    private final List<Parameter> parameters;
    private final PreparedModel model;
    private final int outputCount;
    private final String name;
    private final ToDoubleBiFunction<double[], double[]> misfit;

    /** With extras, the outputs end with the model's by-products, which need not be finite. */
    public CheckedModel(PreparedModel model, boolean withExtras, ToDoubleBiFunction<double[], double[]> misfit) {
        this(
                model,
                model.simulator(withExtras),
                model.outputs() + (withExtras ? model.extras() : 0),
                misfit,
                "the model");
    }

    private CheckedModel(
            PreparedModel model,
            Simulator simulator,
            int outputCount,
            ToDoubleBiFunction<double[], double[]> misfit,
            String name) {
        this.simulator = simulator;
        this.name = name;
        this.parameters = model.parameters();
        this.model = model;
        this.outputCount = outputCount;
        this.misfit = misfit;
    }

    CheckedModel onLevel(Simulator other, MeshLevel level) {
        return new CheckedModel(model, other, outputCount, misfit, name + " with " + level.name());
    }

    int dimension() {
        return parameters.size();
    }

    int lanes() {
        return simulator instanceof BatchSimulator batch ? Math.max(1, batch.lanes()) : 1;
    }

    /** Solves one point, or throws a {@link SolveException} that names it. */
    public Solution solve(double[] point) {
        return checked(point, at(point, "", () -> simulator.solve(point)));
    }

    private <T> T at(double[] point, String part, Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new SolveException(failure(point, part + reason(e)), e);
        }
    }

    boolean hasAdjoint() {
        return simulator instanceof AdjointSimulator;
    }

    /** Its gradients take missing weights as 0. */
    Linearisation linearise(double[] given) {
        double[] point = given.clone();
        AdjointSimulator adjoint = (AdjointSimulator) simulator;
        Linearisation unchecked = at(point, "", () -> adjoint.linearise(point));
        double[] outputs = checked(point, at(point, "", unchecked::outputs)).outputs();
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return outputs.clone();
            }

            @Override
            public double[] adjoint(double[] weights) {
                return at(
                        point,
                        "in its adjoint, ",
                        () -> checkedGradient(unchecked.adjoint(Arrays.copyOf(weights, model.probes()))));
            }
        };
    }

    private double[] checkedGradient(double[] gradient) {
        if (gradient.length != dimension()) {
            throw new SolveException("it gave " + gradient.length + " derivatives for " + dimension() + " parameters");
        }
        for (int j = 0; j < gradient.length; j++) {
            if (!Double.isFinite(gradient[j])) {
                throw new SolveException("it gave " + gradient[j] + " for the derivative by "
                        + parameters.get(j).name());
            }
        }
        return gradient;
    }

    /**
     * Solves the points with indices in [from, to).
     *
     * @param buffers the calling thread's own, for reuse; entries are made as they are needed
     * @throws SolveException for the first of them that fails
     */
    void solve(Points points, int from, int to, List<double[]> buffers, Solution[] solutions) {
        int atOnce = simulator instanceof BatchSimulator ? to - from : 1;
        while (buffers.size() < atOnce) {
            buffers.add(new double[dimension()]);
        }
        if (simulator instanceof BatchSimulator batch) {
            double[][] chunk = new double[atOnce][];
            for (int k = 0; k < atOnce; k++) {
                chunk[k] = buffers.get(k);
                points.write(from + k, chunk[k]);
            }
            double[][] outputs = solveAll(batch, chunk);
            for (int k = 0; k < atOnce; k++) {
                solutions[from + k] = checked(chunk[k], outputs[k]);
            }
        } else {
            double[] point = buffers.get(0);
            for (int i = from; i < to; i++) {
                points.write(i, point);
                solutions[i] = solve(point);
            }
        }
    }

    private double[][] solveAll(BatchSimulator batch, double[][] chunk) {
        try {
            double[][] outputs = batch.solveAll(chunk);
            if (outputs.length != chunk.length) {
                throw new SolveException("it gave " + outputs.length + " solutions for " + chunk.length + " points");
            }
            return outputs;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            // The point to blame is the first that fails alone.
            for (int k = 0; k < chunk.length && chunk.length > 1; k++) {
                solve(chunk[k]);
            }
            String where = chunk.length > 1 ? " (in a batch from this point on, though at no point alone)" : "";
            throw new SolveException(failure(chunk[0], reason(e) + where), e);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Solution checked(double[] point, double @Nullable [] outputs) {
        if (outputs == null || outputs.length != outputCount) {
            throw new SolveException(failure(
                    point,
                    "it gave " + (outputs == null ? "no" : outputs.length) + " outputs for " + outputCount
                            + (outputCount > model.probes() ? " probes and values of fields" : " probes")));
        }
        for (int i = 0, checked = model.outputs(); i < checked; i++) {
            if (!Double.isFinite(outputs[i])) {
                throw new SolveException(failure(point, "it gave " + outputs[i] + " for " + model.describe(i)));
            }
        }
        // An identity model may hand back the buffer, which the next point overwrites.
        return new Solution(outputs == point ? outputs.clone() : outputs, misfit.applyAsDouble(point, outputs));
    }

    static String reason(Throwable thrown) {
        return thrown instanceof SolveException || thrown instanceof InputException
                ? String.valueOf(thrown.getMessage())
                : thrown.toString();
    }

    private String failure(double[] point, String reason) {
        return name + " failed at " + describe(point) + ": " + reason;
    }

    /** Of many parameters, most usually share one value, as on a sparse grid; the others say where the point is. */
    private String describe(double[] point) {
        if (point.length <= MOST_NAMED) {
            return point.length == 0
                    ? "its only point"
                    : named(IntStream.range(0, point.length).toArray(), point);
        }
        if (model.unknownField().isPresent()) {
            return "a value of " + model.unknownField().get().name();
        }
        double usual = Collections.max(
                        Arrays.stream(point)
                                .boxed()
                                .collect(Collectors.groupingBy(x -> x, TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
        int[] others = IntStream.range(0, point.length)
                .filter(j -> Double.compare(point[j], usual) != 0)
                .toArray();
        if (others.length > MOST_NAMED) {
            int[] first = others.length > point.length / 2
                    ? IntStream.range(0, MOST_NAMED).toArray()
                    : Arrays.copyOf(others, MOST_NAMED);
            return named(first, point) + ", ... (" + point.length + " parameters)";
        }
        return others.length == 0
                ? parameters.get(0).name() + " = ... = "
                        + parameters.get(point.length - 1).name() + " = " + usual
                : named(others, point) + " and every other parameter = " + usual;
    }

    private String named(int[] indices, double[] point) {
        return Arrays.stream(indices)
                .mapToObj(j -> parameters.get(j).name() + " = " + point[j])
                .collect(Collectors.joining(", "));
    }
}
