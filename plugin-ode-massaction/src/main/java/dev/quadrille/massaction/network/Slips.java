package dev.quadrille.massaction.network;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Call;
import dev.quadrille.numerics.formula.Expression.Chain;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Link;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Refuses reactions that can be read, but most likely not as their author meant them. */
final class Slips {
    private static final Set<String> WORDS_FOR_NOTHING =
            Set.of("null", "nil", "none", "nothing", "empty", "emptyset", "source", "φ", "ϕ");

    private Slips() {}

    /** @param started the species that have an initial value */
    static void refuseAmong(List<Reaction> reactions, Set<String> started) {
        Set<String> present = new HashSet<>(started);
        Set<String> standingAlone = new HashSet<>(started);
        for (Reaction reaction : reactions) {
            present.addAll(reaction.right().keySet());
            if (reaction.isReversible()) {
                present.addAll(reaction.left().keySet());
            }
            for (Map<String, Double> side : List.of(reaction.left(), reaction.right())) {
                side.keySet().stream()
                        .filter(name -> !reaction.joined().containsKey(name))
                        .forEach(standingAlone::add);
            }
        }
        Map<String, String> byLowerCase = new HashMap<>();
        present.forEach(name -> byLowerCase.put(name.toLowerCase(Locale.ROOT), name));
        for (Reaction reaction : reactions) {
            for (String name : reaction.left().keySet()) {
                if (!standingAlone.contains(name)) {
                    throw reaction.error("has " + reaction.joined().get(name) + ", which may be a name or a count of "
                            + name + "; put a space after a count, and begin a name with a letter");
                }
                String lowerCase = name.toLowerCase(Locale.ROOT);
                if (!present.contains(name)
                        && (byLowerCase.containsKey(lowerCase) || WORDS_FOR_NOTHING.contains(lowerCase))) {
                    throw reaction.error("never happens, since nothing makes " + name + "; write "
                            + byLowerCase.getOrDefault(lowerCase, "0 for an empty side") + ", or give " + name
                            + " a value in [model.initial]");
                }
            }
        }
    }

    /** Other tools take the whole rate law here, and its reactants would count twice. */
    static void refuseRate(Reaction reaction, Set<String> reactants, Expression rate) {
        if (rate instanceof Constant constant && !(constant.value() >= 0 && Double.isFinite(constant.value()))) {
            throw reaction.error("has the rate constant " + constant.value() + "; it must be finite, and 0 or more");
        }
        if (!reactants.isEmpty() && reactants.stream().allMatch(name -> hasFactor(rate, name))) {
            throw reaction.error("has its reactants in its rate constant, which mass action multiplies by them again;"
                    + " leave them out, or for a higher order write it like \"2 A -> A + B : k\"");
        }
    }

    private static boolean hasFactor(Expression product, String name) {
        if (product instanceof Chain chain) {
            return chain.links().stream()
                            .map(Link::operation)
                            .allMatch(Set.of(Operation.MULTIPLY, Operation.DIVIDE)::contains)
                    && (hasFactor(chain.first(), name)
                            || chain.links().stream()
                                    .anyMatch(link ->
                                            link.operation() == Operation.MULTIPLY && hasFactor(link.operand(), name)));
        }
        if (product instanceof Call call) {
            return call.operation() == Operation.POWER
                    && call.arguments().get(1) instanceof Constant power
                    && power.value() >= 1
                    && power.value() == Math.rint(power.value())
                    && hasFactor(call.arguments().get(0), name);
        }
        return product instanceof Variable variable && variable.name().equals(name);
    }
}
