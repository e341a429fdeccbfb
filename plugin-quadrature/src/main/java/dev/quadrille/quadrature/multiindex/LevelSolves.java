package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.Origin;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.MeshLevel;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The true solves on all levels. A point is solved once on a level, though two differences and many rounds ask for it. */
final class LevelSolves {
    /** Beyond so many numbers, solves are no longer remembered. */
    private static final long MOST_KEPT = 1 << 24;

    /** A difference within this many times the model's accuracy is rounding. */
    private static final double ROUNDING = 4;

    /** The budget does not allow a batch that the run cannot do without. */
    static final class BudgetSpent extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private record Key(int level, DoubleBuffer standard) {}

    private final Problem problem;
    private final Origin table;
    private final Evaluator evaluator;
    private final List<MeshLevel> levels;
    private final long[] counts;
    private final Map<Key, double[]> known = new HashMap<>();
    private long kept;

    LevelSolves(RunContext run, List<MeshLevel> levels) {
        problem = run.problem();
        table = run.settings().origin();
        evaluator = run.evaluator();
        this.levels = levels;
        counts = new long[levels.size()];
    }

    int first() {
        return levels.getFirst().number();
    }

    int last() {
        return first() + levels.size() - 1;
    }

    MeshLevel level(int number) {
        return levels.get(number - first());
    }

    long count(int level) {
        return counts[level - first()];
    }

    /** The outputs at points of the standard variables; change neither. */
    double[][] at(int level, double[][] points) {
        double[][] outputs = new double[points.length][];
        Map<Key, List<Integer>> missing = new LinkedHashMap<>();
        for (int i = 0; i < points.length; i++) {
            Key key = new Key(level, DoubleBuffer.wrap(points[i]));
            double[] found = known.get(key);
            if (found == null) {
                missing.computeIfAbsent(key, _ -> new ArrayList<>()).add(i);
            } else {
                outputs[i] = found;
            }
        }
        if (missing.size() > evaluator.remaining()) {
            throw new BudgetSpent();
        }
        Iterator<Solution> solutions = evaluator
                .solveAtLevel(
                        level,
                        Points.of(
                                problem.prior(),
                                missing.keySet().stream()
                                        .map(key -> key.standard().array())
                                        .toArray(double[][]::new)))
                .iterator();
        counts[level - first()] += missing.size();
        missing.forEach((key, places) -> {
            Solution solution = solutions.next();
            if (solution.failed()) {
                throw table.error(
                        "is multi-index, which takes differences between meshes and so cannot count a failed solve as zero likelihood; use auto");
            }
            double[] solved = solution.outputs();
            places.forEach(i -> outputs[i] = solved);
            kept += 16 + solved.length + key.standard().capacity();
            // Finer levels have few solves, and dear ones.
            if (kept < MOST_KEPT || count(level) < 64) {
                known.put(key, solved);
            }
        });
        return outputs;
    }

    /** G_level - G_(level - 1) at the points, in new arrays, without the derived predictions. */
    double[][] differences(int level, double[][] points) {
        double[][] coarse = at(level - 1, points);
        double[][] fine = at(level, points);
        double rounding = ROUNDING * Math.max(1, Math.sqrt(level(level).cost()));
        double[][] differences =
                new double[points.length][problem.observations() + problem.predictions() - problem.derived()];
        for (int i = 0; i < points.length; i++) {
            for (int k = 0; k < differences[i].length; k++) {
                double difference = fine[i][k] - coarse[i][k];
                differences[i][k] =
                        Math.abs(difference) > rounding * problem.accuracy(k).at(fine[i][k]) ? difference : 0;
            }
        }
        return differences;
    }
}
