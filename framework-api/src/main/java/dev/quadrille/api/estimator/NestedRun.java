package dev.quadrille.api.estimator;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** A run within a run: one estimator's way to have another work for it. What is not replaced is the enclosing run's. */
public final class NestedRun implements RunContext {
    private final RunContext outer;
    private Problem problem;
    private Evaluator evaluator;
    private boolean hasOwnEvaluator;
    private Goal goal;
    private Settings settings;
    private Optional<Approximation> approximation;

    /** Begins with no settings but the goal. */
    public NestedRun(RunContext outer) {
        this.outer = outer;
        problem = outer.problem();
        evaluator = outer.evaluator();
        goal = outer.goal();
        settings = new Settings(new Value(Map.of(), outer.settings().origin()));
        approximation = outer.approximation();
    }

    /** Another problem, to which no earlier approximation applies. */
    public NestedRun on(Problem other, Evaluator itsEvaluator) {
        problem = other;
        evaluator = itsEvaluator;
        hasOwnEvaluator = true;
        approximation = Optional.empty();
        return this;
    }

    public NestedRun with(Settings table) {
        settings = table;
        return this;
    }

    public NestedRun with(Approximation known) {
        approximation = Optional.of(known);
        return this;
    }

    public NestedRun withTolerance(double tolerance) {
        goal = new Goal(tolerance, goal.control(), goal.maxSolves(), goal.batchWidth(), goal.seed());
        return this;
    }

    public NestedRun withControl(Set<Goal.Control> control) {
        goal = new Goal(goal.tolerance(), control, goal.maxSolves(), goal.batchWidth(), goal.seed());
        return this;
    }

    /** Counts solves from zero, and allows at most so many. They count in the enclosing run as well. */
    public NestedRun withBudget(long solves) {
        Evaluator shared = evaluator;
        long start = shared.solves();
        long allowed = Math.min(solves, shared.remaining());
        evaluator = new Evaluator() {
            @Override
            public List<Solution> solve(Points points) {
                return shared.solve(points);
            }

            @Override
            public List<Solution> solveWithExtras(Points points) {
                return shared.solveWithExtras(points);
            }

            @Override
            public boolean hasAdjoint() {
                return shared.hasAdjoint();
            }

            @Override
            public Linearisation linearise(double[] point) {
                return shared.linearise(point);
            }

            @Override
            public List<MeshLevel> levels() {
                return shared.levels();
            }

            @Override
            public List<Solution> solveAtLevel(int level, Points points) {
                return shared.solveAtLevel(level, points);
            }

            @Override
            public long solves() {
                return shared.solves() - start;
            }

            @Override
            public long remaining() {
                return Math.max(0, Math.min(allowed - solves(), shared.remaining()));
            }

            @Override
            public boolean isSurrogate() {
                return shared.isSurrogate();
            }
        };
        return this;
    }

    @Override
    public Problem problem() {
        return problem;
    }

    @Override
    public Goal goal() {
        return goal;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Evaluator evaluator() {
        return evaluator;
    }

    @Override
    public Optional<Approximation> approximation() {
        return approximation;
    }

    @Override
    public <T extends Plugin> List<T> plugins(Class<T> kind) {
        return outer.plugins(kind);
    }

    @Override
    public RandomGenerator random(String stream) {
        return outer.random(stream);
    }

    @Override
    public <T> List<T> inParallel(int tasks, IntFunction<T> task) {
        return outer.inParallel(tasks, task);
    }

    @Override
    public <T> List<T> forEachTask(int tasks, IntFunction<T> task) {
        return hasOwnEvaluator ? RunContext.super.forEachTask(tasks, task) : outer.forEachTask(tasks, task);
    }

    @Override
    public boolean stopping() {
        return outer.stopping();
    }

    @Override
    public void progress(double errorEstimate) {
        outer.progress(errorEstimate);
    }
}
