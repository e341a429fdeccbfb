package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Translator;
import dev.quadrille.numerics.formula.Expression;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Resolves names to nodes, translating each definition when it is first needed. */
final class Namespace {
    private final Map<String, Node> nodes;
    private final Map<String, Expression> definitions;
    private final Function<String, Node> others;
    private final Translator translator;

    /** The names that are neither given nor defined go to {@code others}, each once. */
    Namespace(
            Graph graph, Map<String, Node> given, Map<String, Expression> definitions, Function<String, Node> others) {
        this.nodes = new HashMap<>(given);
        this.definitions = definitions;
        this.others = others;
        translator = new Translator(graph, variable -> node(variable.name()));
    }

    Node node(Expression expression) {
        return translator.node(expression);
    }

    Node node(String name) {
        if (!nodes.containsKey(name)) {
            resolve(name);
        }
        return Objects.requireNonNull(nodes.get(name));
    }

    /** Depth first, without recursion: a chain of definitions may be long. */
    private void resolve(String wanted) {
        Deque<String> pending = new ArrayDeque<>(List.of(wanted));
        Set<String> opened = new HashSet<>();
        while (!pending.isEmpty()) {
            String name = pending.getFirst();
            Expression definition = definitions.get(name);
            if (nodes.containsKey(name)) {
                pending.pop();
            } else if (definition == null) {
                nodes.put(name, others.apply(name));
            } else if (!opened.add(name)) {
                nodes.put(name, translator.node(definition));
            } else {
                for (String needed : unresolvedIn(definition)) {
                    if (opened.contains(needed)) {
                        throw new IllegalArgumentException(needed + " is defined in terms of itself");
                    }
                    pending.push(needed);
                }
            }
        }
    }

    private Set<String> unresolvedIn(Expression expression) {
        Set<String> names = new LinkedHashSet<>();
        Set<Expression> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Expression> pending = new ArrayDeque<>(List.of(expression));
        while (!pending.isEmpty()) {
            Expression part = pending.pop();
            if (part instanceof Expression.Variable variable && !nodes.containsKey(variable.name())) {
                names.add(variable.name());
            } else if (part instanceof Expression.Call call && seen.add(call)) {
                pending.addAll(call.arguments());
            } else if (part instanceof Expression.Chain chain && seen.add(chain)) {
                pending.add(chain.first());
                for (Expression.Link link : chain.links()) {
                    pending.add(link.operand());
                }
            }
        }
        return names;
    }
}
