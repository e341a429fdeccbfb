package dev.quadrille.engine.noise;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Data with independent noise of any kind: g(datum) = g(output) + mean + sigma z, with each row's own transform g, law of
 * z, and sigma. A residual is g(output) + mean - g(datum), over sigma if that is a number.
 */
final class IndependentData implements NoisyData {
    /**
     * One datum.
     *
     * @param unit its sigma if that is a number, and else 1
     */
    record Row(double value, double mean, double unit, Distribution law, Transform transform) {}

    private final List<Settings> written;
    private final Row[] rows;
    private final double[] targets;
    private final SigmaFormulas.Bound formulas;
    private final boolean hasLevel;

    /** @param hasLevel whether the last parameter multiplies every sigma */
    IndependentData(List<Settings> written, Row[] rows, SigmaFormulas.Bound formulas, boolean hasLevel) {
        this.written = written;
        this.rows = rows;
        this.formulas = formulas;
        this.hasLevel = hasLevel;
        targets = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            Row row = rows[i];
            targets[i] = isCompared(i) ? row.transform.apply(row.value) - row.mean : 0;
            if (!Double.isFinite(targets[i])) {
                throw written.get(i)
                        .origin()
                        .child("value")
                        .error("is " + row.value
                                + ", which has no logarithm; leave the row out, or give it transform = \"linear\"");
            }
        }
    }

    private boolean isCompared(int row) {
        return rows[row].law != Distribution.NONE;
    }

    private IntStream compared() {
        return IntStream.range(0, rows.length).filter(this::isCompared);
    }

    @Override
    public double[] residuals(double[] outputs) {
        double[] residuals = new double[rows.length];
        Arrays.setAll(residuals, i -> (rows[i].transform.apply(outputs[i]) - targets[i]) / rows[i].unit);
        return residuals;
    }

    @Override
    public double[] noiseScales(double[] point, double[] residuals) {
        double[] scales = formulas.at(point, i -> rows[i].transform.invert(targets[i] + rows[i].unit * residuals[i]));
        double level = noiseScale(point);
        Arrays.setAll(scales, i -> isCompared(i) ? level * scales[i] : Double.POSITIVE_INFINITY);
        return scales;
    }

    @Override
    public double misfitOfResiduals(double[] point, double[] residuals) {
        double[] scales = noiseScales(point, residuals);
        double sum = logSum(scales);
        for (int i = 0; i < rows.length; i++) {
            sum += rows[i].law.cost(residuals[i] / scales[i]);
        }
        return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : sum;
    }

    /** NaN if a scale is not positive. Neighbouring rows mostly share their scale, and so its logarithm. */
    private double logSum(double[] scales) {
        double sum = 0;
        double last = 1;
        double log = 0;
        for (int i = 0; i < rows.length; i++) {
            if (isCompared(i)) {
                if (scales[i] != last) {
                    last = scales[i];
                    log = last > 0 ? StrictMath.log(last) : Double.NaN;
                }
                sum += log;
            }
        }
        return sum;
    }

    @Override
    public Squares squares(double[] point, double[] residuals) {
        double[] scales = noiseScales(point, residuals);
        double[] roots = new double[rows.length];
        Arrays.setAll(roots, i -> rows[i].law.root(residuals[i] / scales[i]));
        return new Squares(roots, logSum(scales));
    }

    @Override
    public double[] values() {
        return Arrays.stream(rows).mapToDouble(Row::value).toArray();
    }

    @Override
    public double logNormaliser() {
        return compared()
                .mapToObj(i -> rows[i])
                .mapToDouble(
                        row -> row.law.logNormaliser() - StrictMath.log(row.unit) + row.transform.logSlope(row.value))
                .sum();
    }

    @Override
    public double chi2(double[] point, double[] outputs) {
        double[] z = standardised(point, outputs);
        return Vectors.dot(z, z);
    }

    @Override
    public double normalScore(double[] point, double[] outputs) {
        double[] z = standardised(point, outputs);
        return compared()
                .mapToDouble(i -> Math.pow(rows[i].law.normalScore(z[i]), 2))
                .sum();
    }

    @Override
    public double[] moved(double[] point, double[] outputs, double sigmas) {
        double[] scales = noiseScales(point, residuals(outputs));
        double[] moved = new double[rows.length];
        Arrays.setAll(
                moved,
                i -> isCompared(i)
                        ? rows[i].transform.invert(targets[i] + sigmas * rows[i].unit * scales[i])
                        : Double.NaN);
        return moved;
    }

    @Override
    public double[] standardised(double[] point, double[] outputs) {
        double[] residuals = residuals(outputs);
        double[] scales = noiseScales(point, residuals);
        Arrays.setAll(residuals, i -> residuals[i] / scales[i]);
        return residuals;
    }

    @Override
    public double noiseScale(double[] point) {
        return hasLevel ? point[point.length - 1] : 1;
    }

    @Override
    public int fittedLevels() {
        return formulas.fitted() + (hasLevel ? 1 : 0);
    }

    @Override
    public double[] perturbed(double[] point, RandomGenerator random) {
        double[] values = values();
        requireDefined(point, values);
        double[] scales = noiseScales(point, residuals(values));
        compared().forEach(i -> {
            Row row = rows[i];
            values[i] = row.transform.invert(
                    row.transform.apply(row.value) + row.mean + row.unit * scales[i] * row.law.draw(random));
        });
        return values;
    }

    @Override
    public void requireDefined(double[] point, double[] outputs) {
        double[] residuals = residuals(outputs);
        double[] scales = noiseScales(point, residuals);
        compared().forEach(i -> {
            Origin row = written.get(i).origin();
            if (!Double.isFinite(residuals[i])) {
                throw row.child("transform")
                        .error("takes the logarithm of the model's output, which is " + outputs[i]
                                + " here; solve at another point, or give the row transform = \"linear\"");
            }
            if (formulas.covers(i) && !(scales[i] > 0 && Double.isFinite(scales[i]))) {
                throw row.child("sigma")
                        .error("comes to " + scales[i]
                                + " at this point; it must be positive, so add a constant to it");
            }
        });
    }
}
