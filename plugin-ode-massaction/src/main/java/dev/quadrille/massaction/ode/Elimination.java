package dev.quadrille.massaction.ode;

import dev.quadrille.massaction.ode.graph.Graph;
import dev.quadrille.massaction.ode.graph.Node;
import dev.quadrille.numerics.formula.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The sparse LU factors of s I - J, as nodes. Pivots are on the diagonal, in Markowitz's order, so one factorisation
 * serves every point and step. A short step makes the diagonal dominant, and a poor pivot shows in the error estimate.
 */
final class Elimination {
    /** Each takes about 20 bytes to compile. */
    private static final long MOST_MULTIPLICATIONS = 50_000_000;

    private final Graph graph;
    private final int[] order;
    // With A = J - s I = L U, these hold -L, U off its diagonal, and -1 over its diagonal: then all terms are added.
    private final List<Map<Integer, Node>> lower = new ArrayList<>();
    private final List<Map<Integer, Node>> upper = new ArrayList<>();
    private final Node[] reciprocals;

    /** The entries not yet eliminated, and for each column the rows that have one. */
    private final List<Map<Integer, Graph.Sum>> rows = new ArrayList<>();

    private final List<Set<Integer>> columns = new ArrayList<>();
    private long multiplications;

    Elimination(Equations equations, Node shift) {
        graph = equations.graph;
        int size = equations.size();
        order = new int[size];
        reciprocals = new Node[size];
        for (int i = 0; i < size; i++) {
            lower.add(new LinkedHashMap<>());
            upper.add(new HashMap<>());
            rows.add(new HashMap<>());
            columns.add(new HashSet<>());
        }
        for (int i = 0; i < size; i++) {
            for (Map.Entry<Integer, Node> entry :
                    equations.byStates(equations.derivatives.get(i)).entrySet()) {
                entry(i, entry.getKey()).addTerms(entry.getValue());
            }
            entry(i, i).add(shift, graph.minusOne);
        }
        for (int k = 0; k < size; k++) {
            order[k] = cheapestPivot();
            eliminate(order[k]);
        }
    }

    private Graph.Sum entry(int row, int column) {
        Graph.Sum sum = rows.get(row).get(column);
        if (sum == null) {
            sum = graph.sum();
            rows.get(row).put(column, sum);
            columns.get(column).add(row);
        }
        return sum;
    }

    private long cost(int pivot) {
        return (rows.get(pivot).size() - 1L) * (columns.get(pivot).size() - 1L);
    }

    private int cheapestPivot() {
        int best = -1;
        long least = Long.MAX_VALUE;
        for (int i = 0; i < order.length && least > 0; i++) {
            if (reciprocals[i] == null && cost(i) < least) {
                best = i;
                least = cost(i);
            }
        }
        return best;
    }

    private void eliminate(int pivot) {
        multiplications += cost(pivot);
        if (multiplications > MOST_MULTIPLICATIONS) {
            throw new IllegalArgumentException("its " + order.length + " states are too densely coupled: factorising"
                    + " the Jacobian takes over " + MOST_MULTIPLICATIONS + " multiplications");
        }
        reciprocals[pivot] =
                graph.call(Operation.DIVIDE, graph.minusOne, take(pivot, pivot).node());
        Map<Integer, Node> row = upper.get(pivot);
        for (int j : List.copyOf(rows.get(pivot).keySet())) {
            row.put(j, take(pivot, j).node());
        }
        for (int i : List.copyOf(columns.get(pivot))) {
            Node multiplier = take(i, pivot).times(reciprocals[pivot]);
            lower.get(i).put(pivot, multiplier);
            for (Map.Entry<Integer, Node> entry : row.entrySet()) {
                entry(i, entry.getKey()).add(multiplier, entry.getValue());
            }
        }
    }

    private Graph.Sum take(int row, int column) {
        columns.get(column).remove(row);
        return Objects.requireNonNull(rows.get(row).remove(column));
    }

    /** The x of (s I - J) x = b. The sums b are used up. */
    List<Node> solve(List<Graph.Sum> right) {
        Node[] forward = new Node[order.length];
        int[] ranks = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            int i = order[k];
            ranks[i] = k;
            lower.get(i).forEach((j, entry) -> right.get(i).add(entry, forward[j]));
            forward[i] = right.get(i).node();
        }
        Node[] solution = new Node[order.length];
        for (int k = order.length - 1; k >= 0; k--) {
            int i = order[k];
            Graph.Sum sum = graph.sum().add(forward[i], graph.one);
            // The newest unknown comes last, so that the sum need not wait for it.
            List<Integer> known = new ArrayList<>(upper.get(i).keySet());
            known.sort((a, b) -> ranks[b] - ranks[a]);
            for (int j : known) {
                sum.add(Objects.requireNonNull(upper.get(i).get(j)), solution[j]);
            }
            solution[i] = sum.times(reciprocals[i]);
        }
        return List.of(solution);
    }
}
