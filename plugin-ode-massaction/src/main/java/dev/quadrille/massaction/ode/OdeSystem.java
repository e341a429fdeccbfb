package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Expression;
import java.util.List;
import java.util.Map;

/**
 * Differential equations y' = f(t, y, p, c).
 *
 * <p>Variables are matched by name; their indices are ignored. A name is the time, a state, a parameter, a definition
 * or, if none of these, a constant to which each {@link Condition} gives a value. No name has two meanings.
 *
 * @param time the name of the time, which starts at 0
 * @param parameters the coordinates of a point, in order
 * @param definitions names for expressions, such as fluxes and assignment rules. Each is computed once however often it
 *     is named. They may name each other in any order, but not in a circle.
 * @param states there may be none
 */
public record OdeSystem(
        String time, List<Parameter> parameters, Map<String, Expression> definitions, List<State> states) {
    public record State(String name, Expression derivative) {}
}
