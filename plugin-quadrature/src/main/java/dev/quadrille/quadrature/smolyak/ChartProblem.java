package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.Interval;
import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Normal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A problem as seen from one chart's inputs. Its misfit is minus the log of the importance weight. The parameters that
 * the chart moves are no longer its inputs, and follow the predictions as outputs.
 */
final class ChartProblem implements Problem, Evaluator {
    /** A standard variable as it is. */
    private record Identity(StandardVariable standard) implements Law {
        @Override
        public double fromStandard(double standard) {
            return standard;
        }

        @Override
        public double logDensity(double value) {
            return standard == StandardVariable.NORMAL ? Normal.logDensity(value) : -Math.log(2);
        }

        @Override
        public Interval support() {
            return standard == StandardVariable.NORMAL ? Interval.REAL_LINE : new Interval(-1, 1);
        }
    }

    private static final int BLOCK = 256;

    private final RunContext run;
    private final Problem original;
    private final Approximation approximation;
    private final int chart;
    private final JointLaw inputs;
    private final int[] moved;

    ChartProblem(RunContext run, Approximation approximation, int chart) {
        this.run = run;
        this.approximation = approximation;
        this.chart = chart;
        original = run.problem();
        JointLaw prior = original.prior();
        moved = IntStream.range(0, prior.dimension())
                .filter(j -> approximation.moves(chart, j) || !(prior instanceof IndependentLaws))
                .toArray();
        inputs = new IndependentLaws(IntStream.range(0, prior.dimension())
                .mapToObj(j -> prior instanceof IndependentLaws independent && !approximation.moves(chart, j)
                        ? independent.laws().get(j)
                        : new Identity(approximation.input(prior, chart, j)))
                .toList());
    }

    /** What must be controlled here for some parts of the original to be. */
    Set<Goal.Control> control(Set<Goal.Control> parts) {
        Set<Goal.Control> control = EnumSet.copyOf(parts);
        if (parts.contains(Goal.Control.PARAMETERS)) {
            control.add(Goal.Control.PREDICTIONS);
        }
        return control;
    }

    /** An estimate of this problem in the terms of the original. */
    Estimate restore(Estimate estimate) {
        List<Moments> parameters = new ArrayList<>(estimate.parameters());
        for (int i = 0; i < moved.length; i++) {
            parameters.set(moved[i], estimate.predictions().get(original.predictions() + i));
        }
        return estimate.retold(estimate.stop(), estimate.explanation())
                .parameters(parameters)
                .predictions(estimate.predictions().subList(0, original.predictions()))
                .build();
    }

    @Override
    public List<Solution> solve(Points points) {
        int size = points.size();
        int width = run.evaluator().isSurrogate()
                ? BLOCK
                : Math.max(16 * BLOCK, run.goal().batchWidth());
        return run
                .forEachTask(
                        (size + width - 1) / width,
                        block -> solve(points, block * width, Math.min(width, size - block * width)))
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private List<Solution> solve(Points points, int first, int count) {
        double[][] standard = new double[count][inputs.dimension()];
        for (int i = 0; i < count; i++) {
            points.writeStandard(first + i, standard[i]);
        }
        double[] point = new double[inputs.dimension()];
        List<Solution> solutions = new ArrayList<>(count);
        for (Draw draw : approximation.draw(chart, standard, run.evaluator())) {
            double[] outputs = new double[predictions()];
            System.arraycopy(draw.solution().outputs(), original.observations(), outputs, 0, original.predictions());
            original.prior().fromStandard(draw.standard(), point);
            for (int i = 0; i < moved.length; i++) {
                outputs[original.predictions() + i] = point[moved[i]];
            }
            solutions.add(new Solution(outputs, -draw.logWeight()));
        }
        return solutions;
    }

    @Override
    public List<Solution> solveWithExtras(Points points) {
        return solve(points);
    }

    @Override
    public long solves() {
        return run.evaluator().solves();
    }

    /** A surrogate's budget only limits the time, and a draw seldom takes nearly as many evaluations as it might. */
    @Override
    public long remaining() {
        int most = approximation.mostSolvesPerDraw();
        return Math.max(0, run.evaluator().remaining()) / (run.evaluator().isSurrogate() ? (most + 3) / 4 : most);
    }

    @Override
    public boolean isSurrogate() {
        return run.evaluator().isSurrogate();
    }

    @Override
    public JointLaw prior() {
        return inputs;
    }

    @Override
    public int observations() {
        return 0;
    }

    @Override
    public int predictions() {
        return original.predictions() + moved.length;
    }

    @Override
    public int extras() {
        return 0;
    }

    @Override
    public Likelihood likelihood() {
        throw new UnsupportedOperationException("a chart's misfit is no function of its outputs");
    }

    @Override
    public Accuracy accuracy(int output) {
        return output < original.predictions()
                ? original.accuracy(original.observations() + output)
                : Accuracy.ROUNDING;
    }
}
