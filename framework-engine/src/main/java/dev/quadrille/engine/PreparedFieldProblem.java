package dev.quadrille.engine;

import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.RepeatedLaw;
import dev.quadrille.engine.evaluator.CheckedEvolution;
import dev.quadrille.engine.evaluator.ParallelEvaluator;
import dev.quadrille.engine.noise.NoisyData;
import dev.quadrille.engine.rows.LinearRows;
import dev.quadrille.engine.rows.Rows;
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
            NoisyData data,
            PreparedModel model,
            ParallelEvaluator evaluator) {
        super(RepeatedLaw.of(slicePrior, unknown.slices()), experiment, priorTable, data, model, evaluator);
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

    @Override
    public Optional<LinearEvolution> evolution() {
        return ownEvolution().flatMap(own -> {
            LinearRows rows = new LinearRows(model().layout(), own.readings());
            return rows.obstacle().isPresent()
                    ? Optional.empty()
                    : Optional.of(new CheckedEvolution(own, rows.readings()));
        });
    }

    /** Fields among the predictions are outputs that no reading describes. */
    private Optional<CheckedEvolution> ownEvolution() {
        return model().evolution()
                .filter(_ -> !model().predictsFields())
                .map(evolution ->
                        new CheckedEvolution(evolution, experiment().probes().size(), evaluator::checkIn));
    }

    /** Names the formula that keeps a linear model from the estimators that are made for it, if one does. */
    void requireLinearRows() {
        Optional<Integer> row =
                ownEvolution().flatMap(own -> new LinearRows(model().layout(), own.readings()).obstacle());
        if (row.isPresent()) {
            throw experiment()
                    .rows()
                    .get(row.get())
                    .error(
                            Rows.FORMULA,
                            "must be a weighted sum of rows of one time and quantity, such as \"a - 2*b\", since the estimator needs"
                                    + " outputs that are linear in the field; rewrite it, or choose another estimator");
        }
    }

    @Override
    public boolean spendSolve() {
        return evaluator.spendSolve();
    }
}
