package dev.quadrille.spark;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A study's {@link Value} on its way to an executor, where the driver's files lie in a mirror of their folders. */
record SentValue(Object content, String source, int line, String key, String folder) implements Serializable {
    static SentValue of(Value value) {
        Object content = value.content();
        if (content instanceof Map) {
            Map<String, SentValue> table = new LinkedHashMap<>();
            value.table().forEach((name, entry) -> table.put(name, of(entry)));
            content = table;
        } else if (content instanceof List) {
            content = value.list().stream().map(SentValue::of).toList();
        }
        Origin origin = value.origin();
        return new SentValue(
                content,
                origin.source(),
                origin.line(),
                origin.key(),
                place(origin.folder()).intern());
    }

    /** Where a file or folder lies within the mirror. */
    static String place(Path path) {
        List<String> names = new ArrayList<>();
        path.toAbsolutePath().normalize().forEach(name -> names.add(name.toString()));
        return String.join("/", names);
    }

    Value received(Path mirror) throws IOException {
        return received(mirror, new HashMap<>());
    }

    private Value received(Path mirror, Map<String, Path> folders) throws IOException {
        Object plain = content;
        if (content instanceof Map<?, ?> sent) {
            Map<String, Value> table = new LinkedHashMap<>();
            for (Map.Entry<?, ?> entry : sent.entrySet()) {
                table.put((String) entry.getKey(), ((SentValue) entry.getValue()).received(mirror, folders));
            }
            plain = Collections.unmodifiableMap(table);
        } else if (content instanceof List<?> sent) {
            List<Value> list = new ArrayList<>();
            for (Object entry : sent) {
                list.add(((SentValue) entry).received(mirror, folders));
            }
            plain = List.copyOf(list);
        } else if (content instanceof String text && text.startsWith("/") && text.indexOf('\0') < 0) {
            plain = here(Path.of(text), mirror).orElse(text);
        }
        Path home = folders.get(folder);
        if (home == null) {
            home = Files.createDirectories(mirror.resolve(folder));
            folders.put(folder, home);
        }
        return new Value(plain, new Origin(source, line, key, home));
    }

    /** The copy of a file that the study names in full, unless this machine has the same: an installed program must stay put. */
    private static Optional<String> here(Path named, Path mirror) throws IOException {
        Path copy = mirror.resolve(place(named));
        boolean differs = Files.isRegularFile(copy) && (!Files.isReadable(named) || Files.mismatch(named, copy) >= 0);
        return differs ? Optional.of(copy.toString()) : Optional.empty();
    }
}
