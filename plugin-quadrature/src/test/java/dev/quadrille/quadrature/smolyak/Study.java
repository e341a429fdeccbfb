package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.quadrature.rule.ClenshawCurtis;
import dev.quadrille.quadrature.rule.GaussHermite;
import dev.quadrille.quadrature.rule.GaussLegendre;
import dev.quadrille.quadrature.rule.GaussPatterson;
import dev.quadrille.quadrature.rule.GenzKeister;
import dev.quadrille.quadrature.rule.RLeja;
import dev.quadrille.quadrature.rule.WeightedLeja;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A study in code, run on one thread without the engine. */
final class Study implements RunContext, Problem, Evaluator {
    record Mapped(StandardVariable standard, DoubleUnaryOperator map) implements Law {
        @Override
        public double fromStandard(double standard) {
            return map.applyAsDouble(standard);
        }

        @Override
        public double logDensity(double value) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Interval support() {
            return Interval.REAL_LINE;
        }
    }

    static final Law UNIFORM = new Mapped(StandardVariable.UNIFORM, y -> y);
    static final Law NORMAL = new Mapped(StandardVariable.NORMAL, y -> y);
    static final List<QuadratureRule> RULES = List.of(
            new ClenshawCurtis(),
            new GaussHermite(),
            new GaussLegendre(),
            new GaussPatterson(),
            new GenzKeister(),
            new RLeja(),
            new WeightedLeja());

    private final JointLaw prior;
    private final Map<String, Object> settings = new HashMap<>();
    private final List<ToDoubleFunction<double[]>> predictions = new ArrayList<>();
    private ToDoubleFunction<double[]> misfit = _ -> 0;
    private int extras;
    private long solves;
    private Goal goal;
    private final List<Integer> batches = new ArrayList<>();

    Study(JointLaw prior) {
        this.prior = prior;
    }

    Study(Law law, int dimension) {
        this(IndependentLaws.repeat(law, dimension));
    }

    Study misfit(ToDoubleFunction<double[]> phi) {
        misfit = phi;
        return this;
    }

    Study predict(ToDoubleFunction<double[]> quantity) {
        predictions.add(quantity);
        return this;
    }

    /** Extra k is k times the first prediction. */
    Study extras(int count) {
        extras = count;
        return this;
    }

    Study set(String key, Object value) {
        settings.put(key, value);
        return this;
    }

    Estimate run() {
        solves = 0;
        goal = Goal.from(settings());
        batches.clear();
        return new Smolyak().estimate(this);
    }

    List<Integer> batches() {
        return batches;
    }

    @Override
    public List<Solution> solve(Points points) {
        if (points.size() > remaining()) {
            throw new IllegalStateException("over budget");
        }
        solves += points.size();
        batches.add(points.size());
        double[] point = new double[prior.dimension()];
        List<Solution> solutions = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            points.write(i, point);
            double[] outputs = new double[predictions.size()];
            Arrays.setAll(outputs, q -> predictions.get(q).applyAsDouble(point));
            solutions.add(new Solution(outputs, misfit.applyAsDouble(point)));
        }
        return solutions;
    }

    @Override
    public List<Solution> solveWithExtras(Points points) {
        return solve(points).stream()
                .map(plain -> {
                    double[] outputs = Arrays.copyOf(plain.outputs(), predictions() + extras);
                    for (int k = 0; k < extras; k++) {
                        outputs[predictions() + k] = k * outputs[0];
                    }
                    return new Solution(outputs, plain.misfit());
                })
                .toList();
    }

    @Override
    public long solves() {
        return solves;
    }

    @Override
    public long remaining() {
        return goal.maxSolves() - solves;
    }

    @Override
    public JointLaw prior() {
        return prior;
    }

    @Override
    public int observations() {
        return 0;
    }

    @Override
    public int predictions() {
        return predictions.size();
    }

    @Override
    public int extras() {
        return extras;
    }

    @Override
    public Likelihood likelihood() {
        throw new UnsupportedOperationException("the misfit is given directly");
    }

    @Override
    public Accuracy accuracy(int output) {
        return Accuracy.ROUNDING;
    }

    @Override
    public Problem problem() {
        return this;
    }

    @Override
    public Goal goal() {
        return goal;
    }

    @Override
    public Settings settings() {
        return Settings.of(settings);
    }

    @Override
    public Evaluator evaluator() {
        return this;
    }

    @Override
    public <T extends Plugin> List<T> plugins(Class<T> kind) {
        return RULES.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    @Override
    public RandomGenerator random(String stream) {
        return new SplittableRandom(goal().seed() + stream.hashCode());
    }

    @Override
    public <T> List<T> inParallel(int tasks, IntFunction<T> task) {
        return IntStream.range(0, tasks).mapToObj(task).toList();
    }

    @Override
    public void progress(double errorEstimate) {}
}
