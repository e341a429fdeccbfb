package dev.quadrille.engine.posterior;

import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/** An estimate's samples, read one parameter or prediction at a time. */
final class Cloud {
    private final List<Sample> samples = new ArrayList<>();
    private final double[] weights;
    private final double[][] predictions;
    private final double[][] parameters;
    private final double[] noiseScales;

    /** @param listed how many parameters the result lists: all or none */
    Cloud(List<Sample> given, Problem problem, ToDoubleFunction<double[]> noiseScale, int listed) {
        double[] merged = new double[given.size()];
        for (Sample sample : given) {
            if (samples.isEmpty()
                    || !Arrays.equals(sample.standard(), samples.getLast().standard())) {
                samples.add(sample);
            }
            merged[samples.size() - 1] += sample.weight();
        }
        weights = Vectors.scale(
                Arrays.copyOf(merged, size()), 1 / Arrays.stream(merged).sum());
        predictions = samples.stream().map(Sample::predictions).toArray(double[][]::new);
        parameters = new double[listed][size()];
        noiseScales = new double[size()];
        double[] point = new double[listed];
        for (int i = 0; i < size(); i++) {
            if (listed > 0) {
                problem.prior().fromStandard(samples.get(i).standard(), point);
            }
            store(i, point);
            noiseScales[i] = noiseScale.applyAsDouble(point);
        }
    }

    private void store(int sample, double[] point) {
        for (int j = 0; j < point.length; j++) {
            parameters[j][sample] = point[j];
        }
    }

    int size() {
        return samples.size();
    }

    double[] weights() {
        return weights;
    }

    /** Kish's. */
    double effectiveSize() {
        return 1 / Vectors.dot(weights, weights);
    }

    double noiseScale(int sample) {
        return noiseScales[sample];
    }

    /** The parameters count first, and then the problem's predictions. */
    double value(int sample, int quantity) {
        return quantity < parameters.length
                ? parameters[quantity][sample]
                : predictions[sample][quantity - parameters.length];
    }

    Weighted quantity(int quantity) {
        return quantity < parameters.length
                ? new Weighted(parameters[quantity], weights)
                : of(sample -> value(sample, quantity));
    }

    Weighted misfits() {
        return of(sample -> samples.get(sample).misfit());
    }

    Weighted of(IntToDoubleFunction valueAtSample) {
        double[] values = new double[size()];
        Arrays.setAll(values, valueAtSample);
        return new Weighted(values, weights);
    }
}
