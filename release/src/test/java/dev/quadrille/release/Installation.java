package dev.quadrille.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The archive, unpacked read-only under an awkward name.
 *
 * @param user stands for the user's home folder
 */
record Installation(Path home, Path user) {
    static final String VERSION = System.getProperty("version");
    static final Path TARGET = Path.of("target").toAbsolutePath();

    static Installation in(Path folder) throws IOException, InterruptedException {
        Path home = Files.createDirectory(folder.resolve("Quadrille à l'essai"));
        new Program(
                        folder,
                        "tar",
                        "-xzf",
                        TARGET.resolve("quadrille-" + VERSION + ".tar.gz"),
                        "--strip-components=1",
                        "-C",
                        home)
                .run()
                .done();
        new Program(folder, "chmod", "-R", "a-w", home).run().done();
        return new Installation(home, Files.createDirectory(folder.resolve("user")));
    }

    Program quadrille(Object... words) {
        return forUser(new Program(user, home.resolve("bin/quadrille"), List.of(words)));
    }

    Program forUser(Program program) {
        return program.with("XDG_CACHE_HOME", user.resolve("cache")).with("XDG_DATA_HOME", user.resolve("data"));
    }

    /** The files under a folder of the archive whose names end so. */
    List<Path> files(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve(folder))) {
            return files.filter(
                            file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
