package dev.quadrille.engine.noise;

import static dev.quadrille.engine.noise.NoiseKeys.COVARIANCE;
import static dev.quadrille.engine.noise.NoiseKeys.DISTRIBUTION;
import static dev.quadrille.engine.noise.NoiseKeys.NOISE;
import static dev.quadrille.engine.noise.NoiseKeys.RELATIVE;
import static dev.quadrille.engine.noise.NoiseKeys.SIGMA;
import static dev.quadrille.engine.noise.NoiseKeys.TRANSFORM;
import static dev.quadrille.engine.noise.NoiseKeys.isFormula;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Scope;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The noise as {@code [data]} and its rows state it, checked. */
public final class NoiseTable {
    private final Settings table;
    private final List<Settings> rows;
    private final SigmaFormulas formulas;
    /** Whether all noise is Gaussian, and added to the outputs themselves. */
    private boolean additiveNormal = true;

    private final double[] means;
    /** Each datum's standard deviation, before the part that is relative to it. */
    private final double[] absolute;

    private final BitSet withRelative = new BitSet();
    private final double relative;
    private final Correlation correlation;
    private final Optional<Value> unknown;

    /** The mean and the absolute part of the noise in a new measurement; NaN where the table does not tell. */
    private final double commonMean;

    private final double commonAbsolute;

    /**
     * @param leftOut the places of the rows that are not among these, for want of a value; lists still count them
     * @param named the rows that have names
     * @param declared the names that the study gives a prior or a value, in order
     */
    public NoiseTable(
            Settings table,
            List<Settings> rows,
            BitSet leftOut,
            Map<String, Integer> named,
            Collection<String> declared) {
        this.table = table;
        this.rows = rows;
        formulas = new SigmaFormulas(named, declared);
        int size = rows.size();
        DataLists lists = new DataLists(table, size, leftOut);
        means = lists.means();
        relative = table.get(RELATIVE).orElse(0.0);
        absolute = new double[size];
        unknown = table.get(NOISE).filter(noise -> noise.content() instanceof String name && Scope.isName(name));
        Optional<Value> known = table.get(NOISE).filter(_ -> unknown.isEmpty());
        commonMean = Arrays.stream(means).allMatch(one -> one == means[0])
                ? Arrays.stream(means).findFirst().orElse(0)
                : Double.NaN;
        Optional<Value> covariance = table.get(COVARIANCE);
        if (covariance.isPresent()) {
            known.ifPresent(_ -> refuseBesideCovariance(table, NOISE));
            refuseBesideCovariance(table, RELATIVE);
            rows.forEach(row -> {
                refuseBesideCovariance(row, SIGMA);
                requireAdditiveNormal(row, COVARIANCE);
            });
            double[][] matrix = lists.covariance(covariance.get());
            Arrays.setAll(absolute, i -> Math.sqrt(matrix[i][i]));
            correlation = Correlation.of(matrix, covariance.get().origin());
            commonAbsolute = Double.NaN;
        } else {
            Optional<Value> noise = unknown.isPresent() && relative == 0 && size > 0 ? unitUnlessWeighted() : known;
            readDeviations(noise);
            commonAbsolute =
                    noise.map(one -> isFormula(one) ? Double.NaN : one.number()).orElse(relative > 0 ? 0 : Double.NaN);
            correlation = Correlation.NONE;
        }
    }

    /** A row's own choice, or else the table's. */
    private <T> T chosen(Settings row, Setting<T> key) {
        return (row.has(key) ? row : table).get(key);
    }

    private boolean isAdditiveNormal(Settings row) {
        return chosen(row, DISTRIBUTION) == Distribution.NORMAL && chosen(row, TRANSFORM) == Transform.LINEAR;
    }

    private void requireAdditiveNormal(Settings row, Setting<?> key) {
        if (!isAdditiveNormal(row)) {
            throw table.error(
                    key, "needs normal noise with no transform; remove it, or remove distribution and transform");
        }
    }

    /** Whether a row's value is compared with its output. */
    public boolean compares(Settings row) {
        return NoiseKeys.compares(table, row);
    }

    /** What an unknown level multiplies. Among rows without one, a sigma would look fixed and yet be multiplied. */
    private Optional<Value> unitUnlessWeighted() {
        boolean weighted = rows.getFirst().has(SIGMA);
        for (Settings row : rows) {
            if (row.has(SIGMA) != weighted && compares(row)) {
                throw (weighted ? rows.getFirst() : row)
                        .error(
                                SIGMA,
                                "is given for some rows only, but the unknown noise " + unknown.orElseThrow()
                                        + " multiplies every sigma; give one in each row, as its share of that noise, or in none");
            }
        }
        return weighted ? Optional.empty() : Optional.of(new Value(1.0, table.origin()));
    }

    private void readDeviations(Optional<Value> noise) {
        for (int i = 0; i < absolute.length; i++) {
            Settings row = rows.get(i);
            additiveNormal &= isAdditiveNormal(row);
            absolute[i] = 1;
            if (!compares(row)) {
                continue;
            }
            Optional<Value> sigma = row.get(SIGMA).or(() -> noise);
            withRelative.set(i, !row.has(SIGMA) && relative > 0);
            if (sigma.isEmpty() && relative == 0) {
                throw row.error(
                        SIGMA, "is missing, and so is data.noise; give the data's standard deviation in one of them");
            }
            if (withRelative.get(i)
                    && (chosen(row, TRANSFORM) != Transform.LINEAR
                            || sigma.filter(NoiseKeys::isFormula).isPresent())) {
                throw table.error(
                        RELATIVE,
                        "stands beside a transform or a formula for the noise; remove it, and write a formula such as \"0.05 * output\" if need be");
            }
            if (sigma.filter(NoiseKeys::isFormula).isPresent()) {
                formulas.set(i, sigma.get());
            } else {
                absolute[i] = sigma.map(Value::number).orElse(0.0);
            }
        }
    }

    private static void refuseBesideCovariance(Settings table, Setting<?> key) {
        if (table.has(key)) {
            throw table.error(
                    key, "is given beside noise-covariance, whose diagonal holds the variances; keep one of them");
        }
    }

    /** The name of the level that multiplies all noise, as written, if there is one. It is the last parameter. */
    public Optional<Value> level() {
        return unknown;
    }

    /** The names of the noise's own parameters, which follow those of the model. */
    public List<Value> unknowns(List<Parameter> own) {
        return Stream.concat(
                        formulas.unknowns(own).stream()
                                .filter(name -> unknown.filter(
                                                level -> level.text().equals(name.text()))
                                        .isEmpty()),
                        unknown.stream())
                .toList();
    }

    /** Whether some datum's sigma is this name alone. */
    public boolean isWholeSigma(Value name) {
        return formulas.has(name.text());
    }

    /** The noise of a new measurement, if it is Gaussian and its own sigma or this table tells it. */
    public Optional<NewNoise> ofNew(Optional<Double> sigma) {
        NewNoise noise = new NewNoise(commonMean, sigma.orElse(commonAbsolute), sigma.isPresent() ? 0 : relative);
        return Optional.of(noise).filter(known -> additiveNormal && !Double.isNaN(known.mean() + known.absolute()));
    }

    /**
     * The given values as data with this noise.
     *
     * @param parameters the model's, and then the {@link #unknowns}
     */
    public NoisyData about(double[] values, List<Parameter> parameters) {
        double[] sigmas = sigmasAbout(values);
        if (additiveNormal && formulas.isEmpty()) {
            GaussianData data = new GaussianData(values, means, sigmas, correlation);
            return unknown.isPresent() ? new ScaledData(data, values.length) : data;
        }
        IndependentData.Row[] data = new IndependentData.Row[values.length];
        Arrays.setAll(data, i -> {
            Settings row = rows.get(i);
            return new IndependentData.Row(
                    values[i],
                    means[i],
                    sigmas[i],
                    chosen(row, DISTRIBUTION),
                    compares(row) ? chosen(row, TRANSFORM) : Transform.LINEAR);
        });
        return new IndependentData(rows, data, formulas.boundTo(parameters, values.length), unknown.isPresent());
    }

    private double[] sigmasAbout(double[] values) {
        double[] sigmas = absolute.clone();
        withRelative.stream().forEach(i -> {
            sigmas[i] = StrictMath.hypot(absolute[i], relative * values[i]);
            if (sigmas[i] == 0) {
                throw rows.get(i)
                        .origin()
                        .child("value")
                        .error("is 0, so noise-relative leaves it no noise at all; add data.noise as an absolute part,"
                                + " or give this row a sigma");
            }
        });
        return sigmas;
    }
}
