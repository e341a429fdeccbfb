package dev.quadrille.massaction.ode;

import static java.util.stream.Collectors.joining;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Node;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.NullMarked;

/**
 * Hands a peer in C the very system that a simulator integrates, with the same simplifications. It stands in the
 * integrator's package to see inside it.
 */
@NullMarked
public final class PeerNetwork {
    private final Equations equations;
    private final Plan plan;
    private final List<Solve> solves = new ArrayList<>();

    /** For these points, and experiments without steady states. */
    public PeerNetwork(OdeSimulator simulator, double[][] points) {
        equations = simulator.equations;
        plan = simulator.plan;
        for (double[] point : points) {
            Solve solve = new Solve(plan, point, List.of());
            plan.protocols().forEach(_ -> solve.beginNext());
            solves.add(solve);
        }
    }

    public int states() {
        return equations.size();
    }

    /** The least initial value that is not 0. */
    public double scale() {
        return Arrays.stream(solves.getFirst().courses.getFirst().state)
                .filter(value -> value > 0)
                .min()
                .orElse(1);
    }

    /** The right-hand side, and the Jacobian by compressed columns. */
    public String header() {
        List<Node> entries = new ArrayList<>();
        List<Integer> rows = new ArrayList<>();
        List<Integer> columns = new ArrayList<>(List.of(0));
        List<Map<Integer, Node>> jacobian =
                equations.derivatives.stream().map(equations::byStates).toList();
        for (int j = 0; j < states(); j++) {
            for (int i = 0; i < states(); i++) {
                if (i == j || jacobian.get(i).containsKey(j)) {
                    entries.add(jacobian.get(i).getOrDefault(j, equations.graph.zero));
                    rows.add(i);
                }
            }
            columns.add(rows.size());
        }
        return "enum { STATES = " + states() + ", ENTRIES = " + entries.size() + " };\n"
                + table("COLUMNS", columns)
                + table("ROWS", rows)
                + function("derivatives", equations.derivatives)
                + function("jacobian", entries);
    }

    private static String table(String name, List<Integer> values) {
        return values.stream()
                .map(String::valueOf)
                .collect(joining(", ", "static const sunindextype " + name + "[] = {", "};\n"));
    }

    private String function(String name, List<Node> results) {
        Map<Node, String> names = new HashMap<>(Map.of(equations.time, "t"));
        IntStream.range(0, states()).forEach(i -> names.put(equations.states.get(i), "y[" + i + "]"));
        IntStream.range(0, equations.coefficients.size())
                .forEach(k -> names.put(equations.coefficients.get(k), "c[" + k + "]"));
        StringBuilder text = new StringBuilder("static void " + name
                + "(double t, const double *restrict y, const double *restrict c, double *restrict out) {\n");
        for (Node node : new Cone(results).nodes()) {
            if (node.kind() != Node.Kind.INPUT) {
                String value = expression(
                        node, node.arguments().stream().map(names::get).toList());
                names.put(node, "v" + names.size());
                text.append("    const double " + names.get(node) + " = " + value + ";\n");
            }
        }
        for (int k = 0; k < results.size(); k++) {
            text.append("    out[" + k + "] = " + names.get(results.get(k)) + ";\n");
        }
        return text.append("}\n").toString();
    }

    private static String expression(Node node, List<String> of) {
        if (node.kind() == Node.Kind.CONSTANT) {
            return Double.toString(node.value());
        }
        if (node.kind() == Node.Kind.SUM) {
            return IntStream.range(0, of.size() / 2)
                    .mapToObj(k -> of.get(2 * k) + " * " + of.get(2 * k + 1))
                    .collect(joining(" + ", "(", ") * " + of.getLast()));
        }
        return switch (node.operation()) {
            case DIVIDE -> String.join(" / ", of);
            case LESS -> String.join(" < ", of);
            case AT_MOST -> String.join(" <= ", of);
            case GREATER -> String.join(" > ", of);
            case AT_LEAST -> String.join(" >= ", of);
            case IF -> of.get(0) + " ? " + of.get(1) + " : " + of.get(2);
            case EXP, SIN, COS -> node.operation().name().toLowerCase(Locale.ROOT) + "(" + of.get(0) + ")";
            default -> throw new UnsupportedOperationException("the peer has no " + node.operation());
        };
    }

    /** The integrations, as benchmarks/peers/networks.c reads them. */
    public String input() {
        StringBuilder text = new StringBuilder(solves.size() * plan.protocols().size() + "\n");
        for (Solve solve : solves) {
            for (Course course : solve.courses) {
                for (double[] list :
                        List.of(course.coefficients, course.state, course.schedule.times(), stops(course))) {
                    text.append(Arrays.stream(list)
                            .mapToObj(Double::toString)
                            .collect(joining(" ", list.length + " ", "\n")));
                }
            }
        }
        return text.toString();
    }

    private double[] stops(Course course) {
        DoubleStream.Builder stops = DoubleStream.builder();
        double horizon = course.schedule.horizon();
        for (double time = 0; time < horizon; time = Switches.after(time)) {
            time = plan.integrator().switches.smoothUntil(time, horizon, course.coefficients);
            stops.add(time);
        }
        return stops.build().toArray();
    }

    /** Each point's outputs, from the states that the peer printed. */
    public double[][] outputs(DoubleBuffer printed) {
        return solves.stream()
                .map(solve -> solve.outputs(course -> readings(course, printed)))
                .toArray(double[][]::new);
    }

    private double[] readings(Course course, DoubleBuffer printed) {
        DoubleStream.Builder readings = DoubleStream.builder();
        double[] state = new double[states()];
        for (int[] read : course.schedule.states()) {
            printed.get(state);
            Arrays.stream(read).forEach(i -> readings.add(state[i]));
        }
        return readings.build().toArray();
    }
}
