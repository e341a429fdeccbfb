package dev.quadrille.massaction.ode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.model.Parameter;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Scope;
import dev.quadrille.numerics.kernel.Tapes;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Builds small systems from text. */
final class Model {
    private final List<Parameter> parameters = new ArrayList<>();
    private final Map<String, Expression> definitions = new HashMap<>();
    private final List<OdeSystem.State> states = new ArrayList<>();
    private final Map<String, Expression> initial = new HashMap<>();
    private final List<Experiment> experiments = new ArrayList<>();
    private final List<Output> outputs = new ArrayList<>();
    private Tolerances tolerances = Tolerances.following(OptionalDouble.empty());

    static Expression parse(String text) {
        List<String> names = Pattern.compile("(?<![\\w.])[A-Za-z]\\w*+(?!\\()")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(name -> !name.equals("pi"))
                .distinct()
                .toList();
        return new Scope(names).parse(text).expression();
    }

    /** Names and values in turn. */
    static Condition condition(String name, String... values) {
        Map<String, Expression> parsed = new HashMap<>();
        for (int k = 0; k < values.length; k += 2) {
            parsed.put(values[k], parse(values[k + 1]));
        }
        return new Condition(name, parsed);
    }

    Model parameter(String name, double nominal) {
        parameters.add(new Parameter(name, nominal));
        return this;
    }

    Model define(String name, String expression) {
        definitions.put(name, parse(expression));
        return this;
    }

    Model state(String name, String start, String derivative) {
        states.add(new OdeSystem.State(name, parse(derivative)));
        initial.put(name, parse(start));
        return this;
    }

    /** Later outputs belong to this experiment. */
    Model experiment(Condition condition, Condition before) {
        experiments.add(new Experiment(condition, Optional.ofNullable(before)));
        return this;
    }

    Model read(String expression, double... times) {
        for (double time : times) {
            outputs.add(new Output(Math.max(0, experiments.size() - 1), time, parse(expression)));
        }
        return this;
    }

    Model tolerances(double relative, OptionalDouble absolute, int mostSteps) {
        tolerances = new Tolerances(relative, absolute, mostSteps);
        return this;
    }

    Model tolerance(double relative) {
        return tolerances(relative, OptionalDouble.empty(), Tolerances.MOST_STEPS);
    }

    double[] nominal() {
        return parameters.stream().mapToDouble(Parameter::nominal).toArray();
    }

    Equations equations() {
        return new Translation(system(), experiments(), outputs).equations;
    }

    OdeSimulator simulator(Tapes tapes) {
        return new OdeSimulator(system(), experiments(), outputs, tolerances, new WarmUp<>(tapes, tapes, _ -> 0));
    }

    OdeSimulator simulator() {
        return simulator(Tapes.PLAIN);
    }

    double[] solve() {
        return simulator().solve(nominal());
    }

    private OdeSystem system() {
        return new OdeSystem("t", parameters, definitions, states);
    }

    private List<Experiment> experiments() {
        return experiments.isEmpty()
                ? List.of(new Experiment(new Condition("", initial), Optional.empty()))
                : experiments;
    }

    static Model robertson() {
        return new Model()
                .parameter("k1", 0.04)
                .parameter("k2", 3e7)
                .parameter("k3", 1e4)
                .define("v1", "k1*A")
                .define("v2", "k2*B^2")
                .define("v3", "k3*B*C")
                .state("A", "1", "v3 - v1")
                .state("B", "0", "v1 - v2 - v3")
                .state("C", "0", "v2");
    }

    static void assertClose(double[] actual, double relative, double... expected) {
        assertThat(actual).hasSameSizeAs(expected);
        for (int k = 0; k < expected.length; k++) {
            assertThat(actual[k]).as("output %d", k).isCloseTo(expected[k], within(relative * Math.abs(expected[k])));
        }
    }
}
