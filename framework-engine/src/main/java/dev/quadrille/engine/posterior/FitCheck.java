package dev.quadrille.engine.posterior;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.BestFit.Verdict;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.engine.study.Views;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.ChiSquared;
import java.util.List;
import java.util.Optional;

/**
 * The chi-squared test at the best fit. In a linear Gaussian problem whose prior-preconditioned misfit Hessian has the
 * eigenvalues lambda, chi2 falls short of the number of data by the sum of lambda / (1 + lambda), on average. That sum
 * is also the posterior mean of 2 Phi less its value at the best fit, which samples give for any problem.
 */
final class FitCheck {
    /** How often each warning is a false alarm. */
    private static final double ALARM = 1e-3;

    private static final double LEAST_FREEDOM = 0.5;

    /** With fewer degrees of freedom, their own error decides whether a small chi2 is strange. */
    private static final double LEAST_FREEDOM_FOR_SMALL = 2.5;

    private FitCheck() {}

    static BestFit of(
            Draw best,
            Problem problem,
            Optional<Cloud> cloud,
            List<Double> spectrum,
            List<Settings> probes,
            double[] data) {
        double[] point = new double[problem.prior().dimension()];
        problem.prior().fromStandard(best.standard(), point);
        double[] outputs = best.solution().outputs();
        Likelihood likelihood = problem.likelihood();
        boolean noiseIsFitted = !(likelihood instanceof GaussianLikelihood);
        int unknowns = point.length - (noiseIsFitted ? 1 : 0);
        double informed = unknowns;
        if (cloud.isPresent()) {
            double excess = 2 * (cloud.get().misfits().mean() - likelihood.misfit(point, outputs));
            informed = Math.max(0, Math.min(unknowns, excess - (noiseIsFitted ? 1 : 0)));
        } else if (!spectrum.isEmpty()) {
            informed = spectrum.stream()
                    .mapToDouble(lambda -> lambda / (1 + lambda))
                    .sum();
        }
        double chi2 = Math.pow(Vectors.norm(likelihood.residuals(outputs)) / likelihood.noiseScale(point), 2);
        double freedom = Math.max(0, data.length - informed);
        // Even with no freedom left, residuals that the prior cannot remove show.
        double pValue = ChiSquared.above(chi2, Math.max(freedom, Math.min(1, data.length)));
        Verdict verdict = Verdict.CONSISTENT;
        if (pValue < ALARM) {
            verdict = Verdict.POOR_FIT;
        } else if (pValue > 1 - ALARM && freedom >= LEAST_FREEDOM_FOR_SMALL) {
            verdict = Verdict.NOISE_TOO_LARGE;
        } else if (noiseIsFitted || freedom < LEAST_FREEDOM) {
            verdict = noiseIsFitted ? Verdict.NOISE_FITTED : Verdict.TOO_FEW_DATA;
            pValue = Double.NaN;
        }
        return new BestFit(
                Views.of(problem instanceof FieldProblem ? 0 : point.length, j -> point[j]),
                Views.of(data.length, i -> new SolveResult.Fit(probes.get(i), data[i], outputs[i])),
                chi2,
                freedom,
                pValue,
                verdict);
    }
}
