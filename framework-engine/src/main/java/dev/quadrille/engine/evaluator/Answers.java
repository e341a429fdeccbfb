package dev.quadrille.engine.evaluator;

import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.study.Outcome;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The solutions of a batch, which many threads fill in, each at its own places. */
final class Answers {
    private final Likelihood likelihood;
    private final int outputs;
    private final Solution[] solutions;
    private final Map<Integer, String> failures = Collections.synchronizedMap(new TreeMap<>());

    Answers(int size, int outputs, Likelihood likelihood) {
        this.likelihood = likelihood;
        this.outputs = outputs;
        solutions = new Solution[size];
    }

    void set(int index, double[] point, Outcome outcome) {
        if (outcome.failure().isEmpty()) {
            solutions[index] = new Solution(outcome.outputs(), likelihood.misfit(point, outcome.outputs()));
        } else {
            solutions[index] = Solution.failure(outputs);
            failures.put(index, outcome.failure().get());
        }
    }

    List<Solution> solutions() {
        return Collections.unmodifiableList(Arrays.asList(solutions));
    }

    /** In the order of the points. */
    Collection<String> failures() {
        return failures.values();
    }
}
