package dev.quadrille.api.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Fitted;
import java.util.List;
import java.util.Optional;

/**
 * A run's data, to be shown beside its fit.
 *
 * @param residuals for each datum, its excess over the best fit in units of its noise; empty without a best fit. Do not
 *     change them.
 * @param fitted empty if the estimator does not give it
 */
public record Measurements(List<Datum> data, double[] residuals, Optional<Fitted> fitted) {
    /**
     * A measured value, less the noise's mean.
     *
     * @param below the value less one standard deviation of the noise
     * @param above the value plus one
     */
    public record Datum(Settings probe, double value, double below, double above) {}
}
