package dev.quadrille.engine.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.engine.rows.Layout;
import dev.quadrille.engine.rows.Rows;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the map from standard variables to a model's outputs depends on, as a digest for each part. */
public final class Fingerprint {
    private Fingerprint() {}

    public static Map<String, String> of(Experiment experiment, PreparedModel model, PriorTable prior) {
        Settings table = experiment.essentialModelTable();
        List<Parameter> own = model.unknownField().isPresent() ? List.of() : model.ownParameters();
        Settings laws = prior.tableOf(own);
        Layout layout = model.layout();
        List<String> unnamed = List.of(Rows.NAME.key());
        List<Settings> probes = experiment.probes();
        long ofData = experiment.observations()
                - experiment
                        .rows()
                        .formulas()
                        .filter(r -> r < experiment.observations())
                        .count();
        // The order of a table's keys counts only where it orders the parameters.
        List<String> names = own.stream().map(Parameter::name).toList();
        Map<String, Digest> parts = new LinkedHashMap<>();
        parts.put("the model's settings", new Digest().add(table).add(names));
        parts.put(
                "the model's files",
                new Digest()
                        .addFiles(new Value(table.values(), table.origin()))
                        .addFiles(Value.of(
                                experiment.furtherFiles().stream()
                                        .map(file -> file.toAbsolutePath().toString())
                                        .toList(),
                                table.origin())));
        parts.put(
                "the data's probes",
                new Digest()
                        .add(Views.without(experiment.observed(), unnamed))
                        .add(layout.formulas().behindData()));
        parts.put(
                "the predictions",
                new Digest()
                        .add(probes.subList((int) ofData, probes.size()))
                        .add(layout.copied().boxed().toList())
                        .add(model.predictedFields()));
        parts.put("the prior", new Digest().add(laws).addFiles(new Value(laws.values(), laws.origin())));
        Map<String, String> digests = new LinkedHashMap<>();
        parts.forEach((name, digest) -> digests.put(name, digest.hex()));
        return Collections.unmodifiableMap(digests);
    }
}
