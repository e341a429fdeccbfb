package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Normal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Blobs with their shares, as an approximation. A draw from any of them is weighted by the density of all. */
record FittedMixture(JointLaw prior, List<Blob> blobs, double[] shares, List<double[]> centres, boolean isComplete)
        implements Approximation {
    /** The normal scores of a point of the standard variables. */
    static double[] scores(JointLaw prior, double[] standard) {
        double[] scores = new double[standard.length];
        Arrays.setAll(
                scores,
                j -> prior.standard(j) == StandardVariable.NORMAL ? standard[j] : Normal.fromUniform(standard[j]));
        return scores;
    }

    FittedMixture with(List<double[]> modes, boolean complete) {
        return new FittedMixture(prior, blobs, shares, modes, complete);
    }

    /** For each blob, the log of its share times its density. */
    double[] logParts(double[] scores) {
        double[] parts = new double[shares.length];
        Arrays.setAll(parts, k -> Math.log(shares[k]) + blobs.get(k).logDensity(scores));
        return parts;
    }

    static double logSum(double[] logs) {
        double largest = Double.NEGATIVE_INFINITY;
        for (double log : logs) {
            largest = Math.max(largest, log);
        }
        double sum = 0;
        for (double log : logs) {
            sum += log > largest - 40 ? Math.exp(log - largest) : 0;
        }
        return largest + Math.log(sum);
    }

    @Override
    public List<Draw> draw(int chart, double[][] inputs, Evaluator evaluator) {
        double[] logRatios = new double[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            double[] scores = blobs.get(chart).place(inputs[i]);
            logRatios[i] = logSum(logParts(scores)) + Vectors.dot(scores, scores) / 2;
            Arrays.setAll(
                    inputs[i],
                    j -> prior.standard(j) == StandardVariable.NORMAL ? scores[j] : Normal.toUniform(scores[j]));
        }
        List<Solution> solutions = evaluator.solve(Points.of(prior, inputs));
        return IntStream.range(0, inputs.length)
                .mapToObj(i ->
                        new Draw(inputs[i], solutions.get(i), -solutions.get(i).misfit() - logRatios[i]))
                .toList();
    }

    @Override
    public int charts() {
        return blobs.size();
    }

    @Override
    public double share(int chart) {
        return shares[chart];
    }

    @Override
    public boolean moves(int chart, int variable) {
        return true;
    }

    @Override
    public int[] byImportance(int chart) {
        return IntStream.range(0, prior.dimension()).toArray();
    }

    @Override
    public boolean isFitted() {
        return true;
    }

    @Override
    public int mostSolvesPerDraw() {
        return 1;
    }

    @Override
    public Approximation smooth() {
        return this;
    }
}
