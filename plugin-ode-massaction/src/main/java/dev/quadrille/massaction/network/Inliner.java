package dev.quadrille.massaction.network;

import dev.quadrille.numerics.formula.Expression;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes names out in full, by their meanings, and refuses a name that depends on itself. */
final class Inliner {
    private final Network network;
    private final Function<String, @Nullable Expression> meanings;
    private final Substitution substitution;
    private final Map<String, Expression> inlined = new LinkedHashMap<>();
    private final Set<String> open = new LinkedHashSet<>();

    /** @param meanings null for a name that stands for itself */
    Inliner(Network network, Function<String, @Nullable Expression> meanings) {
        this.network = network;
        this.meanings = meanings;
        substitution = new Substitution(network.origin(), this::of);
    }

    Expression of(Expression expression) {
        return substitution.apply(expression);
    }

    Expression of(String name) {
        Expression result = inlined.get(name);
        if (result == null) {
            if (!open.add(name)) {
                String circle =
                        open.stream().dropWhile(one -> !one.equals(name)).collect(Collectors.joining(" -> "));
                throw network.originOf(name)
                        .error("depends on itself: " + circle + " -> " + name + "; give one of them a value instead");
            }
            Expression meaning = meanings.apply(name);
            result = meaning == null ? Expressions.named(name) : of(meaning);
            open.remove(name);
            inlined.put(name, result);
        }
        return result;
    }

    /** Every name met so far, each after those that it depends on. */
    Set<String> met() {
        return inlined.keySet();
    }
}
