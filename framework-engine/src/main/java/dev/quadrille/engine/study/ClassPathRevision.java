package dev.quadrille.engine.study;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Optional;
import java.util.UUID;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** A plugin's revision without OSGi: the jar or folder that its class came from, without the libraries that it uses. */
record ClassPathRevision(Class<?> type) implements Revision {
    private interface Reader {
        Optional<String> read(Path root) throws IOException;
    }

    @Override
    public String name() {
        return header("Bundle-SymbolicName").orElse(type.getName());
    }

    @Override
    public String version() {
        return header("Bundle-Version")
                .or(() -> header("Implementation-Version"))
                .orElse("0.0.0");
    }

    /** Code that cannot be read is never taken for the same. */
    @Override
    public String digest() {
        return read(root -> {
                    Digest digest = new Digest();
                    try (Stream<Path> files = Files.walk(root)) {
                        for (Path file : files.filter(Files::isRegularFile)
                                .filter(file -> Revision.isCode(
                                        root.relativize(file).toString().replace('\\', '/')))
                                .sorted()
                                .toList()) {
                            digest.add(root.relativize(file).toString()).add(Files.readAllBytes(file));
                        }
                    }
                    return Optional.of(digest.hex());
                })
                .orElseGet(() -> UUID.randomUUID().toString());
    }

    private Optional<String> header(String key) {
        return read(root -> {
            if (!Files.exists(root.resolve(JarFile.MANIFEST_NAME))) {
                return Optional.empty();
            }
            try (InputStream in = Files.newInputStream(root.resolve(JarFile.MANIFEST_NAME))) {
                return Optional.ofNullable(new Manifest(in).getMainAttributes().getValue(key));
            }
        });
    }

    private Optional<String> read(Reader reader) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        if (source == null
                || source.getLocation() == null
                || !source.getLocation().getProtocol().equals("file")) {
            return Optional.empty();
        }
        try {
            Path place = Path.of(source.getLocation().toURI());
            if (Files.isDirectory(place)) {
                return reader.read(place);
            }
            try (FileSystem jar = FileSystems.newFileSystem(place)) {
                return reader.read(jar.getPath("/"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("the code of " + type.getName() + " cannot be read: " + e.getMessage(), e);
        } catch (URISyntaxException _) {
            return Optional.empty();
        }
    }
}
