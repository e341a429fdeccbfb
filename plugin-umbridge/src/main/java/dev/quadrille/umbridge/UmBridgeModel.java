package dev.quadrille.umbridge;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.opaque.ExternalModel;
import dev.quadrille.numerics.opaque.ParameterList;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** A model behind a UM-Bridge server. */
@Component
public final class UmBridgeModel implements ForwardModel {
    static final Setting<URI> URL = Setting.of("url", "the server's address", "text", UmBridgeModel::url);
    static final Setting<Optional<String>> NAME =
            Setting.text("name", "which model, if the server has several").optional();
    static final Setting<Map<String, Value>> CONFIG = Setting.of(
                    "config", "the model's own options, sent with each request", "table", Value::table)
            .orElse(Map.of());
    static final Setting<Optional<List<Parameter>>> PARAMETERS = ParameterList.SETTING.optional();
    static final Setting<Integer> CONCURRENCY = ExternalModel.CONCURRENCY.orElse(8);
    static final Setting<Integer> RETRIES = Setting.integer(
                    "retries", "how often a request is repeated after a lost connection or a server's fault", 0, 100)
            .orElse(3);

    private static URI url(Value value) {
        String text = value.text().strip();
        if (text.contains("@")) {
            throw value.origin().error("has a user or password, which results would show; leave it out");
        }
        if (text.contains("?") || text.contains("#")) {
            throw value.origin().error("has a part after ? or #, which UM-Bridge has no place for; leave it out");
        }
        String form = "an address such as \"http://localhost:4242\"";
        try {
            URI url = new URI(text.replaceFirst("/+$", ""));
            if (!text.matches("(?i)https?://[^/].*")
                    || Connection.authority(url).getHostName().isEmpty()) {
                throw value.mustBe(form);
            }
            return url;
        } catch (URISyntaxException | IllegalArgumentException _) {
            throw value.mustBe(form);
        }
    }

    @Override
    public String type() {
        return "um-bridge";
    }

    @Override
    public String summary() {
        return "A model in any language, behind a UM-Bridge server.";
    }

    @Override
    public List<Setting<?>> incidentalSettings() {
        return List.of(CONCURRENCY, ExternalModel.TIMEOUT, RETRIES);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                URL, NAME, CONFIG, PARAMETERS, CONCURRENCY, ExternalModel.TIMEOUT, RETRIES, ExternalModel.ACCURACY);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of(ExternalModel.OUTPUT);
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        return RemoteSimulator.connect(setup);
    }
}
