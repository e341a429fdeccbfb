package dev.quadrille.api.estimator;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.util.List;
import java.util.Set;

/**
 * What every estimator is asked to reach.
 *
 * @param tolerance bounds the error of log Z, and of each mean and standard deviation in units of that quantity's
 *     posterior standard deviation
 * @param control what the tolerance covers and refinement serves
 * @param batchWidth the least number of points to ask for at once, where the method allows
 */
public record Goal(double tolerance, Set<Control> control, int maxSolves, int batchWidth, long seed) {
    /** A part of the result. */
    public enum Control {
        EVIDENCE,
        PREDICTIONS,
        PARAMETERS
    }

    public static final Setting<Double> TOLERANCE = Setting.positive(
                    "tolerance",
                    "the error allowed in logZ, and in each mean and standard deviation in units of that posterior standard deviation")
            .orElse(1e-3);
    public static final Setting<List<Control>> CONTROL = Setting.choice(
                    "control", "what the tolerance covers and refinement serves", Control.class)
            .list()
            .orElse(List.of("evidence", "predictions", "parameters"));
    public static final Setting<Integer> MAX_SOLVES = Setting.integer(
                    "max-solves", "a hard limit on forward solves", 1, 1_000_000_000)
            .orElse(1_000_000);
    public static final Setting<Integer> BATCH_WIDTH = Setting.integer(
                    "batch-width", "the least number of points solved at once", 1, 1_000_000)
            .orElse(16);
    public static final Setting<Long> SEED = Setting.of(
                    "seed", "fixes all randomness", "whole number", value -> value.integer(0, Long.MAX_VALUE))
            .orElse(1);

    /** The keys of {@code [estimator]} that every type takes. */
    public static final List<Setting<?>> SETTINGS = List.of(TOLERANCE, CONTROL, MAX_SOLVES, BATCH_WIDTH, SEED);

    public Goal {
        control = Set.copyOf(control);
    }

    public static Goal from(Settings estimator) {
        List<Control> control = estimator.get(CONTROL);
        if (control.isEmpty()) {
            throw estimator.error(CONTROL, "is empty; list at least one of evidence, predictions, parameters");
        }
        return new Goal(
                estimator.get(TOLERANCE),
                Set.copyOf(control),
                estimator.get(MAX_SOLVES),
                estimator.get(BATCH_WIDTH),
                estimator.get(SEED));
    }

    public boolean controls(Control part) {
        return control.contains(part);
    }
}
