package dev.quadrille.massaction.network;

import dev.quadrille.massaction.ode.Condition;
import dev.quadrille.massaction.ode.Experiment;
import dev.quadrille.numerics.formula.Expression;
import java.util.Map;
import java.util.Optional;

/**
 * A number to be read from a network.
 *
 * @param experiment its conditions hold only what differs from the model. Probes share instances to share solves.
 * @param time infinite for the steady state
 */
public record Probe(Experiment experiment, double time, Expression quantity) {
    /** The model as it stands. */
    public static final Experiment UNCHANGED = new Experiment(new Condition("", Map.of()), Optional.empty());
}
