package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Cone;
import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.massaction.ode.graph.Program;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * One step of {@link Rodas5P} as straight-line code: the Jacobian, its factors, the stages and the error estimate. The
 * same code runs forwards in lanes, and backwards for derivatives.
 */
final class Step {
    /** The section that gives the new state, and then the three numbers below. */
    static final int ADVANCE = 0;
    /** The section that gives the interpolant's q, state by state, and the interpolant's squared error. */
    static final int INTERPOLATE = 1;

    /** The squared error at the step's end, over its tolerance. */
    static final int ERROR = 0;
    /** The same for what is left of the error a little later, when stiff states have forgotten theirs. */
    static final int LASTING_ERROR = 1;
    /** Not 0 if a guard on the states jumped. */
    static final int JUMPED = 2;

    // The slots of the inputs. After the states come their absolute tolerances, and then the coefficients.
    static final int START = 0;
    static final int END = 1;
    static final int SIZE = 2;
    static final int STATES = 3;

    /** A state this many tolerances outside a domain is truly outside it. */
    private static final double MARGIN = 10;

    /** An error counts as lasting at least by this share, since the damping is only known for small errors. */
    private static final double LEAST_LASTING = 1e-3;

    private static final int DAMPINGS = 2;
    /** Errors are averaged over the states, but over no more than these, lest one hide among many. */
    private static final int MOST_AVERAGED = 25;

    private final Equations equations;
    private final Graph graph;
    private final Node end;
    private final Node size;
    private final Node frequency;
    private final Node shift;
    private final Elimination factors;
    private final List<List<Node>> stages = new ArrayList<>();
    private final List<Node> tolerances = new ArrayList<>();
    private final List<Node> inputs;
    private final List<List<Node>> sections;

    Step(Equations equations, double relativeTolerance) {
        this.equations = equations;
        graph = equations.graph;
        end = graph.input(Equations.TIME);
        size = graph.input(0);
        frequency = graph.call(Operation.DIVIDE, graph.one, size);
        List<Node> floors = graph.inputs(equations.size(), 0);
        inputs = Equations.joined(List.of(equations.time, end, size), equations.states, floors, equations.coefficients);
        shift = graph.product(frequency, graph.constant(1 / Rodas5P.GAMMA));
        factors = new Elimination(equations, shift);

        List<Node> next = advance();
        for (int i = 0; i < equations.size(); i++) {
            tolerances.add(graph.sum()
                    .add(floors.get(i), graph.one)
                    .add(relativeTolerance / 2, graph.call(Operation.ABS, equations.states.get(i)))
                    .add(relativeTolerance / 2, graph.call(Operation.ABS, next.get(i)))
                    .node());
        }
        List<List<Node>> interpolant = new ArrayList<>(List.of(equations.states, next));
        for (double[] row : Rodas5P.H) {
            interpolant.add(combination(row, stages));
        }
        List<Node> middle = combination(Rodas5P.weights(0.5), interpolant);
        sections = List.of(
                Equations.joined(next, judgement(next, middle)),
                Equations.joined(
                        interpolant.get(2),
                        interpolant.get(3),
                        interpolant.get(4),
                        List.of(squaredNorm(interpolationError(interpolant, middle)))));
    }

    Program compact() {
        return Program.compact(inputs, sections);
    }

    Program reversible() {
        return Program.reversible(inputs, sections);
    }

    private List<Node> advance() {
        List<Node> state = equations.states;
        for (int s = 0; s < Rodas5P.STAGES; s++) {
            stages.add(stage(s, equations.derivativesAt(timeAt(Rodas5P.TIMES[s]), state)));
            state = s + 1 < Rodas5P.A.length
                    ? moved(equations.states, Rodas5P.A[s + 1], stages)
                    : moved(state, new double[] {1}, List.of(stages.get(s)));
        }
        return state;
    }

    private List<Node> stage(int s, List<Node> derivatives) {
        Node drift = graph.product(graph.constant(Rodas5P.D[s]), size);
        Node[] couplings = new Node[s];
        Arrays.setAll(couplings, j -> graph.product(graph.constant(Rodas5P.C[s][j]), frequency));
        List<Graph.Sum> right = new ArrayList<>();
        for (int i = 0; i < equations.size(); i++) {
            Graph.Sum sum = graph.sum().addTerms(derivatives.get(i));
            for (int j = 0; j < s; j++) {
                sum.add(couplings[j], stages.get(j).get(i));
            }
            right.add(sum.add(drift, equations.byTime(equations.derivatives.get(i))));
        }
        return factors.solve(right);
    }

    /** Never beyond the end, where f may jump. */
    private Node timeAt(double fraction) {
        return fraction == 1
                ? end
                : graph.sum()
                        .add(equations.time, graph.one)
                        .add(fraction, graph.difference(end, equations.time))
                        .node();
    }

    private List<Node> judgement(List<Node> next, List<Node> middle) {
        Crossings crossings = new Crossings(equations, tolerances);
        Map<Node, Node> halfway = equations.moveTo(timeAt(0.5), middle);
        Map<Node, Node> there = equations.moveTo(end, next);
        Node jumped = sumOfSquares(crossings.overshoots(there));
        Node error = graph.sum()
                .add(1, squaredNorm(stages.get(Rodas5P.STAGES - 1)))
                .add(1, jumped)
                .add(1, sumOfSquares(crossings.bends(halfway, there)))
                .add(1, crossings.areAbsent() ? graph.zero : squaredNorm(jumpError(next)))
                .node();
        List<Node> margins = graph.inputs(equations.size(), 0);
        there.putAll(Cone.pairing(margins, combination(new double[] {MARGIN}, List.of(tolerances))));
        Node inDomain = new Cone(List.of(equations.domains.check(margins)))
                .with(graph, there)
                .getFirst();

        Node lasting = crossings.areAbsent()
                ? graph.sum()
                        .add(1, squaredNorm(dampedError()))
                        .add(LEAST_LASTING * LEAST_LASTING, error)
                        .node()
                : error;
        return List.of(graph.product(error, inDomain), graph.product(lasting, inDomain), jumped);
    }

    /** The error after implicit Euler steps of GAMMA h. What a stiff state loses, the slow ones gain. */
    private List<Node> dampedError() {
        List<Node> error = stages.get(Rodas5P.STAGES - 1);
        for (int k = 0; k < DAMPINGS; k++) {
            error = factors.solve(
                    error.stream().map(entry -> graph.sum().add(shift, entry)).toList());
        }
        return error;
    }

    /** A jump of f within the step costs up to the step times that jump. */
    private List<Node> jumpError(List<Node> next) {
        return equations.jumpTo(end, next).stream()
                .map(jump -> graph.product(size, jump))
                .toList();
    }

    /** A stiff state is right at a step's ends however long the step. Between them, only its defect tells. */
    private List<Node> interpolationError(List<List<Node>> interpolant, List<Node> middle) {
        List<Node> slopes = combination(Rodas5P.MIDDLE_SLOPES, interpolant);
        List<Node> derivatives = equations.derivativesAt(timeAt(0.5), middle);
        List<Graph.Sum> defects = new ArrayList<>();
        for (int i = 0; i < equations.size(); i++) {
            defects.add(graph.sum()
                    .addTerms(derivatives.get(i))
                    .add(graph.product(frequency, graph.minusOne), slopes.get(i)));
        }
        return factors.solve(defects);
    }

    private Node squaredNorm(List<Node> errors) {
        List<Node> scaled = new ArrayList<>();
        for (int i = 0; i < errors.size(); i++) {
            if (!errors.get(i).is(0)) {
                scaled.add(graph.call(Operation.DIVIDE, errors.get(i), tolerances.get(i)));
            }
        }
        return graph.product(sumOfSquares(scaled), graph.constant(1.0 / Math.min(MOST_AVERAGED, errors.size())));
    }

    private Node sumOfSquares(List<Node> values) {
        Graph.Sum sum = graph.sum();
        values.forEach(value -> sum.add(value, value));
        return sum.node();
    }

    private List<Node> combination(double[] weights, List<List<Node>> vectors) {
        return moved(Collections.nCopies(equations.size(), graph.zero), weights, vectors);
    }

    private List<Node> moved(List<Node> from, double[] weights, List<List<Node>> vectors) {
        Node[] constants = new Node[weights.length];
        Arrays.setAll(constants, j -> graph.constant(weights[j]));
        List<Node> result = new ArrayList<>();
        for (int i = 0; i < from.size(); i++) {
            Graph.Sum sum = graph.sum().add(from.get(i), graph.one);
            for (int j = 0; j < weights.length; j++) {
                sum.add(constants[j], vectors.get(j).get(i));
            }
            result.add(sum.node());
        }
        return result;
    }
}
