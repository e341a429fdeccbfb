package dev.quadrille.spark;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.study.Study;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/**
 * One archive of all that an executor needs: the bundles, the study and its files. It is a copy, so an executor that
 * joins days later gets what the first ones got.
 */
final class Shipment implements Closeable {
    static final String NAME = "quadrille-shipment.zip";
    static final String BUNDLES = "bundles";

    private static final String FILES = "files";
    private static final String STUDY = "study";

    private final Path folder = Files.createTempDirectory("quadrille-spark-");
    private final ZipOutputStream zip =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve(NAME))));

    Shipment(List<Path> bundles) throws IOException {
        zip.setLevel(Deflater.NO_COMPRESSION);
        for (int i = 0; i < bundles.size(); i++) {
            add(
                    String.format(
                            Locale.ROOT,
                            "%s/%04d-%s",
                            BUNDLES,
                            i,
                            bundles.get(i).getFileName()),
                    bundles.get(i));
        }
    }

    private void add(String name, Path file) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        Files.copy(file, zip);
    }

    /** Adds the study, whose files keep their places relative to each other, and gives the archive. */
    Path finish(Study study, List<Path> files) throws IOException {
        Map<String, Path> places = new LinkedHashMap<>();
        files.forEach(file -> places.putIfAbsent(SentValue.place(file), file));
        for (Map.Entry<String, Path> file : places.entrySet()) {
            add(FILES + "/" + file.getKey(), file.getValue());
        }
        zip.putNextEntry(new ZipEntry(STUDY));
        try (ObjectOutputStream out = new ObjectOutputStream(zip)) {
            out.writeObject(SentValue.of(
                    new Value(study.tables().values(), study.tables().origin())));
        }
        return folder.resolve(NAME);
    }

    /** Lays the archive out in a folder, and gives the study as it reads there. */
    static Study unpack(Path archive, Path folder) throws IOException {
        try (ZipInputStream in = new ZipInputStream(new BufferedInputStream(Files.newInputStream(archive)))) {
            for (ZipEntry entry = in.getNextEntry(); !entry.getName().equals(STUDY); entry = in.getNextEntry()) {
                Path file = folder.resolve(entry.getName());
                Files.createDirectories(file.resolveSibling(""));
                Files.copy(in, file);
                file.toFile().setExecutable(true); // it may be the model's program
            }
            SentValue tables = (SentValue) new ObjectInputStream(in).readObject();
            return new Study(STUDY, new Settings(tables.received(folder.resolve(FILES))));
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            zip.close();
        } finally {
            Files.deleteIfExists(folder.resolve(NAME));
            Files.deleteIfExists(folder);
        }
    }
}
