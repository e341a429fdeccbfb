package dev.quadrille.umbridge;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the protocol's calls for one model, with one input vector and one output vector. */
final class ServedModel {
    /** A failure as the protocol names it. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        private final int status;
        private final String type;

        Refusal(int status, String type, String message) {
            super(message);
            this.status = status;
            this.type = type;
        }

        static Refusal invalidInput(String message) {
            return new Refusal(400, "InvalidInput", message);
        }

        int status() {
            return status;
        }

        Map<String, ?> reply() {
            return Map.of("error", Map.of("type", type, "message", String.valueOf(getMessage())));
        }
    }

    static final Set<String> POSTED_CALLS =
            Set.of("ModelInfo", "InputSizes", "OutputSizes", "Evaluate", "Gradient", "ApplyJacobian", "ApplyHessian");

    private final String name;
    private final Simulator simulator;
    private final List<Interval> support;
    private final int outputs;
    private final Semaphore turns;

    /** @param support where the simulator was prepared to solve; elsewhere it might be wrong without failing */
    ServedModel(String name, Simulator simulator, List<Interval> support, int outputs, int solvesAtOnce) {
        this.name = name;
        this.simulator = simulator;
        this.support = support;
        this.outputs = outputs;
        turns = new Semaphore(solvesAtOnce, true);
    }

    int requestLimit() {
        return Client.sizeLimit((long) support.size() + outputs);
    }

    Map<String, ?> info() {
        return Map.of("protocolVersion", 1.0, "models", List.of(name));
    }

    /** Checks in the protocol's order: the name, the call, then the input. */
    Map<String, ?> answer(String call, Map<String, Object> request) throws Refusal {
        if (!name.equals(request.get("name"))) {
            throw new Refusal(400, "ModelNotFound", "the only model's name is \"" + name + "\"");
        }
        boolean hasAdjoint = simulator instanceof AdjointSimulator;
        if (call.startsWith("Apply") || (call.equals("Gradient") && !hasAdjoint)) {
            throw new Refusal(400, "UnsupportedFeature", "the model does not support " + call);
        }
        if (request.get("config") instanceof Map<?, ?> config && !config.isEmpty()) {
            throw Refusal.invalidInput("the model takes no config; its settings are those of its study");
        }
        return switch (call) {
            case "InputSizes" -> Map.of("inputSizes", List.of(support.size()));
            case "OutputSizes" -> Map.of("outputSizes", List.of(outputs));
            case "Evaluate" -> Map.of("output", List.of(evaluate(point(request))));
            case "Gradient" -> Map.of("output", gradient(point(request), request));
            default ->
                Map.of(
                        "support",
                        Map.of(
                                "Evaluate",
                                true,
                                "Gradient",
                                hasAdjoint,
                                "ApplyJacobian",
                                false,
                                "ApplyHessian",
                                false));
        };
    }

    private double[] point(Map<String, Object> request) throws Refusal {
        double[] point = Json.joined(request.get("input"), support.size())
                .orElseThrow(() ->
                        Refusal.invalidInput("input must be a list of one list of " + support.size() + " numbers"));
        for (int j = 0; j < point.length; j++) {
            Interval allowed = support.get(j);
            if (!Double.isFinite(point[j]) || !allowed.contains(point[j])) {
                throw Refusal.invalidInput(simulator.parameters().get(j).name() + " is " + point[j]
                        + "; it must be a number within the study's prior, from " + allowed.lower() + " to "
                        + allowed.upper());
            }
        }
        return point;
    }

    private double[] evaluate(double[] point) throws Refusal {
        return compute(outputs, () -> simulator.solve(point));
    }

    private double[] gradient(double[] point, Map<String, Object> request) throws Refusal {
        for (String key : List.of("outWrt", "inWrt")) {
            if (!(request.get(key) instanceof Double index) || index != 0) {
                throw Refusal.invalidInput(key + " must be 0, since the model has one input and one output vector");
            }
        }
        if (!(request.get("sens") instanceof double[] weights)
                || weights.length != outputs
                || !Arrays.stream(weights).allMatch(Double::isFinite)) {
            throw Refusal.invalidInput("sens must be a list of " + outputs + " numbers");
        }
        return compute(
                point.length,
                () -> ((AdjointSimulator) simulator).linearise(point).adjoint(weights));
    }

    private double[] compute(int size, Supplier<double[]> solve) throws Refusal {
        double[] values;
        turns.acquireUninterruptibly();
        try {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            values = solve.get();
        } catch (CancellationException e) {
            throw e;
        } catch (UncheckedIOException e) {
            throw new Refusal(503, "Unavailable", String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw invalidOutput(e instanceof SolveException ? e.getMessage() : e.toString());
        } finally {
            turns.release();
        }
        if (values.length != size) {
            throw invalidOutput("it gave " + values.length + " numbers, not " + size);
        }
        for (int i = 0; i < size; i++) {
            if (!Double.isFinite(values[i])) {
                throw invalidOutput("number " + (i + 1) + " of its answer is " + values[i]);
            }
        }
        return values;
    }

    private static Refusal invalidOutput(@Nullable String reason) {
        return new Refusal(500, "InvalidOutput", "the model failed: " + reason);
    }
}
