package dev.quadrille.distribution.campaign;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.auto.Auto;
import dev.quadrille.engine.Engine;
import dev.quadrille.forward.formula.FormulaModel;
import dev.quadrille.laplace.Laplace;
import dev.quadrille.priors.GaussianPrior;
import dev.quadrille.priors.LogUniformPrior;
import dev.quadrille.priors.UniformPrior;
import dev.quadrille.quadrature.cubature.Cubature;
import dev.quadrille.quadrature.rule.GaussPatterson;
import dev.quadrille.quadrature.rule.GenzKeister;
import dev.quadrille.quadrature.smolyak.RecentredSmolyak;
import dev.quadrille.quadrature.smolyak.Smolyak;
import dev.quadrille.quadrature.surrogate.Surrogate;
import dev.quadrille.sampling.QuasiMonteCarlo;
import java.util.List;

/** The default estimator on formula models, with no OSGi. */
final class Plain {
    static final List<Plugin> PLUGINS = List.of(
            new FormulaModel(),
            new UniformPrior(),
            new GaussianPrior(),
            new LogUniformPrior(),
            new GaussPatterson(),
            new GenzKeister(),
            new Smolyak(),
            new RecentredSmolyak(),
            new Surrogate(),
            new Cubature(),
            new Laplace(),
            new QuasiMonteCarlo(),
            new Auto());
    static final Engine ENGINE = new Engine(PLUGINS);

    private Plain() {}

    static RunResult run(Study study) {
        return ENGINE.run(study, Runtime.getRuntime().availableProcessors(), RunMonitor.NONE);
    }
}
