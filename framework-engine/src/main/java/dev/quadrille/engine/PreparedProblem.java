package dev.quadrille.engine;

import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.engine.noise.GaussianData;
import dev.quadrille.engine.study.PreparedModel;

/** A study's prior, data and model, as estimators see them. */
class PreparedProblem implements Problem {
    private final JointLaw prior;
    private final int observations;
    private final GaussianData likelihood;
    private final PreparedModel model;

    PreparedProblem(JointLaw prior, int observations, GaussianData likelihood, PreparedModel model) {
        this.prior = prior;
        this.observations = observations;
        this.likelihood = likelihood;
        this.model = model;
    }

    PreparedModel model() {
        return model;
    }

    @Override
    public JointLaw prior() {
        return prior;
    }

    @Override
    public GaussianData likelihood() {
        return likelihood;
    }

    @Override
    public int observations() {
        return observations;
    }

    @Override
    public int predictions() {
        return model.outputs() - observations();
    }

    @Override
    public int extras() {
        return model.extras();
    }

    @Override
    public Accuracy accuracy(int output) {
        return model.simulator(output >= model.outputs()).accuracy(output);
    }
}
