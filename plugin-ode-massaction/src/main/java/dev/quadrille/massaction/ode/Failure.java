package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.SolveException;
import java.util.List;
import java.util.Locale;

/** The ways in which an integration fails, and how they are told. */
enum Failure {
    /** Steps of any size give values that are not finite. */
    UNDEFINED,
    /** Steps of any size miss the tolerance. */
    SINGULAR,
    TOO_MANY_STEPS,
    UNSETTLED;

    /** A state this many times larger than any at the start has blown up, if the integration cannot go on. */
    private static final double BLOWN_UP = 1e6;

    SolveException at(
            double time,
            String condition,
            Integrator integrator,
            double[] initial,
            double[] state,
            double[] derivatives) {
        String where = condition.isEmpty() ? "" : " under the condition " + condition;
        return new SolveException("the integration" + where + " failed at t = " + rounded(time) + ": "
                + cause(integrator, initial, state, derivatives));
    }

    private String cause(Integrator integrator, double[] initial, double[] state, double[] derivatives) {
        List<String> names = integrator.names;
        int largest = largest(state);
        int fastest = largest(derivatives);
        double start = Math.abs(initial[largest(initial)]);
        if (!Double.isFinite(start)) {
            return "the initial value of " + names.get(largest) + " is " + state[largest];
        }
        boolean blownUp = Math.abs(state[largest]) > BLOWN_UP * (start > 0 ? start : 1);
        if (blownUp && (this == SINGULAR || this == UNDEFINED)) {
            return names.get(largest) + " grows without bound, and has reached " + rounded(state[largest]);
        }
        String change = "the rate of change of " + names.get(fastest) + " is " + rounded(derivatives[fastest]);
        return switch (this) {
            case UNDEFINED ->
                Double.isFinite(derivatives[fastest])
                        ? "just after that, a rate is not a number; look for a root or logarithm of a negative value,"
                                + " or a division by zero"
                        : change + "; look for a division by zero, or a logarithm of zero or less";
            case SINGULAR -> "no step is short enough for the tolerance, and " + change;
            case TOO_MANY_STEPS ->
                "it took more than " + integrator.tolerances.mostSteps() + " steps; raise max-steps, unless a"
                        + " condition in a rate keeps switching back and forth";
            case UNSETTLED -> "there is no steady state in sight, and " + change;
        };
    }

    /** NaN counts as largest. */
    private static int largest(double[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            best = Double.compare(Math.abs(values[i]), Math.abs(values[best])) > 0 ? i : best;
        }
        return best;
    }

    private static String rounded(double value) {
        return String.format(Locale.ROOT, "%.6g", value).replaceFirst("(\\.\\d*[1-9])0*(?=e|$)|\\.0*(?=e|$)", "$1");
    }
}
