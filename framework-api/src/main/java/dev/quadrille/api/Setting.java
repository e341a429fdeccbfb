package dev.quadrille.api;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one declaration of a key: its type, range, default and help. Validation and {@code describe} both come from it.
 * A setting is immutable, and required until it is given {@link #orElse} or made {@link #optional}.
 *
 * <pre>{@code
 * static final Setting<Integer> CELLS = Setting.integer("cells", "equal cells on (0, 1)", 2, 1_000_000).orElse(64);
 * int cells = settings.get(CELLS);
 * }</pre>
 *
 * @param <T> what the key's value is read as
 */
public final class Setting<T> {
    private final String key;
    private final String help;
    private final String type;
    private final List<Setting<?>> children;
    private final Function<Value, T> reader;
    private final @Nullable Fallback<T> fallback;

    private record Fallback<T>(String text, Function<Origin, T> value) {}

    private Setting(
            String key,
            String help,
            String type,
            List<Setting<?>> children,
            Function<Value, T> reader,
            @Nullable Fallback<T> fallback) {
        this.key = key;
        this.help = help;
        this.type = type;
        this.children = children;
        this.reader = reader;
        this.fallback = fallback;
    }

    /**
     * A setting of a kind of your own.
     *
     * @param type what a user must write, such as "formula in t, x"
     * @param reader throws {@link Value#mustBe} or {@link Origin#error} for a bad value
     */
    public static <T> Setting<T> of(String key, String help, String type, Function<Value, T> reader) {
        return new Setting<>(key, help, type, List.of(), reader, null);
    }

    public static Setting<Double> number(String key, String help) {
        return of(key, help, "number", Value::number);
    }

    public static Setting<Double> positive(String key, String help) {
        return of(key, help, "positive number", value -> {
            if (value.number() <= 0) {
                throw value.mustBe("positive");
            }
            return value.number();
        });
    }

    public static Setting<Integer> integer(String key, String help, int least, int most) {
        return of(key, help, "whole number from " + least + " to " + most, value -> (int) value.integer(least, most));
    }

    public static Setting<Boolean> flag(String key, String help) {
        return of(key, help, "true or false", Value::flag);
    }

    public static Setting<String> text(String key, String help) {
        return of(key, help, "text", Value::text);
    }

    /** One of an enum's constants, written in lower case with hyphens: {@code FIXED_LEVEL} is "fixed-level". */
    public static <E extends Enum<E>> Setting<E> choice(String key, String help, Class<E> choices) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E choice : choices.getEnumConstants()) {
            byName.put(choice.name().toLowerCase(Locale.ROOT).replace('_', '-'), choice);
        }
        return of(key, help, String.join(" | ", byName.keySet()), value -> {
            E choice = byName.get(value.text());
            if (choice == null) {
                throw value.origin()
                        .error("is " + value + ", which is unknown; " + Spelling.cure(value.text(), byName.keySet()));
            }
            return choice;
        });
    }

    /** A readable file, relative to the study. */
    public static Setting<Path> file(String key, String help) {
        return of(key, help, "file name", value -> {
            Path file;
            try {
                file = value.origin().folder().resolve(value.text());
            } catch (InvalidPathException e) {
                throw value.mustBe("a file name (" + e.getReason() + ")");
            }
            if (!Files.isReadable(file) || Files.isDirectory(file)) {
                throw value.mustBe("a readable file, and " + file + " is none; names are relative to the study");
            }
            return file;
        });
    }

    /** A table with keys of its own. */
    public static Setting<Settings> table(String key, String help, List<Setting<?>> keys) {
        List<Setting<?>> children = List.copyOf(keys);
        return new Setting<>(key, help, "table", children, value -> new Settings(value).only(children), null);
    }

    /** A list of such values. */
    public Setting<List<T>> list() {
        return new Setting<>(
                key,
                help,
                "list of " + type,
                children,
                value -> value.list().stream().map(reader).toList(),
                null);
    }

    /** Reads on from this setting's value. */
    public <U> Setting<U> map(Function<T, U> next) {
        return new Setting<>(
                key,
                help,
                type,
                children,
                reader.andThen(next),
                fallback == null
                        ? null
                        : new Fallback<>(fallback.text(), fallback.value().andThen(next)));
    }

    /** Gives the key a default, written as a study would: a number, string, boolean, list or map. */
    public Setting<T> orElse(Object written) {
        String text = written.equals(Map.of())
                ? "{}"
                : Value.of(written, Origin.inCode(key)).toString();
        return new Setting<>(
                key,
                help,
                type,
                children,
                reader,
                new Fallback<>(text, origin -> reader.apply(Value.of(written, origin))));
    }

    /** Lets the key be left out, with no default. */
    public Setting<Optional<T>> optional() {
        return new Setting<>(
                key,
                help,
                type,
                children,
                reader.andThen(Optional::of),
                new Fallback<Optional<T>>("", _ -> Optional.empty()));
    }

    public String key() {
        return key;
    }

    public String help() {
        return help;
    }

    /** What a user must write, with its range. */
    public String type() {
        return type;
    }

    /** A table's own keys; empty for other settings. */
    public List<Setting<?>> children() {
        return children;
    }

    public boolean required() {
        return fallback == null;
    }

    /** The default as a study would write it. */
    public Optional<String> defaultText() {
        return Optional.ofNullable(fallback).map(Fallback::text).filter(text -> !text.isEmpty());
    }

    T read(@Nullable Value value, Origin table) {
        if (value != null) {
            return reader.apply(value);
        }
        if (fallback == null) {
            throw table.child(key).error("is missing; add it: " + help + " (" + type + ")");
        }
        return fallback.value().apply(table.child(key));
    }
}
