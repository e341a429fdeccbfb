package dev.quadrille.engine.noise;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.util.List;
import java.util.Optional;

/** The keys of {@code [data]}, and the columns of its rows, that describe the noise. */
public final class NoiseKeys {
    public static final Setting<Optional<Value>> SIGMA = Setting.of(
                    "sigma",
                    "this datum's standard deviation, in place of noise and noise-relative",
                    "positive number, or formula in the parameters and output",
                    NoiseKeys::readSigma)
            .optional();
    public static final Setting<Distribution> DISTRIBUTION = Setting.choice(
                    "distribution",
                    "the law of the noise; a row with none is solved only for a sigma to read",
                    Distribution.class)
            .orElse("normal");
    public static final Setting<Transform> TRANSFORM = Setting.choice(
                    "transform", "the scale on which the noise is added", Transform.class)
            .orElse("linear");
    public static final Setting<Optional<Double>> NEW_SIGMA = Setting.positive(
                    SIGMA.key(),
                    "the standard deviation of a new measurement of this row, in place of the data's noise")
            .optional();
    public static final Setting<Optional<Value>> NOISE = Setting.of(
                    "noise",
                    "the standard deviation of each datum that has no sigma; or a name alone, for an unknown factor in all of them with its own [prior.NAME]",
                    "positive number, name or formula",
                    NoiseKeys::readSigma)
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

    /** The columns of a datum that describe its noise. */
    public static final List<Setting<?>> COLUMNS = List.of(SIGMA, DISTRIBUTION, TRANSFORM);

    private NoiseKeys() {}

    /** Whether a row's value is compared with its output. */
    public static boolean compares(Settings table, Settings row) {
        return (row.has(DISTRIBUTION) ? row : table).get(DISTRIBUTION) != Distribution.NONE;
    }

    private static Value readSigma(Value value) {
        if (!isFormula(value) && value.number() <= 0) {
            throw value.mustBe("positive");
        }
        return value;
    }

    static boolean isFormula(Value sigma) {
        return sigma.content() instanceof String;
    }
}
