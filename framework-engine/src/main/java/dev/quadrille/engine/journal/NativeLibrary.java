package dev.quadrille.engine.journal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Loads SQLite's native library from a copy that is removed at once. The driver's own copy would outlast a kill, and its
 * check of that copy, byte by byte, takes longer than all else in opening a journal.
 */
final class NativeLibrary {
    private static final String PARENT = "org.sqlite.tmpdir";
    private static final String PLACE = "org.sqlite.lib.path";

    private NativeLibrary() {}

    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    static void load() {
        // The loader takes the same lock, so nobody else meets the changed property.
        synchronized (SQLiteJDBCLoader.class) {
            String parent = System.getProperty(PARENT, System.getProperty("java.io.tmpdir"));
            try {
                if (System.getProperty(PLACE) == null) {
                    loadCopyIn(Files.createTempDirectory(Path.of(parent), "quadrille-sqlite-"));
                }
            } catch (Exception e) {
                throw new UncheckedIOException(
                        "SQLite, which keeps the journal, could not be loaded from " + parent + " (" + e.getMessage()
                                + "); name a folder that has room and may hold programs, as in QUADRILLE_OPTS=-D"
                                + PARENT + "=DIR",
                        new IOException(e));
            }
        }
    }

    private static void loadCopyIn(Path folder) throws Exception {
        String name = LibraryLoaderUtil.getNativeLibName();
        Path copy = folder.resolve(name);
        try (InputStream library =
                SQLiteJDBCLoader.class.getResourceAsStream(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (library != null) {
                Files.copy(library, copy);
            }
            System.setProperty(PLACE, folder.toString());
            SQLiteJDBCLoader.initialize();
        } finally {
            System.clearProperty(PLACE);
            // Windows keeps a loaded library until the exit.
            Stream.of(copy.toFile(), folder.toFile())
                    .filter(file -> !file.delete())
                    .forEach(File::deleteOnExit);
        }
    }
}
