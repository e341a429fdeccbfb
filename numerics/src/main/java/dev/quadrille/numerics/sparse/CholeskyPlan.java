package dev.quadrille.numerics.sparse;

import dev.quadrille.numerics.kernel.Tiles;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The ordering and symbolic analysis that all matrices with one pattern share. Threads share a plan, and
 * each factors in a {@link SparseCholesky} of its own.
 */
public final class CholeskyPlan {
    final WarmUp<Tiles> tiles = Tiles.warmUp();

    /** Children before their parents. */
    final List<Front> fronts = new ArrayList<>();

    /** Each free node's position in the order of elimination, which has gaps where pivots are padded. */
    final int[] positions;

    final int[] freeNodes;

    /** Where the rows that pad a border point to. */
    final int sparePosition;

    int factorLength;
    int mostRows;

    /**
     * Updates wait on two stacks, one for the tree's even levels and one for its odd ones, so that a parent's never
     * overwrites its children's.
     */
    final int[] stackLengths = new int[2];

    private final int[] stackTops = new int[2];

    public CholeskyPlan(Graph graph) {
        freeNodes = graph.freeNodes;
        positions = new int[graph.nodes()];
        NestedDissection.Part root = NestedDissection.of(graph);
        sparePosition = number(root, 0);
        analyse(graph, root, 0);
    }

    private int number(NestedDissection.Part part, int first) {
        for (NestedDissection.Part half : part.halves()) {
            first = number(half, first);
        }
        for (int i = 0; i < part.nodes().length; i++) {
            positions[part.nodes()[i]] = first + i;
        }
        return first + Front.padded(part.nodes().length);
    }

    /** Adds the fronts of a part, and gives the positions of its border, ascending. */
    private int[] analyse(Graph graph, NestedDissection.Part part, int stack) {
        int childrenAt = stackTops[1 - stack];
        List<int[]> childBorders = new ArrayList<>();
        for (NestedDissection.Part half : part.halves()) {
            childBorders.add(analyse(graph, half, 1 - stack));
        }
        stackTops[1 - stack] = childrenAt;

        int[] pivots = part.nodes();
        int first = pivots.length == 0 ? 0 : positions[pivots[0]];
        int width = Front.padded(pivots.length);
        int[] border = border(graph, pivots, childBorders, first + width);
        int[] rows = new int[width + Front.padded(border.length)];
        Arrays.setAll(rows, row -> row < width ? first + row : sparePosition);
        System.arraycopy(border, 0, rows, width, border.length);

        List<Front.Child> children = new ArrayList<>();
        for (int[] childBorder : childBorders) {
            children.add(child(childrenAt, childBorder, rows, width));
            childrenAt += Front.updateLength(Front.padded(childBorder.length));
        }
        addFront(graph, pivots, rows, children, stack);
        return border;
    }

    private int[] border(Graph graph, int[] pivots, List<int[]> childBorders, int firstLater) {
        int most = degreeSum(graph, pivots);
        for (int[] childBorder : childBorders) {
            most += childBorder.length;
        }
        int[] touched = new int[most];
        int count = 0;
        for (int node : pivots) {
            for (int k = graph.first[node]; k < graph.first[node + 1]; k++) {
                touched[count++] = positions[graph.neighbours[k]];
            }
        }
        for (int[] childBorder : childBorders) {
            System.arraycopy(childBorder, 0, touched, count, childBorder.length);
            count += childBorder.length;
        }
        Arrays.sort(touched);
        count = 0;
        for (int position : touched) {
            if (position >= firstLater && (count == 0 || position != touched[count - 1])) {
                touched[count++] = position;
            }
        }
        return Arrays.copyOf(touched, count);
    }

    private static Front.Child child(int updateAt, int[] border, int[] parentRows, int width) {
        int[] rows = new int[Front.padded(border.length)];
        int amongPivots = 0;
        for (int i = 0, row = 0; i < rows.length; i++) {
            while (i < border.length && parentRows[row] != border[i]) {
                row++;
            }
            rows[i] = row;
            amongPivots += row < width ? 1 : 0;
        }
        return new Front.Child(updateAt, rows, amongPivots);
    }

    private void addFront(Graph graph, int[] pivots, int[] rows, List<Front.Child> children, int stack) {
        int width = Front.padded(pivots.length);
        int[] slots = new int[degreeSum(graph, pivots)];
        int[] links = new int[slots.length];
        int count = 0;
        for (int column = 0; column < pivots.length; column++) {
            for (int k = graph.first[pivots[column]]; k < graph.first[pivots[column] + 1]; k++) {
                int position = positions[graph.neighbours[k]];
                if (position > rows[column]) {
                    slots[count] = Front.panelRow(Arrays.binarySearch(rows, position), width) + 4 * column;
                    links[count++] = graph.links[k];
                }
            }
        }
        fronts.add(new Front(
                pivots.length,
                rows,
                Arrays.copyOf(slots, count),
                Arrays.copyOf(links, count),
                children,
                factorLength,
                stack,
                stackTops[stack]));
        factorLength = Math.addExact(factorLength, Math.multiplyExact(width, rows.length));
        mostRows = Math.max(mostRows, rows.length);
        stackTops[stack] += Front.updateLength(rows.length - width);
        stackLengths[stack] = Math.max(stackLengths[stack], stackTops[stack]);
    }

    private static int degreeSum(Graph graph, int[] nodes) {
        int sum = 0;
        for (int node : nodes) {
            sum += graph.first[node + 1] - graph.first[node];
        }
        return sum;
    }
}
