package dev.quadrille.engine;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.api.study.Deployment;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.StudyFormat;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.engine.study.Plugins;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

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

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Deployment deployment;

    private final BundleContext context;

    @Activate
    public EngineComponent(BundleContext context) {
        super(List.of());
        this.context = context;
    }

    @Deactivate
    void deactivate() {
        stop();
    }

    @Override
    Plugins snapshot() {
        Deployment host = deployment;
        if (host == null) {
            return new Plugins(bound(), () -> {});
        }
        List<Plugins.Installed> installed = new ArrayList<>();
        Deployment.Hold hold = host.hold(() -> installed.addAll(bound()));
        return new Plugins(installed, hold);
    }

    /** Reads until twice the same, since a bundle that is updated between two lists would show two revisions. */
    private List<Plugins.Installed> bound() {
        Map<Plugin, Map<String, Object>> services = services();
        List<Plugins.Installed> installed = new ArrayList<>();
        services.forEach((plugin, properties) -> installed.add(installed(plugin, properties)));
        return services.keySet().equals(services().keySet()) ? installed : bound();
    }

    private Map<Plugin, Map<String, Object>> services() {
        Map<Plugin, Map<String, Object>> services = new LinkedHashMap<>();
        Stream.of(models, priors, rules, estimators, formats, writers)
                .flatMap(List::stream)
                .forEach(service -> services.put(service.getValue(), service.getKey()));
        return services;
    }

    private Plugins.Installed installed(Plugin plugin, Map<String, Object> properties) {
        int ranking = properties.get("service.ranking") instanceof Integer given ? given : 0;
        return WiredRevision.of(
                        plugin.getClass(),
                        properties.get(Constants.SERVICE_BUNDLEID) instanceof Long id ? context.getBundle(id) : null)
                .map(revision -> new Plugins.Installed(plugin, ranking, revision))
                .orElseGet(() -> new Plugins.Installed(plugin, ranking));
    }
}
