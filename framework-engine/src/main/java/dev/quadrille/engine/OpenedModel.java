package dev.quadrille.engine;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.OpenModel;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import java.util.Collections;
import java.util.List;

/** A model prepared for its study's prior, or without one, for any point. */
record OpenedModel(PreparedModel model, List<Settings> probes, List<Interval> support, Plugins plugins)
        implements OpenModel {
    static OpenModel of(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        if (!study.tables().has(StudyTables.PRIOR)) {
            PreparedModel model = experiment.prepare(OpenedModel::anywhere, false);
            return new OpenedModel(model, experiment.probes(), anywhere(model.ownParameters()), plugins);
        }
        PriorTable prior = new PriorTable(study, plugins, experiment);
        PreparedModel model = experiment.prepare(prior, false);
        try {
            List<Parameter> own = model.ownParameters();
            return new OpenedModel(
                    model,
                    experiment.probes(),
                    model.unknownField().isPresent() ? anywhere(own) : prior.supportOf(own),
                    plugins);
        } catch (RuntimeException e) {
            model.close();
            throw e;
        }
    }

    private static List<Interval> anywhere(List<Parameter> parameters) {
        return Collections.nCopies(parameters.size(), Interval.REAL_LINE);
    }

    @Override
    public Simulator simulator() {
        return model.plain();
    }

    @Override
    public void close() {
        try (plugins) {
            model.close();
        }
    }
}
