package dev.quadrille.api.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.SobolIndices;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.prior.Law;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The outcome of a run. Numbers that were not estimated are NaN.
 *
 * @param estimator the type that was used
 * @param message the estimator's account of what bears the result out, or of what fell short
 * @param errorEstimate in the units of the goal's tolerance
 * @param logZ the logarithm of the prior mean of exp(-Phi); 0 without data
 * @param logEvidence the logarithm of the prior mean of the data's density
 * @param seconds the wall time from the parsed study to the estimate
 * @param parameters empty where the unknown is a nodal field
 * @param fields each with the component "mean", and most with "std"
 * @param omittedFields the by-products that the estimator did not give
 * @param spectrum eigenvalues of the prior-preconditioned misfit Hessian, largest first; empty where none is computed
 * @param sensors the best candidates, where the study asks for them
 * @param sampling empty if the estimator gives no samples
 */
public record RunResult(
        String estimator,
        Estimate.Stop stop,
        String message,
        Goal goal,
        double errorEstimate,
        int observations,
        double logZ,
        double logEvidence,
        long forwardSolves,
        double seconds,
        List<Unknown> parameters,
        List<Prediction> predictions,
        List<Field> fields,
        List<String> omittedFields,
        List<Fact> facts,
        List<Table> tables,
        List<Double> spectrum,
        List<Sensor> sensors,
        List<Sensitivity> sensitivities,
        List<Attachment> attachments,
        List<Event> events,
        Optional<Sampling> sampling,
        Optional<BestFit> bestFit,
        Measurements measurements,
        Provenance provenance)
        implements Result {
    /**
     * A parameter before and after the data. The prior's moments are approximate, and NaN for dependent parameters.
     *
     * @param law its prior, if it is independent of the others
     * @param quantiles by the names in {@link Quantiles}, the same for each parameter; empty if the estimator gives none
     */
    public record Unknown(
            String name, Optional<Law> law, Moments prior, Moments posterior, Map<String, Double> quantiles) {
        /** The Kullback-Leibler divergence from prior to posterior, as if both were Gaussian: it sees shift and narrowing. */
        public double information() {
            double ratio = posterior.std() / prior.std();
            double shift = (posterior.mean() - prior.mean()) / prior.std();
            return (ratio * ratio + shift * shift - 1) / 2 - Math.log(ratio);
        }
    }

    /**
     * A predicted row.
     *
     * @param probe the row's columns, with any {@code name} or {@code formula}
     * @param quantiles as a parameter's, and with the band of a new measurement
     */
    public record Prediction(Settings probe, Moments posterior, Map<String, Double> quantiles) {}

    /** The posterior probability that a condition holds. */
    public record Event(String condition, double probability, double standardError) {}

    /** A predicted row, or a point of the grid, with an index for each of the result's parameters. */
    public record Sensitivity(Settings probe, SobolIndices indices) {}

    /** A sensor worth adding, by the coordinates that all its readings share. */
    public record Sensor(Settings probe, double expectedGain) {}

    public boolean converged() {
        return stop == Estimate.Stop.TOLERANCE_MET;
    }
}
