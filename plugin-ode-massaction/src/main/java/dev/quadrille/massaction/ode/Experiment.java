package dev.quadrille.massaction.ode;

import java.util.Optional;

/**
 * An integration from time 0.
 *
 * @param preEquilibration if present, the system first runs to its steady state under this condition. States and
 *     constants to which {@code condition} gives no value then keep theirs. Experiments that hold the same instance
 *     share that run.
 */
public record Experiment(Condition condition, Optional<Condition> preEquilibration) {}
