package dev.quadrille.engine.journal;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The hidden file that says which study a folder's run belongs to. Every run leaves one, also a run too short for a
 * journal, so that resuming never replaces another study's result.
 */
public final class RunRecord {
    public static final String NAME = ".quadrille-run";

    /** Of the record and of the journal. */
    static final int FORMAT = 1;

    private static final String FORMAT_KEY = "format";

    private static final String SEPARATOR = ": ";

    private RunRecord() {}

    /** @param durable whether it must outlast a power cut, as it must before a journal begins */
    static void write(Path folder, Map<String, String> identity, boolean durable) throws IOException {
        StringBuilder record = new StringBuilder(FORMAT_KEY + SEPARATOR + FORMAT + "\n");
        identity.forEach((part, digest) -> record.append(part + SEPARATOR + digest + "\n"));
        Path draft = folder.resolve(NAME + "-draft");
        try {
            Files.writeString(draft, record);
            if (durable) {
                try (FileChannel file = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                    file.force(true);
                }
            }
            Files.move(draft, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Refuses a folder whose run was of another study, and names what differs. */
    static void requireSame(Path folder, Map<String, String> identity) throws IOException {
        Path file = folder.resolve(NAME);
        Map<String, String> record = Files.readAllLines(file, StandardCharsets.ISO_8859_1).stream()
                .map(line -> line.split(SEPARATOR, 2))
                .filter(halves -> halves.length == 2)
                .collect(Collectors.toMap(halves -> halves[0], halves -> halves[1], (first, _) -> first));
        requireFormat(file, record.getOrDefault(FORMAT_KEY, "unknown"));
        List<String> changed = identity.keySet().stream()
                .filter(part -> !Objects.equals(identity.get(part), record.get(part)))
                .toList();
        if (!changed.isEmpty()) {
            throw new InputException(
                    "the run in " + folder + " cannot be resumed, since its journal was made before a change in "
                            + String.join(" and in ", changed)
                            + "; undo the change, choose another folder, or start again with --overwrite");
        }
    }

    static void requireFormat(Path file, String format) {
        if (!format.equals(String.valueOf(FORMAT))) {
            throw new InputException(file + " has format " + format + ", and this release reads format " + FORMAT
                    + "; resume with the release that wrote it, or start again with --overwrite");
        }
    }
}
