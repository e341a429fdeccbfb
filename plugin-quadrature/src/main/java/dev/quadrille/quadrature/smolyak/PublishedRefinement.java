package dev.quadrille.quadrature.smolyak;

import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Refinement;
import dev.quadrille.quadrature.grid.Sizes;
import dev.quadrille.quadrature.grid.SparseGrid;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The algorithm of Schillings and Schwab. It solves every neighbour of the accepted set, up to one dimension beyond the
 * highest in use; it accepts the neighbour with the largest surplus; and it claims the neighbours' absolute sum.
 */
final class PublishedRefinement implements Refinement {
    /** The estimate that sizes are measured against is renewed after this much growth. */
    private static final double GROWTH = 1.0 / 32;

    private record Neighbour(Index index, double size) {}

    private final SparseGrid grid;
    private final IndexSet indices;
    private final Surpluses surpluses;
    private final BitSet accepted = new BitSet();
    private final PriorityQueue<Neighbour> neighbours = new PriorityQueue<>(Comparator.comparingDouble(Neighbour::size)
            .reversed()
            .thenComparingInt(neighbour -> neighbour.index().ordinal));
    private @Nullable Sizes gauge;
    private double sum;
    /** The indices that were accepted at a rule's last level stay in the claim. */
    private final BitSet atLastLevel = new BitSet();

    PublishedRefinement(SparseGrid grid, Surpluses surpluses) {
        this.grid = grid;
        this.surpluses = surpluses;
        indices = grid.indices();
    }

    @Override
    public double claim(Sizes sizes) {
        gauge = sizes;
        neighbours.clear();
        sum = 0;
        enqueueFrom(0);
        return accepted.isEmpty() && indices.dimension() > 0 ? Double.POSITIVE_INFINITY : sum;
    }

    private void enqueueFrom(int first) {
        Sizes sizes = Objects.requireNonNull(gauge);
        for (int ordinal = first; ordinal < indices.size(); ordinal++) {
            Index index = indices.get(ordinal);
            if (!accepted.get(ordinal) || atLastLevel.get(ordinal)) {
                double size = Math.max(sizes.even(index), sizes.odd(index));
                sum += indices.dimension() > 0 ? size : 0;
                if (!accepted.get(ordinal)) {
                    neighbours.add(new Neighbour(index, size));
                }
            }
        }
    }

    @Override
    public Step refine(double target) {
        int start = indices.points();
        do {
            Neighbour best = neighbours.poll();
            if (best == null
                    || (!atLastLevel.isEmpty()
                            && sum > Math.max(target, 100 * best.size() * (neighbours.size() + 1)))) {
                return indices.points() > start ? Step.REFINED : Step.EXHAUSTED;
            }
            int known = indices.size();
            boolean fitted = accept(best.index());
            grid.solveNewIndices();
            if (!fitted) {
                return Step.NO_ROOM;
            }
            sum -= atLastLevel.get(best.index().ordinal) ? 0 : best.size();
            surpluses.extend();
            enqueueFrom(known);
        } while (indices.points() <= start * (1 + GROWTH) && sum > target);
        return Step.REFINED;
    }

    /** Accepts an index and adds its new neighbours; false if they do not all fit. */
    private boolean accept(Index index) {
        if (accepted.get(index.ordinal)) {
            return true;
        }
        // An index that a failed check asked for can have parents that are not accepted yet.
        for (Index parent : index.parents) {
            if (!accept(parent)) {
                return false;
            }
        }
        int opened = Math.min(indices.dimension(), index.slots() == 0 ? 1 : index.dimensions[index.slots() - 1] + 2);
        for (int dimension = 0; dimension < opened; dimension++) {
            if (!add(indices.root(), dimension)) {
                return false;
            }
        }
        accepted.set(index.ordinal);
        Index[] others = new Index[index.slots()];
        for (int at = 0; index.slots() > 0 && at < index.parents[0].childCount(); at++) {
            int dimension = index.parents[0].childDimension(at);
            if (IndexSet.findOthers(index, dimension, others)
                    && Arrays.stream(others).allMatch(other -> accepted.get(other.ordinal))
                    && !add(index, dimension)) {
                accepted.clear(index.ordinal);
                return false;
            }
        }
        return true;
    }

    private boolean add(Index from, int dimension) {
        if (!indices.canRaise(from, dimension)) {
            atLastLevel.set(from.ordinal);
        } else if (from.child(dimension) == null) {
            if (indices.cost(from, dimension) > grid.room()) {
                return false;
            }
            indices.add(from, dimension);
        }
        return true;
    }

    @Override
    public int indices() {
        return accepted.cardinality();
    }
}
