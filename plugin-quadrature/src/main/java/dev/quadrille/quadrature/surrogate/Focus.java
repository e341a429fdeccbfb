package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.Leverage;
import dev.quadrille.numerics.probability.MomentSums;
import java.util.Arrays;
import java.util.List;

/** Where the posterior of a surrogate lies, as weights for the terms: a term matters by its size there. */
final class Focus {
    private static final int DRAWS = 512;

    private final Interpolant interpolant;
    private final StandIn standIn;
    private final Approximation approximation;
    private final List<Draw> draws;
    private final double[] weights;
    /** The mean slope of the misfit by each residual. */
    private final double[] pulls;

    private final double[] perPrediction;
    /** The reciprocal of the typical noise in each residual. */
    private final double[] perResidual;

    private final double[][] sizes;
    private final Leverage leverage;
    private final double meanLeverage;

    Focus(
            RunContext run,
            Interpolant interpolant,
            JointLaw tabulated,
            List<double[]> starts,
            Approximator.Search search) {
        this.interpolant = interpolant;
        standIn = new StandIn(run, interpolant, tabulated);
        approximation = Approximation.of(standIn.run(), starts, search);
        draws = approximation.sample(DRAWS, standIn.run(), run.random("surrogate focus"));
        weights = Draws.weights(draws);
        pulls = new double[standIn.observations()];
        perResidual = new double[pulls.length];
        double[] point = new double[standIn.prior().dimension()];
        Likelihood likelihood = standIn.likelihood();
        for (int i = 0; i < weights.length; i++) {
            Solution solution = draws.get(i).solution();
            if (weights[i] > 0 && Double.isFinite(solution.misfit())) {
                if (!(likelihood instanceof GaussianLikelihood)) {
                    standIn.prior().fromStandard(draws.get(i).standard(), point);
                }
                double[] residuals = likelihood.residuals(solution.outputs());
                double[] scales = likelihood.noiseScales(point, residuals);
                double[] roots = likelihood.squares(point, residuals).residuals();
                for (int k = 0; k < pulls.length; k++) {
                    pulls[k] += weights[i] * roots[k] / scales[k];
                    perResidual[k] += weights[i] / scales[k] / scales[k];
                }
            }
        }
        Arrays.setAll(perResidual, k -> Math.sqrt(perResidual[k]));
        MomentSums sums = Draws.sums(standIn, draws);
        perPrediction = new double[run.goal().controls(Goal.Control.PREDICTIONS) ? interpolant.predictions() : 0];
        Arrays.setAll(
                perPrediction, q -> 1 / sums.unitOfPrediction(q, run.goal().tolerance()));
        sizes = new double[point.length][0];
        leverage = new Leverage(standIn.run(), draws);
        Arrays.setAll(weights, i -> weights[i] * leverage(draws.get(i).standard()));
        meanLeverage = Arrays.stream(weights).sum();
        Vectors.scale(weights, 1 / meanLeverage);
    }

    double leverage(double[] standard) {
        return leverage.at(standard);
    }

    /** The log of the integral of the prior times the likelihood times the leverage. */
    double logLeveragedMass() {
        return Draws.logMass(draws) + Math.log(meanLeverage);
    }

    StandIn standIn() {
        return standIn;
    }

    Approximation approximation() {
        return approximation;
    }

    List<Draw> draws() {
        return draws;
    }

    /** The largest change in the misfit, or in a controlled prediction over its spread, from a unit of a term's polynomial. */
    double effect(int term) {
        double largest = effectOnMisfit(term);
        for (int q = 0; q < perPrediction.length; q++) {
            largest = Math.max(largest, perPrediction[q] * Math.abs(interpolant.prediction(term, q)));
        }
        return largest;
    }

    double effectOnMisfit(int term) {
        double[] residuals = interpolant.residuals(term);
        double along = 0;
        double squares = 0;
        for (int k = 0; k < residuals.length; k++) {
            // A direction that is newer than this focus has the noise of the others, and no pull yet.
            double change = residuals[k] * perResidual[Math.min(k, perResidual.length - 1)];
            squares += change * change;
            along += k < pulls.length ? residuals[k] * pulls[k] : 0;
        }
        return Math.sqrt(squares) + Math.abs(along);
    }

    /** The root mean square of a Newton polynomial under the posterior, weighted by leverage. */
    double size(int dimension, int level) {
        if (level >= sizes[dimension].length) {
            NewtonBasis basis = interpolant.basis(dimension);
            int count = Math.min(
                    2 * level + 2, interpolant.indices().axis(dimension).last() + 1);
            double[] values = new double[count];
            double[] squares = new double[count];
            for (int i = 0; i < weights.length; i++) {
                basis.values(draws.get(i).standard()[dimension], values, count);
                for (int l = 0; l < count && weights[i] > 0; l++) {
                    squares[l] += weights[i] * values[l] * values[l];
                }
            }
            sizes[dimension] = Arrays.stream(squares).map(Math::sqrt).toArray();
        }
        return sizes[dimension][level];
    }

    /** The reciprocal spread of each controlled prediction that the model gives. */
    double[] perPrediction() {
        return perPrediction;
    }
}
