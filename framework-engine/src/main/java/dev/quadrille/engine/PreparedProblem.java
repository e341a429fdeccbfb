package dev.quadrille.engine;

import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.engine.noise.GaussianData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Fingerprint;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import java.util.Map;

/** A study's prior, data and model, as estimators see them. */
class PreparedProblem implements Problem {
    private final JointLaw prior;
    private final Experiment experiment;
    private final PriorTable priorTable;
    private final GaussianData likelihood;
    private final PreparedModel model;

    PreparedProblem(
            JointLaw prior,
            Experiment experiment,
            PriorTable priorTable,
            GaussianData likelihood,
            PreparedModel model) {
        this.prior = prior;
        this.experiment = experiment;
        this.priorTable = priorTable;
        this.likelihood = likelihood;
        this.model = model;
    }

    @Override
    public Map<String, String> fingerprint() {
        return Fingerprint.of(experiment, model, priorTable);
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
        return experiment.observations();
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
