package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Goal;
import java.util.ArrayList;
import java.util.List;

/**
 * What a sampler's standard deviations may lack because it has not yet met their rarest draws. Replicates that all miss those
 * draws agree well on too small a value, so their scatter cannot show this.
 *
 * <p>Under a Pareto tail of index k, the largest of n draws grows as n^k, and its mean exceeds its least value by k / (1 - k)
 * times that value. Both come from the median over the replicates, which luck hardly moves.
 */
public final class UnseenTails {
    /** The total of r such excesses very seldom falls short of its mean by more than this many times root r of them. */
    private static final double SHORTFALL = 4;

    /** A normal law's square has about this index, and the replicates' scatter can be trusted with it. */
    private static final double LIGHT = 0.2;

    private static final double HEAVIEST = 0.9;

    /** The index is measured over so many doublings of the draws. */
    private static final int SPAN = 3;

    /** @param largest for each quantity, the typical largest term in a replicate, over the total mass */
    private record Look(double draws, double[] largest) {}

    private final List<Look> looks = new ArrayList<>();

    /**
     * The largest such error, in the units of the tolerance. Call it each time that the draws have grown.
     *
     * @param total of the replicates
     */
    public double bound(Goal goal, MomentSums total, List<MomentSums> replicates, double draws) {
        looks.removeIf(look -> look.draws >= draws);
        Look now = new Look(draws, total.typicalLargestTerms(replicates));
        looks.add(now);
        Look then = looks.get(Math.max(0, looks.size() - 1 - SPAN));
        double[] shortfalls = new double[now.largest.length];
        for (int q = 0; q < shortfalls.length; q++) {
            double index =
                    Math.min(HEAVIEST, 1 + Math.log(now.largest[q] / then.largest[q]) / Math.log(draws / then.draws));
            // The index is NaN at the first look, and for a constant.
            if (index > LIGHT) {
                double least = now.largest[q] * Math.pow(2, -index);
                shortfalls[q] = SHORTFALL * Math.sqrt(replicates.size()) * least * index / (1 - index);
            }
        }
        return total.errorOfVariances(goal, shortfalls);
    }
}
