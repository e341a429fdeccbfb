package dev.quadrille.api.estimator;

import dev.quadrille.api.prior.JointLaw;
import java.util.List;
import java.util.stream.IntStream;

/** One chart that moves nothing. */
record PriorApproximation(JointLaw prior) implements Approximation {
    @Override
    public int charts() {
        return 1;
    }

    @Override
    public double share(int chart) {
        return 1;
    }

    @Override
    public boolean moves(int chart, int variable) {
        return false;
    }

    @Override
    public int[] byImportance(int chart) {
        return IntStream.range(0, prior.dimension()).toArray();
    }

    @Override
    public List<double[]> centres() {
        return List.of(new double[prior.dimension()]);
    }

    @Override
    public boolean isComplete() {
        return true;
    }

    @Override
    public int mostSolvesPerDraw() {
        return 1;
    }

    @Override
    public List<Draw> draw(int chart, double[][] inputs, Evaluator evaluator) {
        List<Solution> solutions = evaluator.solve(Points.of(prior, inputs));
        return IntStream.range(0, inputs.length)
                .mapToObj(i ->
                        new Draw(inputs[i], solutions.get(i), -solutions.get(i).misfit()))
                .toList();
    }

    @Override
    public Approximation smooth() {
        return this;
    }
}
