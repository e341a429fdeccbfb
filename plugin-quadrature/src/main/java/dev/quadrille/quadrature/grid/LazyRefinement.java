package dev.quadrille.quadrature.grid;

import dev.quadrille.api.estimator.Goal;

/** Solves only the neighbours with the most predicted surplus for each new point, and claims the sum over the rest. */
public final class LazyRefinement implements Refinement {
    /** A step aims to remove this share of the claimed error (Doerfler marking). */
    private static final double SHARE = 0.25;
    /** A step adds between these shares of the points so far, which bounds both the planning and the overshoot. */
    private static final double LEAST_GROWTH = 1.0 / 64;

    private static final double MOST_GROWTH = 0.25;

    private final SparseGrid grid;
    private final IndexSet indices;
    private final int batchWidth;
    private Shortlist shortlist = new Shortlist(0);
    private double affordable;
    private double unaffordable;
    private double beyondTheRules;

    public LazyRefinement(SparseGrid grid, int batchWidth) {
        this.grid = grid;
        this.batchWidth = batchWidth;
        indices = grid.indices();
    }

    @Override
    public double claim(Sizes sizes) {
        long room = grid.room();
        shortlist = new Shortlist(indices.size() == 1 ? Long.MAX_VALUE : width(MOST_GROWTH));
        affordable = 0;
        unaffordable = 0;
        beyondTheRules = 0;
        new Forecast(indices, sizes).forEachNeighbour((from, dimension, size) -> {
            if (size <= shortlist.threshold()) {
                affordable += size;
            } else if (!indices.canRaise(from, dimension)) {
                beyondTheRules += size;
            } else {
                long cost = indices.cost(from, dimension);
                if (cost > room) {
                    unaffordable += Math.max(size, Double.MIN_VALUE);
                } else {
                    affordable += size;
                    shortlist.offer(from, dimension, cost, size, size / (double) cost);
                }
            }
        });
        return affordable + unaffordable + beyondTheRules;
    }

    private long width(double growth) {
        return Math.max(wave(), (long) (growth * indices.points()));
    }

    /** A small grid's forecasts do not reach far, so however many workers wait, a step adds at most half its size. */
    private long wave() {
        return Math.min(batchWidth, Math.max(Goal.USUAL_WIDTH, indices.points() / 2));
    }

    @Override
    public Step refine(double target) {
        // Solves that leave nearly all of the error in place are wasted.
        if (beyondTheRules > Math.max(target, 10 * (affordable + unaffordable))) {
            return Step.EXHAUSTED;
        }
        if (unaffordable > Math.max(target, 100 * affordable)) {
            return Step.NO_ROOM;
        }
        // On a cluster, one point beyond a whole number of waves costs a wave more.
        boolean inWaves = batchWidth > Goal.USUAL_WIDTH;
        long least = width(LEAST_GROWTH);
        long most = inWaves ? width(MOST_GROWTH) / wave() * wave() : Long.MAX_VALUE;
        double wanted = Math.min(SHARE * affordable, affordable - target);
        // Nor is a wave filled with points that the grid would never come to need.
        double negligible = (target > 0 ? target : affordable / 16) / (double) indices.points() / 4;
        double removed = 0;
        long points = 0;
        for (Shortlist.Candidate candidate : shortlist.bestFirst()) {
            long after = points + candidate.cost();
            boolean needed = points == 0 || (removed < wanted && after <= most) || Double.isInfinite(candidate.size());
            boolean fillsTheBatch = inWaves
                    ? after <= (points + wave() - 1) / wave() * wave()
                            && candidate.size() >= negligible * (double) candidate.cost()
                    : points < least && candidate.cost() <= least;
            if ((needed || fillsTheBatch) && candidate.cost() <= grid.room()) {
                indices.add(candidate.from(), candidate.dimension());
                removed += candidate.size();
                points += candidate.cost();
            }
        }
        if (points == 0) {
            return unaffordable > 0 ? Step.NO_ROOM : Step.EXHAUSTED;
        }
        grid.solveNewIndices();
        return Step.REFINED;
    }

    @Override
    public int indices() {
        return indices.size();
    }
}
