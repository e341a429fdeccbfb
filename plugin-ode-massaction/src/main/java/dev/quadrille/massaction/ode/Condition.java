package dev.quadrille.massaction.ode;

import dev.quadrille.numerics.formula.Expression;
import java.util.Map;

/**
 * The constants and the initial state of one integration.
 *
 * @param name for messages; may be empty
 * @param values one for each constant and each state. They are taken at time 0, and may name parameters, the system's
 *     definitions and each other in any order, but not in a circle.
 */
public record Condition(String name, Map<String, Expression> values) {}
