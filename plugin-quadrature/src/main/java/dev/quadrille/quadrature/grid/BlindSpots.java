package dev.quadrille.quadrature.grid;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Grows the grid where the surpluses show nothing, after a check has found an error that they do not explain. */
public final class BlindSpots {
    /** Coordinates are set to the centre as long as this share of the residual stays. */
    private static final double KEPT_RESIDUAL = 0.2;
    /** A feature in more dimensions than this is beyond a sparse grid: its first index needs 3^n points. */
    private static final int MOST_DIMENSIONS = 8;

    private final SparseGrid grid;
    private final IndexSet indices;

    public BlindSpots(SparseGrid grid) {
        this.grid = grid;
        indices = grid.indices();
    }

    /** Adds the cheapest neighbours, whatever is predicted for them. In the long run this reaches every index. */
    public void addCheapest(long points) {
        Shortlist shortlist = new Shortlist(points);
        indices.forEachNeighbour((from, dimension, _) -> {
            if (indices.canRaise(from, dimension)) {
                long cost = indices.cost(from, dimension);
                shortlist.offer(
                        from,
                        dimension,
                        cost,
                        0,
                        -(double) cost * (from.slots() + (from.level(dimension) == 0 ? 1 : 0)));
            }
        });
        addAll(shortlist);
    }

    /**
     * Finds the few dimensions that the error at a point needs, and adds the next indices in exactly those.
     *
     * @param error solves at a point of the standard variables, and gives the size of the error there
     */
    public void addAround(double[] witness, ToDoubleFunction<double[]> error, double[] importance) {
        int[] support = grid.room() == 0 ? new int[0] : support(witness, error, Tensors.descending(importance));
        if (support.length == 0 || support.length > MOST_DIMENSIONS) {
            return;
        }
        int known = indices.size();
        Index first = indices.root();
        for (int dimension : support) {
            first = first == null ? null : reach(first, dimension);
        }
        if (indices.size() == known) {
            Shortlist shortlist = new Shortlist(1 + indices.points() / 8);
            indices.forEachNeighbour((from, dimension, _) -> {
                if (covers(from, dimension, support) && indices.canRaise(from, dimension)) {
                    shortlist.offer(from, dimension, indices.cost(from, dimension), 0, -from.totalLevel());
                }
            });
            addAll(shortlist);
        }
    }

    /** Whether a neighbour lies within the support. Those on its faces must come before those inside can. */
    private static boolean covers(Index from, int dimension, int[] support) {
        for (int used : from.dimensions) {
            if (Arrays.binarySearch(support, used) < 0) {
                return false;
            }
        }
        return Arrays.binarySearch(support, dimension) >= 0;
    }

    /** Centres ever smaller groups of coordinates, the least important first; empty if many dimensions remain. */
    private int[] support(double[] witness, ToDoubleFunction<double[]> error, int[] byImportance) {
        double needed = KEPT_RESIDUAL * error.applyAsDouble(witness);
        double[] standard = witness;
        Deque<int[]> groups = new ArrayDeque<>();
        pushHalves(byImportance, groups);
        List<Integer> support = new ArrayList<>();
        while (!groups.isEmpty()) {
            if (support.size() > MOST_DIMENSIONS || grid.room() == 0) {
                return new int[0];
            }
            int[] group = groups.pop();
            double[] trial = standard.clone();
            for (int dimension : group) {
                trial[dimension] = 0;
            }
            if (group.length < trial.length && error.applyAsDouble(trial) >= needed) {
                standard = trial;
            } else if (group.length == 1) {
                support.add(group[0]);
            } else {
                pushHalves(group, groups);
            }
        }
        return support.stream().mapToInt(Integer::intValue).sorted().toArray();
    }

    private static void pushHalves(int[] group, Deque<int[]> groups) {
        if (group.length > 1) {
            groups.push(Arrays.copyOf(group, group.length / 2));
        }
        groups.push(Arrays.copyOfRange(group, group.length / 2, group.length));
    }

    /** The index {@code from} + e_dimension, added with all below it if need be; null if there is no room. */
    private @Nullable Index reach(Index from, int dimension) {
        Index known = from.child(dimension);
        if (known != null) {
            return known;
        }
        for (Index parent : from.parents) {
            if (reach(parent, dimension) == null) {
                return null;
            }
        }
        return indices.canRaise(from, dimension) && indices.cost(from, dimension) <= grid.room()
                ? indices.add(from, dimension)
                : null;
    }

    private void addAll(Shortlist shortlist) {
        for (Shortlist.Candidate candidate : shortlist.bestFirst()) {
            reach(candidate.from(), candidate.dimension());
        }
    }
}
