package dev.quadrille.massaction.network;

import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Operation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The symbols that a point sets.
 *
 * @param values each symbol in terms of the point's {@link #coordinate}s
 */
public record Unknowns(List<Parameter> parameters, Map<String, Expression> values) {
    /**
     * Makes each symbol a parameter or, with a spread, the j-th nominal * (1 + spread(j) y_j).
     *
     * @param symbols with their nominal values
     */
    public static Unknowns of(List<Parameter> symbols, Optional<double[]> spreads) {
        List<Parameter> parameters = spreads.isPresent() ? Parameter.numbered(symbols.size()) : symbols;
        Map<String, Expression> values = new LinkedHashMap<>();
        for (int j = 0; j < symbols.size(); j++) {
            Expression value = Expressions.named(coordinate(parameters.get(j)));
            if (spreads.isPresent()) {
                Expression change = Expressions.times(new Constant(spreads.get()[j]), value);
                value = Expressions.times(
                        new Constant(symbols.get(j).nominal()),
                        Expressions.call(Operation.ADD, Expressions.ONE, change));
            }
            values.put(symbols.get(j).name(), value);
        }
        return new Unknowns(parameters, values);
    }

    /** A parameter's name in expressions, where it must differ from that of a species which it starts. */
    public static String coordinate(Parameter parameter) {
        return "parameter(" + parameter.name() + ")";
    }
}
