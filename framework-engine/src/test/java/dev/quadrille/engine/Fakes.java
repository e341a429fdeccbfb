package dev.quadrille.engine;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Small plugins with answers known in closed form. */
final class Fakes {
    static final Setting<Double> X = Setting.number("x", "the abscissa");
    static final Setting<Double> LOWER =
            Setting.number("lower", "the lower bound").orElse(-1);
    static final Setting<Double> UPPER =
            Setting.number("upper", "the upper bound").orElse(1);
    static final List<Parameter> A_AND_B = List.of(new Parameter("a", 1), new Parameter("b", 2));

    /** a + b x. */
    static final Model LINE = new Model("line", setup -> {
        double[] xs = setup.probes().stream().mapToDouble(probe -> probe.get(X)).toArray();
        return Simulator.of(
                A_AND_B,
                point -> Arrays.stream(xs).map(x -> point[0] + point[1] * x).toArray());
    });

    static final Estimator MIDPOINT = new Estimator("midpoint", 1, Fakes::midpoint);
    static final Engine ENGINE = new Engine(List.of(LINE, new Uniform(), MIDPOINT));

    private Fakes() {}

    record Model(String type, Function<ModelSetup, Simulator> simulator) implements ForwardModel {
        @Override
        public String summary() {
            return "A model.";
        }

        @Override
        public List<Setting<?>> probeColumns() {
            return List.of(X, Setting.text("label", "any text").optional());
        }

        @Override
        public Simulator prepare(ModelSetup setup) {
            return simulator.apply(setup);
        }
    }

    record Estimator(String type, int rank, Function<RunContext, Estimate> method) implements PosteriorEstimator {
        @Override
        public String summary() {
            return "An estimator.";
        }

        @Override
        public int rank(Problem problem) {
            return rank;
        }

        @Override
        public Estimate estimate(RunContext run) {
            return method.apply(run);
        }
    }

    record UniformLaw(Interval support) implements Law {
        @Override
        public StandardVariable standard() {
            return StandardVariable.UNIFORM;
        }

        @Override
        public double fromStandard(double standard) {
            return support.lower() + (standard + 1) / 2 * (support.upper() - support.lower());
        }

        @Override
        public double logDensity(double value) {
            return -Math.log(support.upper() - support.lower());
        }
    }

    record Uniform() implements Prior {
        @Override
        public String type() {
            return "uniform";
        }

        @Override
        public String summary() {
            return "A prior.";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(LOWER, UPPER);
        }

        @Override
        public JointLaw law(PriorSetup setup) {
            Interval support =
                    new Interval(setup.settings().get(LOWER), setup.settings().get(UPPER));
            return IndependentLaws.repeat(new UniformLaw(support), setup.dimension());
        }
    }

    record Batch(int size, BiConsumer<Integer, double[]> writer) implements Points {
        @Override
        public void write(int index, double[] point) {
            writer.accept(index, point);
        }

        @Override
        public void writeStandard(int index, double[] standard) {
            throw new UnsupportedOperationException();
        }
    }

    static Estimate.Builder done() {
        return Estimate.builder(Estimate.Stop.TOLERANCE_MET, "Done.", 0);
    }

    /** The midpoint rule in two parameters, for the predictions only. */
    private static Estimate midpoint(RunContext run) {
        int n = 100;
        Problem problem = run.problem();
        List<Solution> solutions = run.evaluator().solve(new Batch(n * n, (i, point) -> {
            int row = i / n;
            problem.prior().fromStandard(new double[] {(2.0 * row + 1) / n - 1, (2.0 * (i % n) + 1) / n - 1}, point);
        }));
        double z = integral(solutions, _ -> 1);
        List<Moments> predictions = IntStream.range(
                        problem.observations(), problem.observations() + problem.predictions())
                .mapToObj(k -> {
                    double mean = integral(solutions, outputs -> outputs[k]) / z;
                    return new Moments(
                            mean, Math.sqrt(integral(solutions, outputs -> Math.pow(outputs[k] - mean, 2)) / z));
                })
                .toList();
        return done().logZ(Math.log(z))
                .predictions(predictions)
                .table(new Table("history", List.of("solves", "error"), List.of(new double[] {n * n, Double.NaN})))
                .build();
    }

    private static double integral(List<Solution> solutions, ToDoubleFunction<double[]> f) {
        return solutions.stream()
                .mapToDouble(one -> Math.exp(-one.misfit()) * f.applyAsDouble(one.outputs()))
                .average()
                .orElseThrow();
    }
}
