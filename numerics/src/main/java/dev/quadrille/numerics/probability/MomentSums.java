package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.Accuracy;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Weighted sums of a problem's parameters and predictions, about a centre. Independent copies of the sums, such as the
 * randomisations of a point set or the chains of a sampler, give the errors of the moments.
 */
public final class MomentSums {
    private final Problem problem;
    private final double[] centre;
    private final double[] point;
    private final double[] first;
    private final double[] second;

    /** The largest of the terms in {@link #second}. */
    private final double[] largest;

    private double mass;
    private List<Optional<Moments>> known = List.of();

    /** Empty sums about a draw, which should be typical of the posterior. */
    public MomentSums(Problem problem, Draw typical) {
        this(problem, new double[problem.prior().dimension() + problem.predictions()]);
        problem.prior().fromStandard(typical.standard(), point);
        System.arraycopy(point, 0, centre, 0, point.length);
        if (!typical.solution().failed()) {
            System.arraycopy(
                    typical.solution().outputs(), problem.observations(), centre, point.length, problem.predictions());
        }
    }

    private MomentSums(Problem problem, double[] centre) {
        this.problem = problem;
        this.centre = centre;
        point = new double[problem.prior().dimension()];
        first = new double[centre.length];
        second = new double[centre.length];
        largest = new double[centre.length];
    }

    /** Empty sums about the same centre. */
    public MomentSums empty() {
        MomentSums empty = new MomentSums(problem, centre);
        empty.known = known;
        return empty;
    }

    public void add(double weight, double[] standard, double[] outputs) {
        if (weight == 0) {
            return; // a failed solve has no outputs
        }
        problem.prior().fromStandard(standard, point);
        mass += weight;
        add(weight, point, 0, 0, point.length);
        add(weight, outputs, problem.observations(), point.length, problem.predictions());
    }

    private void add(double weight, double[] values, int from, int quantity, int count) {
        for (int i = 0; i < count; i++) {
            double deviation = values[from + i] - centre[quantity + i];
            first[quantity + i] += weight * deviation;
            double term = weight * deviation * deviation;
            second[quantity + i] += term;
            largest[quantity + i] = Math.max(largest[quantity + i], term);
        }
    }

    /** Adds a multiple of sums about the same centre. */
    public MomentSums add(double factor, MomentSums other) {
        mass += factor * other.mass;
        for (int q = 0; q < centre.length; q++) {
            first[q] += factor * other.first[q];
            second[q] += factor * other.second[q];
            largest[q] = Math.max(largest[q], factor * other.largest[q]);
        }
        return this;
    }

    /** Takes the problem's word for the moments that it knows, which then have no error. */
    public MomentSums withKnownParameters() {
        known = problem.knownParameters();
        return this;
    }

    public double mass() {
        return mass;
    }

    /** Puts the moments into an estimate. */
    public Estimate.Builder describe(Estimate.Builder estimate) {
        List<Moments> moments = IntStream.range(0, centre.length)
                .mapToObj(q -> quantity(q, 0).moments())
                .toList();
        return estimate.parameters(moments.subList(0, point.length))
                .predictions(moments.subList(point.length, centre.length));
    }

    /** The posterior standard deviation of a prediction, or its noise over the tolerance if that is larger. */
    public double unitOfPrediction(int prediction, double tolerance) {
        return 1 / quantity(point.length + prediction, tolerance).meanError(0, 1);
    }

    private Quantity quantity(int q, double tolerance) {
        if (q < known.size() && known.get(q).isPresent()) {
            Moments moments = known.get(q).get();
            return new Quantity(moments.mean(), Math.pow(moments.std(), 2), 0, 0, Accuracy.ROUNDING, 0);
        }
        Accuracy accuracy =
                q < point.length ? Accuracy.ROUNDING : problem.accuracy(problem.observations() + q - point.length);
        return new Quantity(centre[q], 0, first[q] / mass, second[q] / mass, accuracy, tolerance);
    }

    /**
     * The errors, in the units of a goal's tolerance, from a change in these sums that is the total of independent parts.
     */
    public Scatter errors(Goal goal, int parts, IntFunction<MomentSums> part) {
        Function<MomentSums, double[]> errorsOf = errorsOf(goal);
        Scatter errors = new Scatter(1 + 2 * centre.length);
        for (int i = 0; i < parts; i++) {
            errors.add(1, errorsOf.apply(part.apply(i)));
        }
        return errors;
    }

    /** The largest error, in the units of a goal's tolerance, from a change in these sums. */
    public ToDoubleFunction<MomentSums> gauge(Goal goal) {
        Function<MomentSums, double[]> errorsOf = errorsOf(goal);
        return change -> {
            double[] errors = errorsOf.apply(change);
            Arrays.setAll(errors, k -> Math.abs(errors[k]));
            return Scatter.largest(errors);
        };
    }

    private Function<MomentSums, double[]> errorsOf(Goal goal) {
        Quantity[] quantities = new Quantity[centre.length];
        Arrays.setAll(
                quantities,
                q -> quantity(
                        q,
                        goal.controls(q < point.length ? Goal.Control.PARAMETERS : Goal.Control.PREDICTIONS)
                                ? goal.tolerance()
                                : 0));
        return change -> {
            double[] error = new double[1 + 2 * centre.length];
            double d0 = change.mass / mass;
            error[0] = d0 * Quantity.evidenceWeight(goal);
            for (int q = 0; q < centre.length; q++) {
                error[1 + 2 * q] = quantities[q].meanError(d0, change.first[q] / mass);
                error[2 + 2 * q] = quantities[q].stdError(d0, change.first[q] / mass, change.second[q] / mass);
            }
            return error;
        };
    }

    /** For each quantity, the median over some replicates of their largest weighted square, over this mass. */
    double[] typicalLargestTerms(List<MomentSums> replicates) {
        double[] medians = new double[centre.length];
        double[] terms = new double[replicates.size()];
        for (int q = 0; q < medians.length; q++) {
            int quantity = q;
            Arrays.setAll(terms, r -> replicates.get(r).largest[quantity]);
            Arrays.sort(terms);
            medians[q] = terms[terms.length / 2] / mass;
        }
        return medians;
    }

    /** The largest error, in the units of a goal's tolerance, from a change in each quantity's variance. */
    double errorOfVariances(Goal goal, double[] changes) {
        MomentSums change = empty();
        Arrays.setAll(change.second, q -> mass * changes[q]);
        return gauge(goal).applyAsDouble(change);
    }

    /** The largest error in these sums, which are the total of independent and equally likely replicates. */
    public double errorBound(Goal goal, List<MomentSums> replicates, double standardErrors) {
        return standardErrors
                * errors(
                                goal,
                                replicates.size(),
                                i -> empty().add(1, replicates.get(i)).add(-1.0 / replicates.size(), this))
                        .largestStandardError();
    }
}
