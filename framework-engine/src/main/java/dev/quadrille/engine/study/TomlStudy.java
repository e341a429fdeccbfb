package dev.quadrille.engine.study;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** Reads a TOML file, and overrides of its keys, into values that know their lines. */
final class TomlStudy {
    private static final String OVERRIDE = "--set";
    private static final int MOST_MEGABYTES = 8;
    private static final int MOST_NESTING = 32;
    private static final TomlParseOptions OPTIONS =
            TomlParseOptions.sourceless().withMaxNestingDepth(MOST_NESTING);

    private TomlStudy() {}

    static Value read(Path file, Origin origin) {
        String text = text(file, origin);
        TomlParseResult toml = Toml.parse(text, OPTIONS);
        if (toml.hasErrors()) {
            throw syntaxError(toml.errors().getFirst(), text, origin);
        }
        return value(toml, origin, true);
    }

    private static String text(Path file, Origin origin) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes((MOST_MEGABYTES << 20) + 1);
            if (bytes.length > MOST_MEGABYTES << 20) {
                throw origin.error("the study is larger than " + MOST_MEGABYTES
                        + " MB; move its rows to a table, and name that with file = \"data.csv\"");
            }
            String text = new String(bytes, StandardCharsets.UTF_8);
            if (text.indexOf(0) >= 0) {
                throw origin.error("this is not UTF-8 text; save the study as UTF-8");
            }
            return text.startsWith("\ufeff") ? text.substring(1) : text;
        } catch (IOException e) {
            throw origin.error("the file cannot be read; check its permissions (" + e.getMessage() + ")");
        }
    }

    private static InputException syntaxError(TomlParseError error, String text, Origin file) {
        TomlPosition position = error.position();
        String line = text.lines().skip(position.line() - 1L).findFirst().orElse("");
        int column = Math.min(position.column() - 1, line.length());
        int from = Math.max(0, column - 60);
        String excerpt =
                line.substring(from, Math.min(line.length(), column + 40)).replaceAll("\\p{Cntrl}", " ");
        String reason = String.valueOf(error.getMessage());
        return at(file, position)
                .error("this is not valid TOML: " + reason + "\n  " + excerpt + "\n  " + " ".repeat(column - from)
                        + "^\n" + syntaxCure(reason, line, text));
    }

    private static String syntaxCure(String reason, String line, String text) {
        if (text.indexOf('\r') >= 0 && text.indexOf('\n') < 0) {
            return "Save the study with LF or CRLF at the ends of lines, not CR alone.";
        }
        if (line.indexOf('\u00a0') >= 0) {
            return "Replace the line's no-break spaces with ordinary ones.";
        }
        if (reason.contains("defined")) {
            return "Write each key and each [table] once.";
        }
        if (reason.contains("escape")) {
            return "Write file names with / or in 'single quotes'.";
        }
        return "Write key = value, with text and formulas in \"straight quotes\", numbers like 0.5 or 1e-3,"
                + " commas between entries, and every bracket closed.";
    }

    private static Value value(Object toml, Origin origin, boolean hasLines) {
        if (toml instanceof TomlTable table) {
            Map<String, Value> entries = new LinkedHashMap<>();
            for (Map.Entry<String, Object> entry : table.entrySet()) {
                String key = entry.getKey();
                Origin place = at(origin.child(key), hasLines ? table.inputPositionOf(List.of(key)) : null);
                entries.put(key, value(entry.getValue(), place, hasLines));
            }
            return new Value(Collections.unmodifiableMap(entries), origin);
        }
        if (toml instanceof TomlArray array) {
            List<Value> entries = new ArrayList<>();
            for (int i = 0; i < array.size(); i++) {
                entries.add(value(array.get(i), at(origin, hasLines ? array.inputPositionOf(i) : null), hasLines));
            }
            return new Value(Collections.unmodifiableList(entries), origin);
        }
        // Bytes that are not UTF-8 are read as this character. In a comment they do no harm.
        if (hasLines && toml instanceof String text && text.indexOf('\ufffd') >= 0) {
            throw origin.error("is not UTF-8 text; save the study as UTF-8");
        }
        return new Value(toml instanceof Temporal ? toml.toString() : toml, origin);
    }

    private static Origin at(Origin origin, @Nullable TomlPosition position) {
        return position == null ? origin : new Origin(origin.source(), position.line(), origin.key(), origin.folder());
    }

    /** The study with one {@code dotted.key=value} set; a value that is not TOML is text. */
    static Value override(Value study, String assignment) {
        Origin origin = new Origin(OVERRIDE, 0, "", study.origin().folder());
        int equals = assignment.indexOf('=');
        List<String> path;
        try {
            path = equals < 1
                    ? List.of()
                    : Toml.parseDottedKey(assignment.substring(0, equals).strip());
        } catch (IllegalArgumentException _) {
            path = List.of();
        }
        if (path.isEmpty() || path.size() > MOST_NESTING) {
            throw origin.error("\"" + assignment + "\" is not KEY=VALUE; write it like estimator.tolerance=1e-8");
        }
        String text = assignment.substring(equals + 1).strip();
        TomlParseResult toml = Toml.parse("value = " + text, OPTIONS);
        return with(
                study,
                path,
                toml.hasErrors() || toml.size() != 1 ? text : Objects.requireNonNull(toml.get("value")),
                origin);
    }

    private static Value with(Value table, List<String> path, Object toml, Origin origin) {
        if (!(table.content() instanceof Map)) {
            throw origin.error("is " + table + ", which has no key " + path.getFirst() + "; set it as a whole");
        }
        String key = path.getFirst();
        Origin child = origin.child(key);
        Map<String, Value> entries = new LinkedHashMap<>(table.table());
        entries.put(
                key,
                path.size() == 1
                        ? value(toml, child, false)
                        : with(
                                entries.getOrDefault(key, new Value(Map.of(), child)),
                                path.subList(1, path.size()),
                                toml,
                                child));
        return new Value(Collections.unmodifiableMap(entries), table.origin());
    }

    static boolean isOverride(Value value) {
        return value.origin().source().equals(OVERRIDE);
    }
}
