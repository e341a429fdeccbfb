package dev.quadrille.massaction.sbml;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Spelling;
import dev.quadrille.massaction.network.Expressions;
import dev.quadrille.massaction.network.MathFunctions;
import dev.quadrille.massaction.network.Network;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Scope.Macro;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.sbml.jsbml.ASTNode;
import org.sbml.jsbml.FunctionDefinition;

/** Turns MathML into expressions, with the model's functions written out. */
final class MathMl {
    /** Functions that call each other can grow exponentially when written out. */
    static final int MOST_NODES = 2_000_000;

    /** The value that SBML Level 3 fixes. */
    private static final double AVOGADRO = 6.02214179e23;

    private final SbmlFile file;
    private final Set<String> symbols;
    private final Map<String, FunctionDefinition> functions = new LinkedHashMap<>();
    private final Map<String, Origin> ratesAskedFor = new LinkedHashMap<>();
    private final Set<String> entered = new HashSet<>();
    private int nodes;
    private int nesting;

    MathMl(SbmlFile file, Set<String> symbols, List<FunctionDefinition> definitions) {
        this.file = file;
        this.symbols = symbols;
        definitions.forEach(function -> functions.put(function.getId(), function));
    }

    /** The name that stands for a symbol's derivative in time. */
    static String rateOf(String symbol) {
        return "rateOf(" + symbol + ")";
    }

    /** The symbols whose {@link #rateOf} some expression has named, with a place where. */
    Map<String, Origin> ratesAskedFor() {
        return ratesAskedFor;
    }

    /** @param local names that hide the model's */
    Expression read(ASTNode node, Map<String, Expression> local) {
        if (++nodes > MOST_NODES || ++nesting > Screen.MOST_NESTING) {
            throw file.at(node, "")
                    .error("with its functions written out, the model has more than " + MOST_NODES
                            + " operations or nests more than " + Screen.MOST_NESTING + " deep; use assignment rules");
        }
        Expression expression = switch (node.getType()) {
            case REAL, CONSTANT_E, CONSTANT_PI -> new Constant(node.getReal());
            case CONSTANT_TRUE -> Expressions.ONE;
            case CONSTANT_FALSE -> Expressions.ZERO;
            case NAME_AVOGADRO -> new Constant(AVOGADRO);
            case NAME_TIME -> Expressions.named(Network.TIME);
            case NAME -> symbol(node, local);
            default -> applied(node, local);
        };
        nesting--;
        return expression;
    }

    private Expression symbol(ASTNode node, Map<String, Expression> local) {
        String name = Objects.requireNonNullElse(node.getName(), "");
        if (local.containsKey(name)) {
            return local.get(name);
        }
        if (!symbols.contains(name)) {
            throw file.at(node, "")
                    .error("the formula has the unknown name \"" + name + "\"; declare it, or "
                            + Spelling.cure(name, symbols));
        }
        return Expressions.named(name);
    }

    private Expression applied(ASTNode node, Map<String, Expression> local) {
        List<Expression> arguments = new ArrayList<>();
        for (ASTNode child : node.getChildren()) {
            arguments.add(read(child, local));
        }
        if (node.getType() == ASTNode.Type.FUNCTION) {
            return called(node, arguments);
        }
        if (node.getType() == ASTNode.Type.FUNCTION_RATE_OF) {
            if (arguments.size() != 1
                    || !(arguments.getFirst() instanceof Variable of && symbols.contains(of.name()))) {
                throw file.at(node, "rateOf").error("has other arguments than one symbol; give it one");
            }
            ratesAskedFor.putIfAbsent(of.name(), file.at(node, "rateOf"));
            return Expressions.named(rateOf(of.name()));
        }
        String type = node.getType().name(); // as FUNCTION_SIN or PLUS
        String element = type.substring(type.indexOf('_') + 1).toLowerCase(Locale.ROOT);
        Macro function = MathFunctions.named(element);
        if (function == null) {
            throw file.at(node, "<" + element + ">").error("cannot stand here; use the MathML of SBML core");
        }
        try {
            return function.expand(arguments);
        } catch (IllegalArgumentException e) {
            throw file.at(node, "<" + element + ">").error("is given " + arguments.size() + ", but " + e.getMessage());
        }
    }

    private Expression called(ASTNode call, List<Expression> arguments) {
        String name = Objects.requireNonNullElse(call.getName(), "");
        Origin origin = file.at(call, "the function " + name);
        FunctionDefinition function = functions.get(name);
        if (function == null || !function.isSetMath() || !function.getMath().isLambda()) {
            throw origin.error("has no definition; add a <functionDefinition> with a <lambda>");
        }
        List<ASTNode> lambda = function.getMath().getChildren();
        if (arguments.size() != lambda.size() - 1) {
            throw origin.error("is given " + arguments.size() + " arguments; it takes " + (lambda.size() - 1));
        }
        if (!entered.add(name)) {
            throw origin.error("calls itself; SBML allows no recursion");
        }
        Map<String, Expression> bound = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            bound.put(lambda.get(i).getName(), arguments.get(i));
        }
        Expression body = read(lambda.get(arguments.size()), bound);
        entered.remove(name);
        return body;
    }
}
