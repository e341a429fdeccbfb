package dev.quadrille.parabolic;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.expansion.SampledExpansion;
import java.util.Arrays;
import java.util.List;

/** The probes' values, followed by the coefficient on each cell. */
record WithCoefficient(BatchSimulator plain, int probes, SampledExpansion coefficient) implements BatchSimulator {
    @Override
    public List<Parameter> parameters() {
        return plain.parameters();
    }

    @Override
    public int lanes() {
        return plain.lanes();
    }

    @Override
    public Accuracy accuracy(int output) {
        return output < probes ? plain.accuracy(output) : coefficient.accuracy();
    }

    @Override
    public double[][] solveAll(double[][] points) {
        double[][] outputs = plain.solveAll(points);
        double[] field = new double[coefficient.size()];
        for (int p = 0; p < points.length; p++) {
            coefficient.evaluate(points[p], field);
            outputs[p] = Arrays.copyOf(outputs[p], probes + field.length);
            System.arraycopy(field, 0, outputs[p], probes, field.length);
        }
        return outputs;
    }
}
