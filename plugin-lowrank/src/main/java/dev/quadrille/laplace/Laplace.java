package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code laplace}, which also locates the posterior for other estimators. */
@Component(service = PosteriorEstimator.class)
public final class Laplace implements Approximator {
    /** The barrier is lowered by these steps, until it holds the point off a bound by next to nothing. */
    private static final double[] BARRIERS = {Penalty.BULK, 1e-2, 1e-4, 1e-6};

    @Override
    public String type() {
        return "laplace";
    }

    @Override
    public String summary() {
        return "The best fit, and the Gaussian that its Gauss-Newton Hessian gives within the prior's bounds.";
    }

    @Override
    public Estimate estimate(RunContext run) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Approximation approximate(RunContext run, List<double[]> starts, Search search) {
        return new Survey(run).approximate(starts, search);
    }

    @Override
    public double[] bestFit(RunContext run, List<double[]> starts) {
        Landscape landscape = new Landscape(run.problem(), run.evaluator());
        double[] best = starts.get(0);
        double least = Double.POSITIVE_INFINITY;
        for (double[] start : starts) {
            double[] point = start;
            for (double barrier : BARRIERS) {
                if (landscape.remaining() >= Descent.leastSolves(landscape)) {
                    Penalty penalty = new Penalty(new double[point.length], barrier);
                    Descent.End end = Descent.from(point, landscape, penalty, 1e-4 * barrier);
                    point = end.point();
                    double value = end.misfit() + penalty.value(landscape, point);
                    best = value < least ? point : best;
                    least = Math.min(least, value);
                }
            }
        }
        return best;
    }
}
