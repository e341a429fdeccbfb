package dev.quadrille.engine;

import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.StudyFormat;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.engine.study.Plugins;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * The engine as an OSGi service. Declarative Services replaces each list as bundles come and go. It is immediate so that
 * its runs end with its bundle, and not when the last user gives the service back.
 */
@Component(service = StudyRunner.class, immediate = true)
public final class EngineComponent extends Engine {
    @Reference
    private volatile List<Map.Entry<Map<String, Object>, ForwardModel>> models = List.of();

    @Reference
    private volatile List<Map.Entry<Map<String, Object>, Prior>> priors = List.of();

    @Reference
    private volatile List<Map.Entry<Map<String, Object>, QuadratureRule>> rules = List.of();

    @Reference
    private volatile List<Map.Entry<Map<String, Object>, PosteriorEstimator>> estimators = List.of();

    @Reference
    private volatile List<Map.Entry<Map<String, Object>, StudyFormat>> formats = List.of();

    @Reference
    private volatile List<Map.Entry<Map<String, Object>, ResultWriter>> writers = List.of();

    public EngineComponent() {
        super(List.of());
    }

    @Deactivate
    void deactivate() {
        stop();
    }

    @Override
    Plugins snapshot() {
        return new Plugins(Stream.of(models, priors, rules, estimators, formats, writers)
                .flatMap(List::stream)
                .map(service -> new Plugins.Installed(
                        service.getValue(),
                        service.getKey().get("service.ranking") instanceof Integer ranking ? ranking : 0))
                .distinct()
                .toList());
    }
}
