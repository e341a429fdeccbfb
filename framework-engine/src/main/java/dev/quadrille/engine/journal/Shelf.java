package dev.quadrille.engine.journal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The few blocks that are in memory. A resumed run asks for solves in about their stored order, so it reads ahead. */
final class Shelf {
    private static final long MOST_BYTES = 48 << 20;
    private static final int BYTES_PER_ENTRY = 100;

    private static final class Loaded {
        final long id;
        final List<Key> keys = new ArrayList<>();
        long bytes;
        volatile boolean followed;

        Loaded(long id) {
            this.id = id;
        }
    }

    private record Entry(double[] numbers, Loaded block) {}

    private final Database database;
    private final Map<Key, Entry> entries = new ConcurrentHashMap<>();
    private final Map<Long, Loaded> blocks = new LinkedHashMap<>();
    private long bytes;

    Shelf(Database database) {
        this.database = database;
    }

    /** @param search whether to ask the index if the key is in none of the blocks at hand */
    double @Nullable [] find(Key key, boolean search) {
        Entry entry = entries.get(key);
        if (entry == null && search) {
            for (long id : database.blocksAt(key)) {
                entry = entry != null ? entry : loadFor(id, key);
            }
        }
        if (entry == null) {
            return null;
        }
        if (!entry.block.followed) {
            load(entry.block.id + 1);
            entry.block.followed = true;
        }
        return entry.numbers.clone();
    }

    void loadFirst() {
        load(1);
    }

    private synchronized @Nullable Entry loadFor(long id, Key key) {
        load(id);
        return entries.get(key);
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized void load(long id) {
        if (blocks.containsKey(id)) {
            return;
        }
        while (bytes > MOST_BYTES && blocks.size() > 1) {
            Loaded oldest = blocks.values().iterator().next();
            blocks.remove(oldest.id);
            oldest.keys.forEach(key -> entries.computeIfPresent(key, (_, one) -> one.block == oldest ? null : one));
            bytes -= oldest.bytes;
        }
        database.block(id).ifPresent(stored -> {
            Loaded block = new Loaded(id);
            Block.read(stored, (key, numbers) -> {
                block.keys.add(key);
                entries.put(key, new Entry(numbers, block));
            });
            block.bytes = stored.length + BYTES_PER_ENTRY * (2L + block.keys.size());
            bytes += block.bytes;
            blocks.put(id, block);
        });
    }
}
