package dev.quadrille.engine.noise;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.numerics.formula.Scope;
import dev.quadrille.numerics.table.MatrixFile;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The noise as {@code [data]} and its rows state it, checked. */
public final class NoiseTable {
    /** A covariance matrix of this size takes 800 MB, and minutes to factorise. */
    private static final int MOST_CORRELATED = 10_000;

    public static final Setting<Optional<Double>> SIGMA = Setting.positive(
                    "sigma", "this datum's standard deviation, in place of noise and noise-relative")
            .optional();
    public static final Setting<Optional<Double>> NEW_SIGMA = Setting.positive(
                    SIGMA.key(),
                    "the standard deviation of a new measurement of this row, in place of the data's noise")
            .optional();
    public static final Setting<Optional<Value>> NOISE = Setting.of(
                    "noise",
                    "the standard deviation of each datum that has no sigma; or a name, for an unknown factor in all of them with its own [prior.NAME]",
                    "positive number, or name",
                    NoiseTable::readNoise)
            .optional();
    public static final Setting<Optional<Double>> RELATIVE = Setting.positive(
                    "noise-relative",
                    "a standard deviation as a share of the datum's size, 0.05 for 5%; with noise, the two variances add")
            .optional();
    public static final Setting<Optional<Value>> COVARIANCE = Setting.of(
                    "noise-covariance",
                    "the noise's covariance matrix, in the order of the rows; in place of noise, noise-relative and sigma",
                    "list of rows of numbers, or the name of a CSV file",
                    value -> value)
            .optional();
    public static final Setting<Value> MEAN = Setting.of(
                    "noise-mean",
                    "the mean of the noise in all data, or in each",
                    "number or list of numbers",
                    value -> value)
            .orElse(0);

    private final List<Settings> rows;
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

    public NoiseTable(Settings table, List<Settings> rows) {
        this.rows = rows;
        int size = rows.size();
        Value mean = table.get(MEAN);
        means = mean.content() instanceof List
                ? numbers(mean, size, "has")
                : IntStream.range(0, size).mapToDouble(i -> mean.number()).toArray();
        relative = table.get(RELATIVE).orElse(0.0);
        absolute = new double[size];
        unknown = table.get(NOISE).filter(noise -> noise.content() instanceof String);
        Optional<Double> known =
                table.get(NOISE).filter(noise -> unknown.isEmpty()).map(Value::number);
        commonMean = Arrays.stream(means).allMatch(one -> one == means[0])
                ? Arrays.stream(means).findFirst().orElse(0)
                : Double.NaN;
        Optional<Value> covariance = table.get(COVARIANCE);
        if (covariance.isPresent()) {
            known.ifPresent(noise -> refuseBesideCovariance(table, NOISE));
            refuseBesideCovariance(table, RELATIVE);
            rows.forEach(row -> refuseBesideCovariance(row, SIGMA));
            double[][] matrix = matrix(table, covariance.get(), size);
            Arrays.setAll(absolute, i -> Math.sqrt(matrix[i][i]));
            correlation = Correlation.of(matrix, covariance.get().origin());
            commonAbsolute = Double.NaN;
        } else {
            Optional<Double> noise = unknown.isPresent() && relative == 0 && size > 0 ? unitUnlessWeighted() : known;
            readDeviations(noise);
            commonAbsolute = noise.orElse(relative > 0 ? 0 : Double.NaN);
            correlation = Correlation.NONE;
        }
    }

    private static Value readNoise(Value value) {
        if (value.content() instanceof String name) {
            if (!Scope.isName(name)) {
                throw value.mustBe("a number without quotes, or the name of an unknown noise level, such as \"sigma\"");
            }
        } else if (value.number() <= 0) {
            throw value.mustBe("positive");
        }
        return value;
    }

    /** What an unknown level multiplies. Among rows without one, a sigma would look fixed and yet be multiplied. */
    private Optional<Double> unitUnlessWeighted() {
        boolean weighted = rows.get(0).has(SIGMA);
        for (Settings row : rows) {
            if (row.has(SIGMA) != weighted) {
                throw (weighted ? rows.get(0) : row)
                        .error(
                                SIGMA,
                                "is given for some rows only, but the unknown noise " + unknown.orElseThrow()
                                        + " multiplies every sigma; give one in each row, as its share of that noise, or in none");
            }
        }
        return weighted ? Optional.empty() : Optional.of(1.0);
    }

    private void readDeviations(Optional<Double> noise) {
        for (int i = 0; i < absolute.length; i++) {
            Settings row = rows.get(i);
            Optional<Double> sigma = row.get(SIGMA);
            if (sigma.isEmpty() && noise.isEmpty() && relative == 0) {
                throw row.error(
                        SIGMA, "is missing, and so is data.noise; give the data's standard deviation in one of them");
            }
            absolute[i] = sigma.or(() -> noise).orElse(0.0);
            withRelative.set(i, sigma.isEmpty() && relative > 0);
        }
    }

    private static void refuseBesideCovariance(Settings table, Setting<?> key) {
        if (table.has(key)) {
            throw table.error(
                    key, "is given beside noise-covariance, whose diagonal holds the variances; keep one of them");
        }
    }

    private static double[][] matrix(Settings table, Value written, int size) {
        if (size > MOST_CORRELATED) {
            throw written.origin()
                    .error("is for " + size + " data, and the limit is " + MOST_CORRELATED
                            + "; thin or average the data, or treat their noise as independent");
        }
        if (written.content() instanceof String) {
            return MatrixFile.read(table.get(Setting.file(COVARIANCE.key(), COVARIANCE.help())), size, "datum");
        }
        if (!(written.content() instanceof List)
                || written.list().size() != size
                || !(written.list().get(0).content() instanceof List)) {
            throw written.mustBe("a file name, or a list of " + size + " rows in [brackets], one for each datum");
        }
        double[][] matrix = new double[size][];
        Arrays.setAll(matrix, i -> numbers(written.list().get(i), size, "has in row " + (i + 1)));
        return matrix;
    }

    private static double[] numbers(Value list, int size, String subject) {
        if (list.list().size() != size) {
            throw list.origin()
                    .error(subject + " " + list.list().size() + " numbers; give one for each datum, " + size
                            + " in all");
        }
        return list.list().stream().mapToDouble(Value::number).toArray();
    }

    /** The name of the noise level, as written, if that is a parameter. It is the last one. */
    public Optional<Value> unknown() {
        return unknown;
    }

    /** The noise of a new measurement, if its own sigma or this table tells it. */
    public Optional<NewNoise> ofNew(Optional<Double> sigma) {
        NewNoise noise = new NewNoise(commonMean, sigma.orElse(commonAbsolute), sigma.isPresent() ? 0 : relative);
        return Optional.of(noise).filter(known -> !Double.isNaN(known.mean() + known.absolute()));
    }

    /** The likelihood of data that {@link #about} gave. */
    public Likelihood likelihoodOf(GaussianData data) {
        return unknown.isPresent() ? new ScaledData(data, rows.size()) : data;
    }

    /** The given values as data with this noise. */
    public GaussianData about(double[] values) {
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
        return new GaussianData(values, means, sigmas, correlation);
    }
}
