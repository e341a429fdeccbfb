package dev.quadrille.api;

import java.util.List;
import java.util.Map;

/** A table of a study, such as {@code [model]} or one probe, read through {@link Setting} declarations. Immutable. */
public final class Settings {
    private final Map<String, Value> values;
    private final Origin origin;

    /** @throws InputException if the value is not a table */
    public Settings(Value table) {
        this.values = table.table();
        this.origin = table.origin();
    }

    /** A table built in code from numbers, strings, booleans, lists and maps. */
    public static Settings of(Map<String, ?> plain) {
        return new Settings(Value.of(plain, Origin.inCode("")));
    }

    /**
     * Reads a key, or gives its default.
     *
     * @throws InputException if its value is bad, or it is required and missing
     */
    public <T> T get(Setting<T> setting) {
        return setting.read(values.get(setting.key()), origin);
    }

    /** Whether the key was written. */
    public boolean has(Setting<?> setting) {
        return values.containsKey(setting.key());
    }

    /**
     * This table, once it is known to have no other keys than the given ones.
     *
     * @throws InputException naming the first other key
     */
    public Settings only(List<? extends Setting<?>> declared) {
        List<String> keys = declared.stream().map(Setting::key).toList();
        values.forEach((key, value) -> {
            if (!keys.contains(key)) {
                throw value.origin().error("is not a known key; " + Spelling.cure(key, keys));
            }
        });
        return this;
    }

    /** An error at the line of a key, or of the table where the key was left out; see {@link Origin#error}. */
    public InputException error(Setting<?> setting, String complaint) {
        Value value = values.get(setting.key());
        return (value != null ? value.origin() : origin.child(setting.key())).error(complaint);
    }

    /** Everything written in the table, in order. */
    public Map<String, Value> values() {
        return values;
    }

    public Origin origin() {
        return origin;
    }
}
