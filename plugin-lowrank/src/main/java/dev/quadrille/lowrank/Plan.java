package dev.quadrille.lowrank;

import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Goal;
import java.util.List;

/**
 * What a run is asked for.
 *
 * @param noiseNorm of the whitening matrix W
 * @param shownSlices the slices of the unknown that are written, counted from 0
 */
record Plan(
        Goal goal,
        GaussianLikelihood noise,
        double noiseNorm,
        int observations,
        int maxRank,
        int samples,
        List<Integer> shownSlices) {}
