package dev.quadrille.massaction.network;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.massaction.ode.OdeSystem.State;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Operation;
import dev.quadrille.numerics.formula.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The network of a list of reactions under the law of mass action, in a volume of 1. */
public final class ReactionList {
    private final Map<String, Origin> symbols = new LinkedHashMap<>();
    private final Map<String, Network.Species> species = new LinkedHashMap<>();
    private final Map<String, Expression> fluxes = new LinkedHashMap<>();
    private final Balance balance = new Balance();
    private final Map<String, Value> rates;
    private final Vocabulary vocabulary = new Vocabulary(symbols.keySet(), species);

    private ReactionList(Map<String, Value> rates) {
        this.rates = rates;
    }

    /**
     * Reads a list.
     *
     * @param rates numbers by name
     * @param initial formulas by species
     */
    public static Network read(Value list, Map<String, Value> rates, Map<String, Value> initial) {
        if (list.list().isEmpty()) {
            throw list.origin().error("is empty; add a reaction such as \"A -> B : k\"");
        }
        return new ReactionList(rates).network(list, initial);
    }

    private Network network(Value list, Map<String, Value> initial) {
        List<Reaction> reactions = list.list().stream().map(this::declare).toList();
        Map<String, Expression> values = new HashMap<>();
        rates.forEach((name, rate) -> {
            if (!Scope.isName(name) || species.containsKey(name)) {
                throw rate.origin()
                        .error(
                                species.containsKey(name)
                                        ? "is a species too; rename one of them, or move it to [model.initial]"
                                        : "is not a name; use letters, digits and _, and begin with a letter");
            }
            symbols.put(name, rate.origin());
            values.put(name, new Constant(rate.number()));
        });
        for (Reaction reaction : reactions) {
            addFlux(
                    reaction,
                    reaction.left(),
                    reaction.right(),
                    reaction.constants().get(0));
            if (reaction.isReversible()) {
                addFlux(
                        reaction,
                        reaction.right(),
                        reaction.left(),
                        reaction.constants().get(1));
            }
        }
        initial.forEach((name, value) -> values.put(name, initialValue(name, value)));
        Slips.refuseAmong(reactions, initial.keySet());
        List<State> states = new ArrayList<>();
        for (String name : species.keySet()) {
            values.putIfAbsent(name, Expressions.ZERO);
            balance.of(name).ifPresent(change -> states.add(new State(name, change)));
        }
        return new Network(list.origin(), symbols, fluxes, values, states, species);
    }

    private Reaction declare(Value written) {
        Reaction reaction = Reaction.parse(written);
        for (Map<String, Double> side : List.of(reaction.left(), reaction.right())) {
            for (String name : side.keySet()) {
                symbols.putIfAbsent(name, written.origin().child(name));
                Expression itself = Expressions.named(name);
                species.putIfAbsent(name, new Network.Species(itself, itself, Optional.empty()));
            }
        }
        return reaction;
    }

    private void addFlux(Reaction reaction, Map<String, Double> used, Map<String, Double> made, Value constant) {
        String flux = "flux(" + (fluxes.size() + 1) + ")";
        Expression rate = rateConstant(constant);
        Slips.refuseRate(reaction, used.keySet(), rate);
        List<Expression> factors = new ArrayList<>(List.of(rate));
        used.forEach((name, count) -> {
            factors.addAll(Collections.nCopies(count.intValue(), Expressions.named(name)));
            balance.use(name, new Constant(count), flux);
        });
        made.forEach((name, count) -> balance.make(name, new Constant(count), flux));
        fluxes.put(flux, Expressions.fold(Operation.MULTIPLY, factors));
    }

    private Expression rateConstant(Value constant) {
        String text = constant.text();
        if (Scope.isName(text) && !symbols.containsKey(text)) {
            throw constant.origin()
                    .error("has the unknown rate " + text + "; add it to [model.rates]"
                            + (rates.isEmpty() ? "" : ", or " + Spelling.cure(text, rates.keySet())));
        }
        if (rates.containsKey(text) && rates.get(text).number() < 0) {
            throw rates.get(text).mustBe("0 or more, since it is a rate constant");
        }
        return vocabulary.read(constant);
    }

    private Expression initialValue(String name, Value value) {
        if (!species.containsKey(name)) {
            throw value.origin().error("is not a species of any reaction; " + Spelling.cure(name, species.keySet()));
        }
        symbols.put(name, value.origin());
        Expression expression = vocabulary.read(value);
        if (expression instanceof Constant constant && constant.value() < 0) {
            throw value.mustBe("0 or more");
        }
        return expression;
    }
}
