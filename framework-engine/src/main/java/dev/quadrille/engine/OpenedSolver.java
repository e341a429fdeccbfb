package dev.quadrille.engine;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.study.Outcome;
import dev.quadrille.api.study.Solver;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.evaluator.FailurePolicy;
import dev.quadrille.engine.evaluator.Models;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import java.util.List;

/** A model prepared as {@link Run} prepares it. */
record OpenedSolver(PreparedModel model, Models models, Plugins plugins) implements Solver {
    static Solver of(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        Settings settings = study.tables().get(StudyTables.ESTIMATOR);
        FailurePolicy policy = FailurePolicy.from(settings);
        PreparedModel model = experiment.prepare(new PriorTable(study, plugins, experiment), Goal.from(settings));
        return new OpenedSolver(model, new Models(model, policy), plugins);
    }

    @Override
    public List<Outcome> solve(Variant variant, double[][] points) {
        return models.solve(variant, points);
    }

    @Override
    public void close() {
        try (plugins;
                model) {
            models.close();
        }
    }
}
