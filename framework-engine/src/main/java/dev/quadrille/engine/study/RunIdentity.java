package dev.quadrille.engine.study;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.journal.Journal;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What must be as it was for a run to be resumed: all of the study but how it is estimated and reported. */
public final class RunIdentity {
    private RunIdentity() {}

    public static Journal.Identity of(
            Study study, Plugins plugins, Experiment experiment, PreparedModel model, PriorTable prior) {
        Revision code = plugins.revisionOf(plugins.named(ForwardModel.class, experiment.modelTable()));
        return new Journal.Identity(() -> parts(study, Fingerprint.of(experiment, model, prior)), code::digest);
    }

    /** The files that the study names or its model reads. */
    public static List<Path> files(Study study, Experiment experiment) {
        return Stream.concat(
                        study.tables().values().values().stream().flatMap(RunIdentity::named),
                        experiment.furtherFiles().stream())
                .distinct()
                .toList();
    }

    private static Stream<Path> named(Value value) {
        if (value.content() instanceof Map) {
            return value.table().values().stream().flatMap(RunIdentity::named);
        }
        if (value.content() instanceof List) {
            return value.list().stream().flatMap(RunIdentity::named);
        }
        try {
            return value.content() instanceof String name
                    ? Stream.of(value.origin().folder().resolve(name)).filter(Files::isRegularFile)
                    : Stream.empty();
        } catch (InvalidPathException _) {
            return Stream.empty(); // text of another kind, such as a formula
        }
    }

    private static Map<String, String> parts(Study study, Map<String, String> fingerprint) {
        Map<String, String> parts = new LinkedHashMap<>(fingerprint);
        parts.put("the data", digest(study, StudyTables.DATA));
        parts.merge("the predictions", digest(study, StudyTables.PREDICT), String::concat);
        return parts;
    }

    private static String digest(Study study, Setting<Settings> table) {
        Value written = study.tables().values().get(table.key());
        return written == null
                ? ""
                : new Digest().add(written).addFiles(written).hex();
    }
}
