package dev.quadrille.massaction.network;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sums, for each species, the fluxes that make and use it. */
public final class Balance {
    private final Map<String, Map<String, Expression>> stoichiometries = new HashMap<>();

    /** Notes that each unit of a flux uses so much of a species. */
    public void use(String species, Expression count, String flux) {
        make(species, Expressions.call(Operation.NEGATE, count), flux);
    }

    public void make(String species, Expression count, String flux) {
        stoichiometries
                .computeIfAbsent(species, _ -> new LinkedHashMap<>())
                .merge(flux, count, (a, b) -> Expressions.call(Operation.ADD, a, b));
    }

    /** The net rate at which a species is made; empty if no reaction changes it. */
    public Optional<Expression> of(String species) {
        List<Link> terms = new ArrayList<>();
        stoichiometries.getOrDefault(species, Map.of()).forEach((flux, count) -> {
            double fixed = count instanceof Constant constant ? constant.value() : Double.NaN;
            if (fixed != 0) {
                terms.add(new Link(
                        fixed < 0 ? Operation.SUBTRACT : Operation.ADD,
                        Expressions.times(fixed < 0 ? new Constant(-fixed) : count, Expressions.named(flux))));
            }
        });
        return terms.isEmpty() ? Optional.empty() : Optional.of(Expression.chain(Expressions.ZERO, terms));
    }
}
