package dev.quadrille.engine.journal;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;

/**
 * Loads SQLite's native library. Its driver unpacks a copy that it deletes only at an orderly exit, so the copy goes into
 * a folder of our own, which is removed at once.
 */
final class NativeLibrary {
    private static final String PLACE = "org.sqlite.tmpdir";

    private NativeLibrary() {}

    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    static void load() {
        // The loader takes the same lock, so nobody else meets the changed property.
        synchronized (SQLiteJDBCLoader.class) {
            String chosen = System.getProperty(PLACE);
            String parent = chosen != null ? chosen : System.getProperty("java.io.tmpdir");
            try {
                File folder = Files.createTempDirectory(Path.of(parent), "quadrille-sqlite-")
                        .toFile();
                try {
                    System.setProperty(PLACE, folder.toString());
                    SQLiteJDBCLoader.initialize();
                } finally {
                    System.getProperties().compute(PLACE, (_, _) -> chosen);
                    // Windows keeps a loaded library until the exit.
                    Stream.concat(Stream.ofNullable(folder.listFiles()).flatMap(Arrays::stream), Stream.of(folder))
                            .filter(file -> !file.delete())
                            .forEach(File::deleteOnExit);
                }
            } catch (Exception e) {
                throw new UncheckedIOException(
                        "SQLite, which keeps the journal, could not be loaded from " + parent + " (" + e.getMessage()
                                + "); name a folder that has room and may hold programs, as in QUADRILLE_OPTS=-D"
                                + PLACE + "=DIR",
                        new IOException(e));
            }
        }
    }
}
