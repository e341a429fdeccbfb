package dev.quadrille.api.estimator;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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

    /** What becomes of a point at which the model fails. */
    public enum OnFailure {
        STOP,
        /** The estimator gets {@link Solution#failure}. */
        ZERO_LIKELIHOOD
    }

    /** The batch width that suits one machine. */
    public static final int USUAL_WIDTH = 16;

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
            .orElse(USUAL_WIDTH);
    public static final Setting<Long> SEED = Setting.of(
                    "seed", "fixes all randomness", "whole number", value -> value.integer(0, Long.MAX_VALUE))
            .orElse(1);

    /** In seconds. */
    public static final Setting<Optional<Double>> MAX_TIME = Setting.of(
                    "max-time",
                    "after so long, stop with the estimate so far; a resumed run has as long again",
                    "seconds, or text such as \"90m\", \"12h\", \"2d\"",
                    Goal::seconds)
            .optional();

    public static final Setting<Integer> RETRIES = Setting.integer(
                    "retries", "how often a solve that fails is tried again", 0, 100)
            .orElse(0);
    public static final Setting<OnFailure> ON_FAILURE = Setting.choice(
                    "on-failure", "what a solve that still fails does to the run", OnFailure.class)
            .orElse("stop");

    /** The keys of {@code [estimator]} that every type takes. The evaluator sees to the last three. */
    public static final List<Setting<?>> SETTINGS =
            List.of(TOLERANCE, CONTROL, MAX_SOLVES, BATCH_WIDTH, SEED, MAX_TIME, RETRIES, ON_FAILURE);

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

    private static double seconds(Value value) {
        double seconds = value.content() instanceof Number ? value.number() : 0;
        if (value.content() instanceof String text) {
            Matcher time =
                    Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) *(s|m|min|h|d)").matcher(text.strip());
            if (time.matches()) {
                seconds = Double.parseDouble(time.group(1))
                        * switch (time.group(2)) {
                            case "s" -> 1;
                            case "h" -> 3600;
                            case "d" -> 86_400;
                            default -> 60;
                        };
            }
        }
        if (seconds <= 0) {
            throw value.mustBe("a positive number of seconds, or text such as \"90m\", \"12h\" or \"2d\"");
        }
        return seconds;
    }

    public boolean controls(Control part) {
        return control.contains(part);
    }
}
