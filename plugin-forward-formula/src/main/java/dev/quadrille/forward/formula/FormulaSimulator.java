package dev.quadrille.forward.formula;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates every probe's formula at a point. */
final class FormulaSimulator implements Simulator {
    private final List<Parameter> parameters;
    private final Probe[] probes;
    private final int variables;
    private final RoundingErrors errors;
    /** Filled on demand. Threads that race compute equal values. */
    private final @Nullable Accuracy[] accuracies;

    FormulaSimulator(List<Parameter> parameters, List<Probe> probes, int variables, RoundingErrors errors) {
        this.parameters = parameters;
        this.probes = probes.toArray(new Probe[0]);
        this.variables = variables;
        this.errors = errors;
        this.accuracies = new Accuracy[probes.size()];
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public double[] solve(double[] point) {
        double[] values = variables == parameters.size() ? point : Arrays.copyOf(point, variables);
        double[] outputs = new double[probes.length];
        for (int i = 0; i < probes.length; i++) {
            outputs[i] = probes[i].evaluate(values);
            if (!Double.isFinite(outputs[i])) {
                Value text = new Value(probes[i].formula().toString(), Origin.inCode(""));
                throw new SolveException("the quantity " + text + " of probe " + (i + 1) + " is " + outputs[i]
                        + "; it must be finite wherever the prior allows");
            }
        }
        return outputs;
    }

    @Override
    public Accuracy accuracy(int output) {
        Accuracy accuracy = accuracies[output];
        if (accuracy == null) {
            accuracy = errors.of(probes[output]);
            accuracies[output] = accuracy;
        }
        return accuracy;
    }
}
