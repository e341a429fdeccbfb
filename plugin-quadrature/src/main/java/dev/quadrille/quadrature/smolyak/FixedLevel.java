package dev.quadrille.quadrature.smolyak;

import dev.quadrille.quadrature.grid.Forecast;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Refinement;
import dev.quadrille.quadrature.grid.Sizes;
import dev.quadrille.quadrature.grid.SparseGrid;
import java.util.Arrays;

/** The classical sparse grid: all indices whose levels sum to at most a given level. Its claim is a {@link Forecast}. */
final class FixedLevel implements Refinement {
    private final SparseGrid grid;
    private final IndexSet indices;
    private final int level;
    private int reached;
    private double claim;

    FixedLevel(SparseGrid grid, int level) {
        this.grid = grid;
        this.level = level;
        indices = grid.indices();
    }

    /** The number of points, from the product of the axes' generating polynomials; rounded if it is vast. */
    static double points(IndexSet indices, int level) {
        double[] counts = new double[level + 1];
        counts[0] = 1;
        for (int dimension = 0; dimension < indices.dimension(); dimension++) {
            for (int total = level; total > 0; total--) {
                for (int own = 1; own <= total; own++) {
                    counts[total] += counts[total - own]
                            * indices.axis(dimension).get(own).block().length;
                }
            }
        }
        return Arrays.stream(counts).sum();
    }

    @Override
    public double claim(Sizes sizes) {
        if (reached < level) {
            return Double.POSITIVE_INFINITY;
        }
        claim = 0;
        new Forecast(indices, sizes).forEachNeighbour((_, _, size) -> claim += size);
        return claim;
    }

    @Override
    public Step refine(double target) {
        if (reached == level) {
            return Step.EXHAUSTED;
        }
        if (points(indices, level) - indices.points() > grid.room()) {
            return Step.NO_ROOM;
        }
        for (; reached < level; reached++) {
            indices.forEachNeighbour((from, dimension, _) -> {
                if (from.totalLevel() == reached) {
                    indices.add(from, dimension);
                }
            });
        }
        grid.solveNewIndices();
        return Step.REFINED;
    }

    @Override
    public boolean isAdaptive() {
        return false;
    }

    @Override
    public int indices() {
        return indices.size();
    }
}
