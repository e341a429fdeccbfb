package dev.quadrille.engine;

import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.Likelihood;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.rows.Accuracies;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Fingerprint;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** A study's prior, data and model, as estimators see them. */
class PreparedProblem implements Problem {
    /** Points that show a formula's accuracy have standard variables up to this size. */
    private static final double REACH = 0.5;

    private final JointLaw prior;
    private final Experiment experiment;
    private final PriorTable priorTable;
    private final NoisyData data;
    private final PreparedModel model;
    private final Accuracies accuracies;

    PreparedProblem(
            JointLaw prior,
            Experiment experiment,
            PriorTable priorTable,
            NoisyData data,
            PreparedModel model,
            Evaluator evaluator) {
        this.prior = prior;
        this.experiment = experiment;
        this.priorTable = priorTable;
        this.data = data;
        this.model = model;
        boolean solves =
                Accuracies.needSolves(model.layout()) && model.unknownField().isEmpty() && evaluator.remaining() > 2;
        RandomGenerator random = RandomStreams.of(0, "accuracy");
        double[][] standard = new double[solves ? 2 : 0][];
        double[][] points = new double[standard.length][prior.dimension()];
        for (int i = 0; i < standard.length; i++) {
            standard[i] = random.doubles(prior.dimension(), -REACH, REACH).toArray();
            prior.fromStandard(standard[i], points[i]);
        }
        accuracies = new Accuracies(
                model.layout(),
                output -> model.own(true).accuracy(output),
                points,
                solves ? evaluator.solve(Points.of(prior, standard)) : List.of());
    }

    PreparedModel model() {
        return model;
    }

    Experiment experiment() {
        return experiment;
    }

    NoisyData data() {
        return data;
    }

    @Override
    public JointLaw prior() {
        return prior;
    }

    @Override
    public Likelihood likelihood() {
        return data;
    }

    @Override
    public Optional<double[]> nominal() {
        if (!(prior instanceof IndependentLaws independent)
                || model.unknownField().isPresent()) {
            return Optional.empty();
        }
        double[] standard = new double[prior.dimension()];
        Arrays.setAll(
                standard,
                j -> standardOf(
                        model.parameters().get(j).nominal(), independent.laws().get(j)));
        return Optional.of(standard).filter(point -> Arrays.stream(point).anyMatch(u -> Math.abs(u) > 1e-6));
    }

    /** By bisection, a little within the prior's reach. A value that is 0 was most likely never chosen, and gives 0. */
    private static double standardOf(double value, Law law) {
        if (value == 0 || !law.support().contains(value)) {
            return 0;
        }
        double standard = 0;
        for (double step = law.standard() == StandardVariable.NORMAL ? 2.5 : 0.4995; step > 1e-9; step /= 2) {
            standard += law.fromStandard(standard) < value ? step : -step;
        }
        return standard;
    }

    @Override
    public int noiseParameters() {
        return model.parameters().size() - model.ownParameters().size();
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
        return accuracies.of(output);
    }

    @Override
    public int derived() {
        return model.layout().derived();
    }

    @Override
    public void derive(double[] point, double[] outputs, int firstPrediction) {
        model.layout().derive(point, outputs, firstPrediction);
    }

    @Override
    public Map<String, String> fingerprint() {
        return Fingerprint.of(experiment, model, priorTable);
    }
}
