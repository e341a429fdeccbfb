package dev.quadrille.engine;

import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.RepeatedLaw;
import dev.quadrille.engine.evaluator.CheckedEvolution;
import dev.quadrille.engine.evaluator.ParallelEvaluator;
import dev.quadrille.engine.noise.GaussianData;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import java.util.Optional;

/** A problem whose unknown is a nodal field. */
final class PreparedFieldProblem extends PreparedProblem implements FieldProblem {
    private final NodalField unknown;
    private final JointLaw slicePrior;
    private final ParallelEvaluator evaluator;

    PreparedFieldProblem(
            NodalField unknown,
            JointLaw slicePrior,
            Experiment experiment,
            PriorTable priorTable,
            GaussianData likelihood,
            PreparedModel model,
            ParallelEvaluator evaluator) {
        super(RepeatedLaw.of(slicePrior, unknown.slices()), experiment, priorTable, likelihood, model);
        this.unknown = unknown;
        this.slicePrior = slicePrior;
        this.evaluator = evaluator;
    }

    @Override
    public NodalField unknown() {
        return unknown;
    }

    @Override
    public JointLaw slicePrior() {
        return slicePrior;
    }

    /** Fields among the predictions are outputs that no reading describes. */
    @Override
    public Optional<LinearEvolution> evolution() {
        return model().evolution()
                .filter(evolution -> model().outputs() == model().probes())
                .map(evolution -> new CheckedEvolution(evolution, model().probes(), evaluator::checkIn));
    }

    @Override
    public boolean spendSolve() {
        return evaluator.spendSolve();
    }
}
