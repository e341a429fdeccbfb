package dev.quadrille.engine;

import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.OpenModel;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import java.util.List;

/** A model prepared for its study's prior, or without one, as for a single solve. */
record OpenedModel(PreparedModel model, List<Settings> probes, Plugins plugins) implements OpenModel {
    static OpenModel of(Study study, Plugins plugins) {
        Experiment experiment = new Experiment(study, plugins);
        return new OpenedModel(
                study.tables().has(StudyTables.PRIOR)
                        ? experiment.prepare(new PriorTable(study, plugins, experiment), false)
                        : experiment.prepare(new GivenPoint(study, plugins, experiment)::supportOf, false),
                experiment.probes(),
                plugins);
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
