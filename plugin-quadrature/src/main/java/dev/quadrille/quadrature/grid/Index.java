package dev.quadrille.quadrature.grid;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A multi-index, stored by its non-zero levels, which sit in <em>slots</em> ordered by dimension. It owns the product of
 * its levels' blocks of nodes, and is linked to its neighbours, so that no search through the whole set is ever needed.
 */
public final class Index {
    private static final int[] NO_DIMENSIONS = {};
    private static final Index[] NO_INDICES = {};

    public final int[] dimensions;
    public final int[] levels;
    /** For each slot, the index one level lower there. */
    public final Index[] parents;
    /** The place in the order of solving, in which parents come first. */
    public final int ordinal;

    private int[] childDimensions = NO_DIMENSIONS;
    private Index[] children = NO_INDICES;
    private int childCount;

    /** The index 0. */
    public Index() {
        dimensions = NO_DIMENSIONS;
        levels = NO_DIMENSIONS;
        parents = NO_INDICES;
        ordinal = 0;
    }

    /** Creates and links {@code from} + e_dimension, whose other backward neighbours must exist. */
    public Index(Index from, int dimension, int ordinal) {
        this.ordinal = ordinal;
        int found = Arrays.binarySearch(from.dimensions, dimension);
        int raised = found >= 0 ? found : -found - 1;
        int slots = from.slots() + (found >= 0 ? 0 : 1);
        dimensions = found >= 0 ? from.dimensions : new int[slots];
        levels = new int[slots];
        parents = new Index[slots];
        for (int old = 0; old < from.slots(); old++) {
            int slot = found < 0 && old >= raised ? old + 1 : old;
            dimensions[slot] = from.dimensions[old];
            levels[slot] = from.levels[old];
            parents[slot] = Objects.requireNonNull(from.parents[old].child(dimension));
        }
        dimensions[raised] = dimension;
        levels[raised]++;
        parents[raised] = from;
        for (int slot = 0; slot < slots; slot++) {
            parents[slot].link(dimensions[slot], this);
        }
    }

    public int slots() {
        return dimensions.length;
    }

    public int level(int dimension) {
        int slot = Arrays.binarySearch(dimensions, dimension);
        return slot >= 0 ? levels[slot] : 0;
    }

    public int totalLevel() {
        int total = 0;
        for (int level : levels) {
            total += level;
        }
        return total;
    }

    /** The index one level higher in a dimension, if it is in the set. */
    public @Nullable Index child(int dimension) {
        int at = childPosition(dimension);
        return at >= 0 ? children[at] : null;
    }

    public int childCount() {
        return childCount;
    }

    /** The dimension of a child; they ascend. */
    public int childDimension(int position) {
        return childDimensions[position];
    }

    /** As {@link Arrays#binarySearch} among the children's dimensions. */
    public int childPosition(int dimension) {
        // The leading dimensions usually have no gaps.
        return dimension < childCount && childDimensions[dimension] == dimension
                ? dimension
                : Arrays.binarySearch(childDimensions, 0, childCount, dimension);
    }

    private void link(int dimension, Index child) {
        int at = -childPosition(dimension) - 1;
        if (childCount == children.length) {
            children = Arrays.copyOf(children, 2 * childCount + 2);
            childDimensions = Arrays.copyOf(childDimensions, children.length);
        }
        System.arraycopy(children, at, children, at + 1, childCount - at);
        System.arraycopy(childDimensions, at, childDimensions, at + 1, childCount - at);
        children[at] = child;
        childDimensions[at] = dimension;
        childCount++;
    }
}
