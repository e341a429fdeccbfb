package dev.quadrille.api.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Fact;
import java.util.List;

/**
 * The outcome of one forward solve.
 *
 * @param chi2 the sum of the squared residuals, in units of the noise
 * @param logLikelihood the logarithm of the data's density
 * @param fields each with the component "value"
 */
public record SolveResult(
        List<Fit> data,
        List<Prediction> predictions,
        List<Field> fields,
        List<Fact> facts,
        double chi2,
        double logLikelihood)
        implements Result {
    /** A datum beside the model's output for it. */
    public record Fit(Settings probe, double observed, double output) {}

    public record Prediction(Settings probe, double value) {}
}
