package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;

/** A problem without its extras, which belong to the study's own mesh. */
record ProblemView(Problem original, int observations, int predictions, int derived) implements Problem {
    static Problem withoutExtras(Problem problem) {
        return new ProblemView(problem, problem.observations(), problem.predictions(), problem.derived());
    }

    /** All that the model itself gives counts as a prediction, which an interpolant keeps as it is. */
    static Problem withoutData(Problem problem) {
        return new ProblemView(problem, 0, problem.observations() + problem.predictions() - problem.derived(), 0);
    }

    @Override
    public JointLaw prior() {
        return original.prior();
    }

    @Override
    public int extras() {
        return 0;
    }

    @Override
    public Likelihood likelihood() {
        return original.likelihood();
    }

    @Override
    public Accuracy accuracy(int output) {
        return original.accuracy(output);
    }

    @Override
    public void derive(double[] point, double[] outputs, int firstPrediction) {
        original.derive(point, outputs, firstPrediction);
    }
}
