package dev.quadrille.quadrature.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A downward-closed set of multi-indices, and the numbering of their points. */
public final class IndexSet {
    /** Receives the indices that could join the set. */
    public interface NeighbourVisitor {
        /**
         * The neighbour {@code from} + e_dimension, where {@code from} has no higher dimension.
         *
         * @param others for each slot of {@code from}, the neighbour one level lower there; valid during this call
         */
        void visit(Index from, int dimension, Index[] others);
    }

    private final Levels[] axes;
    private final List<Index> indices = new ArrayList<>(List.of(new Index()));
    private int[] firstPoints = {0, 1};

    public IndexSet(List<Levels> axes) {
        this.axes = axes.toArray(Levels[]::new);
    }

    public int dimension() {
        return axes.length;
    }

    public Levels axis(int dimension) {
        return axes[dimension];
    }

    public Levels.Level level(Index index, int slot) {
        return axes[index.dimensions[slot]].get(index.levels[slot]);
    }

    public int size() {
        return indices.size();
    }

    public Index get(int ordinal) {
        return indices.get(ordinal);
    }

    public Index root() {
        return indices.getFirst();
    }

    public int points() {
        return firstPoints[size()];
    }

    public int firstPoint(int ordinal) {
        return firstPoints[ordinal];
    }

    /** The index that owns a point. */
    public Index owner(int point) {
        int found = Arrays.binarySearch(firstPoints, 0, size(), point);
        return indices.get(found >= 0 ? found : -found - 2);
    }

    /** Whether the rule has a level above that of {@code from}. */
    public boolean canRaise(Index from, int dimension) {
        return from.level(dimension) < axes[dimension].last();
    }

    /** The number of points that {@code from} + e_dimension brings. */
    public long cost(Index from, int dimension) {
        int level = from.level(dimension);
        Levels axis = axes[dimension];
        long own = (long) firstPoints[from.ordinal + 1] - firstPoints[from.ordinal];
        return own / axis.get(level).block().length * axis.get(level + 1).block().length;
    }

    /** Adds {@code from} + e_dimension, which must be a neighbour. */
    public Index add(Index from, int dimension) {
        int ordinal = size();
        if (ordinal + 1 == firstPoints.length) {
            firstPoints = Arrays.copyOf(firstPoints, 2 * firstPoints.length);
        }
        firstPoints[ordinal + 1] = Math.toIntExact(firstPoints[ordinal] + cost(from, dimension));
        Index index = new Index(from, dimension, ordinal);
        indices.add(index);
        return index;
    }

    /** Visits once each index outside the set whose backward neighbours are all inside. The visitor may add it. */
    public void forEachNeighbour(NeighbourVisitor visitor) {
        int size = size();
        for (int dimension = 0; dimension < axes.length; dimension++) {
            if (root().child(dimension) == null) {
                visitor.visit(root(), dimension, root().parents);
            }
        }
        for (int ordinal = 1; ordinal < size; ordinal++) {
            visitNeighbours(indices.get(ordinal), visitor);
        }
    }

    private static void visitNeighbours(Index from, NeighbourVisitor visitor) {
        Index sparsest = from.parents[0];
        for (Index parent : from.parents) {
            sparsest = parent.childCount() < sparsest.childCount() ? parent : sparsest;
        }
        Index[] others = new Index[from.slots()];
        int start = sparsest.childPosition(from.dimensions[from.slots() - 1]);
        for (int at = start >= 0 ? start : -start - 1; at < sparsest.childCount(); at++) {
            int dimension = sparsest.childDimension(at);
            if (from.child(dimension) == null && findOthers(from, dimension, others)) {
                visitor.visit(from, dimension, others);
            }
        }
    }

    /** Looks up the backward neighbours of {@code from} + e_dimension in the slots of {@code from}; false if one is missing. */
    public static boolean findOthers(Index from, int dimension, Index[] others) {
        for (int slot = 0; slot < from.slots(); slot++) {
            Index other = from.parents[slot].child(dimension);
            if (other == null) {
                return false;
            }
            others[slot] = other;
        }
        return true;
    }

    /** The coefficient of each index's tensor rule in the sum of all differences: the combination technique. */
    public double[] combinationCoefficients() {
        double[] coefficients = new double[size()];
        for (Index index : indices) {
            spread(index, index.slots() - 1, 1, coefficients);
        }
        return coefficients;
    }

    private static void spread(Index index, int slot, int sign, double[] coefficients) {
        if (slot < 0) {
            coefficients[index.ordinal] += sign;
        } else {
            spread(index, slot - 1, sign, coefficients);
            spread(index.parents[slot], slot - 1, -sign, coefficients);
        }
    }

    /** The points of an index's tensor grid, along its levels' spans. */
    public int[] tensorPoints(Index index) {
        Span[] spans = new Span[index.slots()];
        for (int slot = 0; slot < spans.length; slot++) {
            spans[slot] = level(index, slot).span();
        }
        return tensor(index, spans, firstPoints);
    }

    /**
     * Lays out as one tensor the entries that an index and those below it own.
     *
     * @param first the number of each index's first entry
     */
    public static int[] tensor(Index index, Span[] spans, int[] first) {
        int size = 1;
        for (Span span : spans) {
            size *= span.length();
        }
        int[] entries = new int[size];
        fill(index, spans.length - 1, spans, first, new int[] {0}, 1, entries);
        return entries;
    }

    /** Going from the last slot to the first keeps the slots still to come in place as levels fall to zero. */
    private static void fill(Index top, int slot, Span[] spans, int[] first, int[] inner, int stride, int[] entries) {
        if (slot < 0) {
            for (int i = 0; i < inner.length; i++) {
                entries[inner[i]] = first[top.ordinal] + i;
            }
            return;
        }
        Span span = spans[slot];
        Index index = top;
        for (int level = top.levels[slot]; level >= 0; level--) {
            if (span.size(level) > 0) {
                int[] places = new int[span.size(level) * inner.length];
                for (int i = 0, at = 0; i < span.size(level); i++) {
                    for (int place : inner) {
                        places[at++] = (span.start(level) + i) * stride + place;
                    }
                }
                fill(index, slot - 1, spans, first, places, stride * span.length(), entries);
            }
            index = level > 0 ? index.parents[slot] : index;
        }
    }
}
