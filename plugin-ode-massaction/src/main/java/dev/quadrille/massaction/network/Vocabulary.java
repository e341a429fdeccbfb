package dev.quadrille.massaction.network;

import dev.quadrille.api.Value;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Variable;
import dev.quadrille.numerics.formula.Scope;
import dev.quadrille.numerics.formula.Scope.Macro;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads formulas in a model's names, the time, and names that the caller explains. */
public final class Vocabulary {
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");

    private final Set<String> symbols;
    private final Map<String, Macro> macros;
    private final Map<Set<String>, Scope> scopes = new HashMap<>();

    public Vocabulary(Network network) {
        this(network.symbols().keySet(), network.species());
    }

    public Vocabulary(Set<String> symbols, Map<String, Network.Species> species) {
        this.symbols = symbols;
        macros = MathFunctions.ofText();
        macros.put("amount", reading(species, Network.Species::amount));
        macros.put("concentration", reading(species, Network.Species::concentration));
    }

    /** Whatever may be a name in a text. */
    public static Set<String> wordsOf(String text) {
        return WORD.matcher(text).results().map(word -> word.group()).collect(Collectors.toSet());
    }

    /** A symbol that is no species has only one reading. */
    private Macro reading(Map<String, Network.Species> species, Function<Network.Species, Expression> which) {
        return arguments -> {
            if (arguments.size() == 1 && arguments.getFirst() instanceof Variable one && symbols.contains(one.name())) {
                return species.containsKey(one.name()) ? which.apply(species.get(one.name())) : one;
            }
            throw new IllegalArgumentException("it takes the name of one species");
        };
    }

    public Expression read(Value formula) {
        return read(formula, Set.of(), Expressions::named);
    }

    /** Reads a formula that may use further names, which hide the model's. */
    public Expression read(Value formula, Set<String> further, Function<String, Expression> meanings) {
        Scope scope = scopes.computeIfAbsent(
                further,
                names -> new Scope(
                        Stream.of(names, symbols, List.of("t", "time"))
                                .flatMap(Collection::stream)
                                .distinct()
                                .toList(),
                        macros));
        Function<String, Expression> meaning = name -> further.contains(name)
                ? meanings.apply(name)
                : Expressions.named(symbols.contains(name) ? name : Network.TIME);
        return new Substitution(formula.origin(), meaning)
                .apply(scope.read(formula).expression());
    }
}
