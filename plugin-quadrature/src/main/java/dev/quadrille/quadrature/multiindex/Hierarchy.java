package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The model G_base + the sum of the corrections of the levels above it, up to the finest. */
final class Hierarchy {
    private static final int SCOUTS = 16;

    /** The checks on the finest level. Cheaper ones get more, by the root of their cost, up to the second number. */
    private static final int LEAST_CHECKS = 4;

    private static final int CHEAP_CHECKS = 32;

    /** The base's own estimator does more with so many solves than a correction does. */
    private static final int MOST_TERMS = 1000;

    private static final int MOST_TERMS_PER_VARIABLE = 10;

    private final RunContext run;
    private final Problem problem;
    private final LevelSolves solves;
    private final List<Correction> corrections = new ArrayList<>();
    private int coarsest;
    private int base;
    private Tail tail = new Tail(Double.POSITIVE_INFINITY, 0);
    private String limit = "the model offers no finer level";

    Hierarchy(RunContext run, LevelSolves solves) {
        this.run = run;
        this.solves = solves;
        problem = run.problem();
        coarsest = solves.first();
        base = coarsest;
    }

    /**
     * The base is the coarsest level that the next changes by less than the noise over most of the prior. Its posterior
     * then has every mode of the true one, however poor the corrections are there. A base near the model's last level
     * is dear, and waits for {@link #rebaseAboveNoise}.
     */
    void chooseBase() {
        for (int level = -1; level >= coarsest; level--) {
            coarsest = isOffered(level) ? coarsest : level + 1;
        }
        base = coarsest;
        double[][] scouts = Approximation.prior(problem.prior())
                .sample(SCOUTS, new NestedRun(run).on(problem, evaluator()), run.random("multi-index scouts"))
                .stream()
                .map(Draw::standard)
                .toArray(double[][]::new);
        while (base < Math.max(0, solves.last() - Tail.WINDOW)
                && isOffered(base + 1)
                && exceedsNoise(base + 1, scouts)) {
            base++;
        }
    }

    private boolean isOffered(int level) {
        try {
            solves.at(level, new double[0][]);
            return true;
        } catch (InputException e) {
            limit = "the next level cannot be had (" + e.getMessage() + ")";
            return false;
        }
    }

    /** Whether a level changes the observations by more than the noise at over a quarter of the points. */
    private boolean exceedsNoise(int level, double[][] points) {
        double[][] coarse = solves.at(level - 1, points);
        double[][] fine = solves.at(level, points);
        Likelihood likelihood = problem.likelihood();
        return IntStream.range(0, points.length)
                        .filter(i -> {
                            double[] residuals = likelihood.residuals(fine[i]);
                            double[] scales = likelihood.noiseScales(parameters(problem, points[i]), residuals);
                            double[] other = likelihood.residuals(coarse[i]);
                            Arrays.setAll(other, k -> (other[k] - residuals[k]) / scales[k]);
                            return Vectors.norm(other) > 1;
                        })
                        .count()
                > points.length / 4;
    }

    int base() {
        return base;
    }

    int finest() {
        return base + corrections.size();
    }

    List<Correction> corrections() {
        return corrections;
    }

    Tail tail() {
        return tail;
    }

    /** Why {@link #addLevel} failed. */
    String limit() {
        return limit;
    }

    boolean addLevel() {
        return finest() < solves.last()
                && isOffered(finest() + 1)
                && corrections.add(new Correction(run, solves, finest() + 1));
    }

    /** Checks every correction, and judges the discretisation error. */
    void check(Sensitivity sensitivity) {
        corrections.forEach(correction -> correction.check(sensitivity, checks(correction.level())));
        double[][] witnesses = sensitivity.witnesses(LEAST_CHECKS);
        List<double[][]> differences = IntStream.rangeClosed(Math.max(coarsest + 1, finest() - Tail.WINDOW), finest())
                .mapToObj(level -> solves.differences(level, witnesses))
                .toList();
        Tail atWitnesses = Tail.of(differences, sensitivity::of, !corrections.isEmpty());
        tail = new Tail(atWitnesses.error() * shortfall(sensitivity), atWitnesses.extrapolation());
    }

    /** By what factor the first few witnesses understate a difference; a cheaper level tells. */
    private double shortfall(Sensitivity sensitivity) {
        int level = Math.max(coarsest + 1, finest() - 2);
        if (level > finest()) {
            return 1;
        }
        double[][] differences = solves.differences(level, sensitivity.witnesses(checks(level)));
        double ratio = sensitivity.of(differences) / sensitivity.of(Arrays.copyOf(differences, LEAST_CHECKS));
        return ratio > 1 ? Math.min(ratio, CHEAP_CHECKS) : 1;
    }

    private int checks(int level) {
        return (int) Math.min(
                CHEAP_CHECKS,
                LEAST_CHECKS
                        * Math.sqrt(solves.level(finest()).cost()
                                / solves.level(level).cost()));
    }

    /** The corrections' errors may all have one sign. */
    double interpolationError() {
        return corrections.stream()
                .mapToDouble(correction -> weight(correction) * correction.error())
                .sum();
    }

    private double weight(Correction correction) {
        return correction.level() == finest() ? 1 + tail.extrapolation() : 1;
    }

    /** Refines the most profitable correction. The level of one that will not improve becomes the base. */
    void refine() {
        Correction best = Collections.max(corrections, Comparator.comparingDouble(Correction::profit));
        if (best.terms()
                        > MOST_TERMS + MOST_TERMS_PER_VARIABLE * problem.prior().dimension()
                || !best.refine()) {
            rebase(best.level());
        }
    }

    /** Raises the base above every level that changes the observations by more than the noise; false if none does. */
    boolean rebaseAboveNoise(Sensitivity sensitivity) {
        for (int level = finest(); level > base; level--) {
            if (exceedsNoise(level, sensitivity.witnesses(checks(level)))) {
                rebase(level);
                return true;
            }
        }
        return false;
    }

    private void rebase(int level) {
        corrections.subList(0, level - base).clear();
        base = level;
    }

    /** This model, with all the solves that remain. */
    Evaluator evaluator() {
        return new ComputedModel(problem.prior().dimension(), run.evaluator().remaining(), this::solve);
    }

    List<Solution> solve(double[][] points) {
        double[][] outputs = solves.at(base, points);
        double[][] changes =
                new double[points.length][problem.observations() + problem.predictions() - problem.derived()];
        corrections.forEach(correction -> correction.addTo(changes, weight(correction), points));
        return IntStream.range(0, points.length)
                .mapToObj(i -> changed(problem, parameters(problem, points[i]), outputs[i], changes[i]))
                .toList();
    }

    static double[] parameters(Problem problem, double[] standard) {
        double[] point = new double[standard.length];
        problem.prior().fromStandard(standard, point);
        return point;
    }

    /** The solution whose outputs, but for the derived ones, are changed by so much. */
    static Solution changed(Problem problem, double[] point, double[] outputs, double[] change) {
        double[] sum = outputs.clone();
        Tensors.addScaled(1, change, 0, sum, 0, change.length);
        problem.derive(point, sum, problem.observations());
        return new Solution(sum, problem.likelihood().misfit(point, sum));
    }
}
