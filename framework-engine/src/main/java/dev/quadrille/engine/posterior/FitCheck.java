package dev.quadrille.engine.posterior;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.BestFit.Verdict;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.study.Views;
import dev.quadrille.numerics.probability.ChiSquared;
import java.util.Arrays;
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
            NoisyData data) {
        double[] point = new double[problem.prior().dimension()];
        problem.prior().fromStandard(best.standard(), point);
        double[] outputs = best.solution().outputs();
        double[] values = data.values();
        long count = Arrays.stream(values).filter(Double::isFinite).count();
        boolean noiseIsFitted = data.fittedLevels() > 0;
        int unknowns = point.length - data.fittedLevels();
        double informed = unknowns;
        if (cloud.isPresent()) {
            double excess = 2 * (cloud.get().misfits().mean() - data.misfit(point, outputs));
            informed = Math.max(0, Math.min(unknowns, excess - data.fittedLevels()));
        } else if (!spectrum.isEmpty()) {
            informed = spectrum.stream()
                    .mapToDouble(lambda -> lambda / (1 + lambda))
                    .sum();
        }
        double freedom = Math.max(0, (double) count - informed);
        // Even with no freedom left, residuals that the prior cannot remove show.
        double pValue =
                ChiSquared.above(data.normalScore(point, outputs), Math.max(freedom, Math.min(1, (double) count)));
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
                Views.of(values.length, i -> new SolveResult.Fit(probes.get(i), values[i], outputs[i])),
                data.chi2(point, outputs),
                freedom,
                pValue,
                verdict);
    }
}
