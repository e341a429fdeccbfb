package dev.quadrille.massaction.network;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.massaction.ode.OdeSystem.State;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A model's equations. Names that the model's author did not choose have brackets, so that they clash with none.
 *
 * @param origin where the model is written
 * @param symbols the names that formulas may use, with where each is declared
 * @param definitions what holds at all times: fluxes and assignment rules. Other names are states or constants.
 * @param initial what holds at time 0. A constant that has no entry has no value.
 */
public record Network(
        Origin origin,
        Map<String, Origin> symbols,
        Map<String, Expression> definitions,
        Map<String, Expression> initial,
        List<State> states,
        Map<String, Species> species) {
    public static final String TIME = "time()";

    /**
     * The two readings of a species' name.
     *
     * @param store the state or constant that holds its amount, where its concentration follows a changing volume
     */
    public record Species(Expression amount, Expression concentration, Optional<String> store) {}

    Origin originOf(String name) {
        return symbols.getOrDefault(name, new Origin(origin.source(), origin.line(), name, origin.folder()));
    }

    /** Refuses a name whose value, or initial value, cannot be chosen. */
    public void requireSettable(String name, Origin where) {
        if (!symbols.containsKey(name)) {
            throw where.error(
                    "names " + name + ", which the model does not have; " + Spelling.cure(name, symbols.keySet()));
        }
        if (definitions.containsKey(name) && storeOf(name).isEmpty()) {
            throw where.error("names " + name + ", which a rule or a kinetic law computes; remove it here");
        }
    }

    /** Whether a formula reads the time or a state, itself or through rules. */
    public boolean varies(Expression formula) {
        if (formula instanceof Constant) {
            return false;
        }
        Inliner names = new Inliner(this, definitions::get);
        names.of(formula);
        return names.met().contains(TIME) || states.stream().map(State::name).anyMatch(names.met()::contains);
    }

    Optional<String> storeOf(String name) {
        return Optional.ofNullable(species.get(name)).flatMap(Species::store);
    }

    /** This network with other values at time 0. A new name becomes a constant. */
    public Network with(Map<String, Value> numbers) {
        Map<String, Origin> allSymbols = new LinkedHashMap<>(symbols);
        Map<String, Expression> values = new HashMap<>(initial);
        numbers.forEach((name, number) -> {
            if (allSymbols.putIfAbsent(name, number.origin()) != null) {
                requireSettable(name, number.origin());
            }
            values.put(name, new Constant(number.number()));
        });
        return new Network(origin, allSymbols, definitions, values, states, species);
    }

    /** A symbol's value at time 0. */
    public double nominal(String name) {
        Expression value = start(Map.of(), Set.of()).of(name);
        if (value instanceof Constant constant && Double.isFinite(constant.value())) {
            return constant.value();
        }
        throw originOf(name).error("is not finite at time 0; give it a number");
    }

    /**
     * The values at time 0.
     *
     * @param changes values in place of the model's own
     * @param free names that stand for themselves
     */
    Inliner start(Map<String, Expression> changes, Set<String> free) {
        return new Inliner(this, name -> {
            Expression value = name.equals(TIME)
                    ? Expressions.ZERO
                    : changes.getOrDefault(name, initial.getOrDefault(name, definitions.get(name)));
            if (value == null && !free.contains(name)) {
                throw originOf(name)
                        .error("has no value; give it one here, or in the study's [model."
                                + (species.containsKey(name) ? "initial]" : "rates]"));
            }
            return value;
        });
    }
}
