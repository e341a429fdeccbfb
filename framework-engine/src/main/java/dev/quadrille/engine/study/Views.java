package dev.quadrille.engine.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;

/** Lists whose entries are made when asked for, so that a million probes need not be a million objects. */
public final class Views {
    private Views() {}

    public static <T> List<T> of(int size, IntFunction<T> entry) {
        return new View<>(size, entry);
    }

    public static <T> List<T> concat(List<T> first, List<T> second) {
        int split = first.size();
        return of(split + second.size(), i -> i < split ? first.get(i) : second.get(i - split));
    }

    /** The rows without some of their keys. */
    public static List<Settings> without(List<Settings> rows, List<String> keys) {
        return keys.isEmpty()
                ? rows
                : of(rows.size(), i -> {
                    Settings row = rows.get(i);
                    Map<String, Value> rest = new LinkedHashMap<>(row.values());
                    keys.forEach(rest::remove);
                    return StudyTables.with(row, rest);
                });
    }

    private static final class View<T> extends AbstractList<T> implements RandomAccess {
        private final int size;
        private final IntFunction<T> entry;

        View(int size, IntFunction<T> entry) {
            this.size = size;
            this.entry = entry;
        }

        @Override
        public T get(int index) {
            return entry.apply(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}
