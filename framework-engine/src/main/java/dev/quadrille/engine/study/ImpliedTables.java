package dev.quadrille.engine.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.study.Study;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** Completes a study with the tables that its model's files bring; see {@link ForwardModel#impliedTables}. */
public final class ImpliedTables {
    private ImpliedTables() {}

    public static Study complete(Study study, Plugins plugins) {
        Settings written = study.tables().only(StudyTables.ALL);
        Settings modelTable = written.get(StudyTables.MODEL);
        ForwardModel model = plugins.named(ForwardModel.class, modelTable);
        Map<String, Value> tables = new LinkedHashMap<>(written.values());
        model.impliedTables(modelTable.only(Plugins.keysOf(model)))
                .forEach((name, implied) -> tables.merge(
                        name,
                        implied,
                        (own, brought) -> name.equals(StudyTables.PRIOR.key()) ? changed(brought, own) : own));
        return new Study(study.name(), StudyTables.with(written, tables));
    }

    /** A table with a type stands alone. One without changes the keys that it names. */
    private static Value changed(Value implied, Value own) {
        if (!(implied.content() instanceof Map && own.content() instanceof Map)
                || own.table().containsKey(Plugins.TYPE.key())) {
            return own;
        }
        Map<String, Value> entries = new LinkedHashMap<>(implied.table());
        own.table().forEach((key, value) -> entries.merge(key, value, ImpliedTables::changed));
        return new Value(Collections.unmodifiableMap(entries), own.origin());
    }
}
