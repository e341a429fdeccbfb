package dev.quadrille.experiments;

import dev.quadrille.api.study.RunResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Measures the relative errors in Z, or in Z' by the maximum norm, against a much finer run. */
final class Errors {
    private static final int MOST_SOLVES = 1 << 14;
    private static final int REFERENCE_SOLVES = 1 << 17;

    /** Rounding in the solves limits every run at about this. */
    private static final double ROUNDING = 1e-13;

    /** A smaller one would be below the models' rounding, and the solution would cease to steer the grid. */
    private static final double SOLUTION_TOLERANCE = 1e-11;

    /** A run's state after so many indices and solves. */
    record Step(double indices, double solves, double estimated, double actual) {}

    private final PublishedProblem problem;
    private final boolean ofSolution;
    private final double[] reference;
    private final double uncertainty;

    Errors(PublishedProblem problem, boolean ofSolution) {
        this.problem = problem;
        this.ofSolution = ofSolution;
        reference = integrals(smolyak(REFERENCE_SOLVES, Map.of()));
        uncertainty = Math.max(ROUNDING, actual(integrals(smolyak(REFERENCE_SOLVES / 2, Map.of()))));
    }

    /** How far the reference is from one with half its solves, or else rounding. */
    double uncertainty() {
        return uncertainty;
    }

    /** Z's run keeps its history. Z' is known only at a run's end, so it takes a run for each budget. */
    List<Step> ofSmolyak(Map<String, ?> settings) {
        if (!ofSolution) {
            return smolyak(MOST_SOLVES, settings).tables().getFirst().rows().stream()
                    .map(row -> new Step(row[0], row[1], row[3], actual(new double[] {Math.exp(row[2])})))
                    .toList();
        }
        List<Step> steps = new ArrayList<>();
        for (int solves = 8; solves <= MOST_SOLVES; solves *= 2) {
            RunResult run = smolyak(solves, settings);
            List<double[]> history = run.tables().getFirst().rows();
            if (history.stream().anyMatch(row -> row[3] <= SOLUTION_TOLERANCE)) {
                break; // from here on, the run spends its solves on checking
            }
            // The estimate bounds the errors of log Z and of each mean over its std, and Z' is Z times the mean.
            double estimated = run.errorEstimate() * (1 + largest(component(run, 1)) / largest(component(run, 0)));
            steps.add(new Step(history.getLast()[0], (double) run.forwardSolves(), estimated, actual(integrals(run))));
        }
        return List.copyOf(steps);
    }

    /** The root mean square error over disjoint groups of draws, for groups of each size. */
    List<Step> ofMonteCarlo(List<double[]> draws) {
        List<Step> steps = new ArrayList<>();
        for (int size = 2; 16 * size <= draws.size(); size *= 2) {
            double sum = 0;
            for (int first = 0; first < draws.size(); first += size) {
                List<double[]> group = draws.subList(first, first + size);
                double error = actual(IntStream.range(0, reference.length)
                        .map(k -> ofSolution ? k + 1 : 0)
                        .mapToDouble(column -> group.stream()
                                .mapToDouble(draw -> draw[column])
                                .average()
                                .orElseThrow())
                        .toArray());
                sum += error * error;
            }
            steps.add(new Step(Double.NaN, size, Double.NaN, Math.sqrt(sum * size / draws.size())));
        }
        return List.copyOf(steps);
    }

    private RunResult smolyak(int solves, Map<String, ?> settings) {
        Map<String, Object> estimator = new HashMap<>(settings);
        estimator.putAll(Map.of("type", "smolyak", "tolerance", ofSolution ? SOLUTION_TOLERANCE : 1e-30));
        return problem.run(ofSolution, solves, estimator);
    }

    private double[] integrals(RunResult run) {
        double z = Math.exp(run.logZ());
        return ofSolution
                ? Arrays.stream(component(run, 0)).map(mean -> z * mean).toArray()
                : new double[] {z};
    }

    private static double[] component(RunResult run, int index) {
        return run.fields().getFirst().components().get(index).values();
    }

    private double actual(double[] integrals) {
        return largest(IntStream.range(0, reference.length)
                        .mapToDouble(k -> integrals[k] - reference[k])
                        .toArray())
                / largest(reference);
    }

    private static double largest(double[] values) {
        return Arrays.stream(values).map(Math::abs).max().orElseThrow();
    }
}
