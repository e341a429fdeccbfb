package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Normal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Charts with their shares. A draw from any chart is weighted by the density of all: the balance heuristic.
 *
 * @param forQuadrature the {@link #smooth} variant; null if this is it
 */
record Mixture(
        Problem problem,
        List<Chart> parts,
        double[] shares,
        List<double[]> centres,
        boolean isComplete,
        @Nullable Approximation forQuadrature)
        implements Approximation {
    static Mixture of(Problem problem, Chart chart) {
        return new Mixture(problem, List.of(chart), new double[] {1}, List.of(), true, null);
    }

    /** With one more chart; the others make room for its share. */
    Mixture plus(Chart chart, double share) {
        double[] more = Arrays.copyOf(Vectors.scale(shares.clone(), 1 - share), shares.length + 1);
        more[shares.length] = share;
        return with(Stream.concat(parts.stream(), Stream.of(chart)).toList(), more);
    }

    /** With other charts, whose shares are in proportion to some masses. */
    Mixture with(List<Chart> charts, double[] masses) {
        return new Mixture(
                problem, charts, Vectors.scale(masses, 1 / Arrays.stream(masses).sum()), centres, isComplete, null);
    }

    @Override
    public int charts() {
        return parts.size();
    }

    @Override
    public double share(int chart) {
        return shares[chart];
    }

    @Override
    public boolean moves(int chart, int variable) {
        return parts.get(chart).moves(variable);
    }

    @Override
    public int[] byImportance(int chart) {
        return parts.get(chart).order();
    }

    @Override
    public int mostSolvesPerDraw() {
        return 1 + parts.stream().mapToInt(Chart::mostSolvesPerPoint).sum();
    }

    @Override
    public List<Draw> draw(int chart, double[][] inputs, Evaluator evaluator) {
        return weigh(inputs, logRatios(inputs, chart, new Landscape(problem, evaluator)), evaluator);
    }

    @Override
    public List<Draw> drawEach(int[] charts, double[][] inputs, Evaluator evaluator) {
        Landscape landscape = new Landscape(problem, evaluator);
        double[] logRatios = new double[inputs.length];
        for (int chart : Arrays.stream(charts).distinct().toArray()) {
            int[] members = IntStream.range(0, charts.length)
                    .filter(i -> charts[i] == chart)
                    .toArray();
            double[] own = logRatios(
                    Arrays.stream(members).mapToObj(i -> inputs[i]).toArray(double[][]::new), chart, landscape);
            for (int k = 0; k < members.length; k++) {
                logRatios[members[k]] = own[k];
            }
        }
        return weigh(inputs, logRatios, evaluator);
    }

    private List<Draw> weigh(double[][] inputs, double[] logRatios, Evaluator evaluator) {
        List<Solution> solutions = evaluator.solve(Points.of(problem.prior(), inputs));
        List<Draw> draws = new ArrayList<>(inputs.length);
        for (int i = 0; i < inputs.length; i++) {
            double logWeight = -solutions.get(i).misfit() - logRatios[i];
            // NaN comes only from overflows, far from any mass.
            draws.add(new Draw(
                    inputs[i], solutions.get(i), Double.isNaN(logWeight) ? Double.NEGATIVE_INFINITY : logWeight));
        }
        return draws;
    }

    /**
     * The log of the mixture's density over the prior's at each point.
     *
     * @param drawing the chart whose inputs the points are, or -1 if they are standard variables already
     */
    double[] logRatios(double[][] points, int drawing, Landscape landscape) {
        int first = Math.max(0, drawing);
        double[] total = parts.get(first).logRatios(points, drawing >= 0, landscape);
        Arrays.setAll(total, p -> total[p] + Math.log(shares[first]));
        for (int chart = 0; chart < parts.size(); chart++) {
            if (chart != first) {
                double[] other = parts.get(chart).logRatios(points, false, landscape);
                double logShare = Math.log(shares[chart]);
                Arrays.setAll(
                        total, p -> Double.isNaN(other[p]) ? total[p] : Normal.logSum(total[p], other[p] + logShare));
            }
        }
        return total;
    }

    @Override
    public Approximation smooth() {
        return forQuadrature == null ? this : forQuadrature;
    }
}
