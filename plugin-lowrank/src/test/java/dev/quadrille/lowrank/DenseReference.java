package dev.quadrille.lowrank;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.prior.FieldPriorSetup;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.RepeatedLaw;
import dev.quadrille.convection.ConvectionDiffusionModel;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.testkit.Setups;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.ojalgo.matrix.decomposition.SingularValue;
import org.ojalgo.matrix.store.MatrixStore;
import org.ojalgo.matrix.store.RawStore;

/** The posterior by a dense singular value decomposition of the model's solves at all unit vectors. */
final class DenseReference {
    private record Setup(Settings settings, Domain domain) implements FieldPriorSetup {}

    final LinearEvolution model;
    final double[] spectrum;
    final double logZ;
    private final JointLaw prior;
    private final double[] priorMean;
    private final double[] priorOutputs;

    /** For each standard variable, its effect on the unknown and on the outputs. */
    private final double[][] unknowns;

    private final double[][] outputs;
    private final double[][] directions;
    private final double[] mode;

    /** The first probes are the data's, with independent noise. */
    DenseReference(
            Map<String, ?> modelTable,
            Prior family,
            Map<String, ?> priorTable,
            List<Map<String, Object>> probes,
            double[] data,
            double noise) {
        model = (LinearEvolution)
                new ConvectionDiffusionModel().prepare(Setups.model(modelTable, probes, Interval.REAL_LINE));
        prior = RepeatedLaw.of(
                family.law(new Setup(Settings.of(priorTable), model.unknown().domain())),
                model.unknown().slices());
        int n = prior.dimension();
        priorMean = point(new double[n]);
        priorOutputs = model.solve(priorMean);
        unknowns = new double[n][];
        outputs = new double[n][];
        double[][] jacobian = new double[n][];
        for (int j = 0; j < n; j++) {
            double[] unit = new double[n];
            unit[j] = 1;
            unknowns[j] = Vectors.add(point(unit), -1, priorMean);
            outputs[j] = model.solve(unknowns[j]);
            jacobian[j] = Vectors.scale(Arrays.copyOf(outputs[j], data.length), 1 / noise);
        }
        SingularValue<Double> svd = SingularValue.R064.make(n, data.length);
        svd.decompose(RawStore.wrap(jacobian));
        MatrixStore<Double> left = svd.getU();
        double[] sigmas = svd.getSingularValues().toRawCopy1D();
        directions = IntStream.range(0, sigmas.length)
                .mapToObj(k -> left.sliceColumn(k).toRawCopy1D())
                .toArray(double[][]::new);
        spectrum = Arrays.stream(sigmas).map(sigma -> sigma * sigma).toArray();
        double[] residual = Vectors.scale(Vectors.add(data.clone(), -1, priorOutputs), 1 / noise);
        double[] amplitudes = new double[sigmas.length];
        Arrays.setAll(
                amplitudes,
                k -> sigmas[k]
                        / (1 + spectrum[k])
                        * Vectors.dot(svd.getV().sliceColumn(k).toRawCopy1D(), residual));
        mode = Vectors.combination(amplitudes, directions, n);
        Vectors.add(residual, -1, Vectors.combination(mode, jacobian, data.length));
        logZ = -(Vectors.dot(residual, residual)
                        + Vectors.dot(mode, mode)
                        + Arrays.stream(spectrum).map(Math::log1p).sum())
                / 2;
    }

    private double[] point(double[] standard) {
        double[] point = new double[standard.length];
        prior.fromStandard(standard, point);
        return point;
    }

    double[] mean() {
        return point(mode);
    }

    Moments output(int index) {
        return moments(priorOutputs[index], row(outputs, index));
    }

    Moments unknown(int index) {
        return moments(priorMean[index], row(unknowns, index));
    }

    double covariance(int output, int other) {
        return Vectors.dot(shrunk(row(outputs, output)), shrunk(row(outputs, other)));
    }

    private static double[] row(double[][] columns, int index) {
        return Arrays.stream(columns).mapToDouble(column -> column[index]).toArray();
    }

    private Moments moments(double offset, double[] row) {
        return new Moments(offset + Vectors.dot(row, mode), Vectors.norm(shrunk(row)));
    }

    /** (I + H)^-1/2 times a row. */
    private double[] shrunk(double[] row) {
        double[] weights = new double[spectrum.length];
        Arrays.setAll(weights, k -> (1 / Math.sqrt(1 + spectrum[k]) - 1) * Vectors.dot(directions[k], row));
        return Vectors.add(Vectors.combination(weights, directions, row.length), 1, row);
    }
}
