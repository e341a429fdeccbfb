package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The problem in which a polynomial stands in for the model. Its observations are the whitened residuals' coordinates. */
final class StandIn implements Problem, Evaluator {
    /** The polynomial may be evaluated until this many multiplications are done: about a minute of one core. */
    private static final double MOST_WORK = 1.25e12;
    /** A run that is to stop still needs its estimate so far. */
    private static final double WORK_WHILE_STOPPING = MOST_WORK / 200;
    /** What drawing and summing a point costs for each variable, in multiplications of the polynomial. */
    private static final int WORK_PER_VARIABLE = 600;

    private final RunContext outer;
    private final Problem original;
    private final JointLaw prior;
    private final Polynomial polynomial;
    private final int rank;
    private final Likelihood likelihood;
    private final AtomicLong budget;
    private final long whileStopping;
    private final AtomicLong evaluations = new AtomicLong();
    private Supplier<List<Optional<Moments>>> known = List::of;

    /** @param tabulated the prior, as {@link TabulatedLaw#of} gives it */
    StandIn(RunContext outer, Interpolant interpolant, JointLaw tabulated) {
        this.outer = outer;
        original = outer.problem();
        prior = tabulated;
        polynomial = interpolant.polynomial();
        rank = interpolant.rank();
        likelihood = ReducedLikelihood.of(original.likelihood(), rank);
        double work = (double) (polynomial.work() + WORK_PER_VARIABLE * (10L + prior().dimension()));
        budget = new AtomicLong((long) (MOST_WORK / work));
        whileStopping = (long) (WORK_WHILE_STOPPING / work);
    }

    NestedRun run() {
        return new NestedRun(outer).on(this, this);
    }

    @Override
    public List<Solution> solve(Points points) {
        int size = points.size();
        evaluations.addAndGet(size);
        if (size <= Polynomial.TILE) {
            return solveTile(points, 0, size);
        }
        List<Solution> solutions = new ArrayList<>(size);
        outer.inParallel(
                        (size + Polynomial.TILE - 1) / Polynomial.TILE,
                        tile -> solveTile(
                                points,
                                tile * Polynomial.TILE,
                                Math.min(Polynomial.TILE, size - tile * Polynomial.TILE)))
                .forEach(solutions::addAll);
        return solutions;
    }

    private List<Solution> solveTile(Points points, int first, int count) {
        double[][] standard = new double[count][prior().dimension()];
        for (int i = 0; i < count; i++) {
            points.writeStandard(first + i, standard[i]);
        }
        boolean needsParameters = derived() > 0 || !(likelihood instanceof GaussianLikelihood);
        double[] point = new double[prior().dimension()];
        double[][] outputs = polynomial.evaluate(standard, rank + predictions());
        List<Solution> solutions = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            if (needsParameters) {
                points.write(first + i, point);
                derive(point, outputs[i], rank);
            }
            solutions.add(new Solution(outputs[i], likelihood.misfit(point, outputs[i])));
        }
        return solutions;
    }

    @Override
    public List<Solution> solveWithExtras(Points points) {
        return solve(points);
    }

    @Override
    public long solves() {
        return evaluations.get();
    }

    @Override
    public long remaining() {
        long most = outer.stopping() ? budget.accumulateAndGet(solves() + whileStopping, Math::min) : budget.get();
        return Math.max(0, most - solves());
    }

    @Override
    public boolean isSurrogate() {
        return true;
    }

    @Override
    public JointLaw prior() {
        return prior;
    }

    @Override
    public int observations() {
        return rank;
    }

    @Override
    public int predictions() {
        return original.predictions();
    }

    @Override
    public int derived() {
        return original.derived();
    }

    @Override
    public void derive(double[] point, double[] outputs, int firstPrediction) {
        original.derive(point, outputs, firstPrediction);
    }

    @Override
    public List<Optional<Moments>> knownParameters() {
        List<Optional<Moments>> moments = known.get();
        known = () -> moments;
        return moments;
    }

    /** Only samplers ask, so the work is put off until one does. */
    void know(Supplier<List<Optional<Moments>>> parameters) {
        known = parameters;
    }

    @Override
    public int extras() {
        return 0;
    }

    @Override
    public Likelihood likelihood() {
        return likelihood;
    }

    @Override
    public int noiseParameters() {
        return original.noiseParameters();
    }

    @Override
    public Accuracy accuracy(int output) {
        return output < rank ? Accuracy.ROUNDING : original.accuracy(original.observations() + output - rank);
    }
}
