package dev.quadrille.command;

import dev.quadrille.numerics.opaque.ExternalModel;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/** One solve's working folder and its three streams, removed on closing. */
final class SolveFolder implements AutoCloseable {
    private static final String PREFIX = "quadrille-solve-";
    private static final int SHOWN_BYTES = 4000;

    private final Path root;
    private final boolean keepsFailure;
    private boolean kept;

    /** @param scratch where it goes, and stays after a failure; else among the system's temporary files */
    SolveFolder(Optional<Path> scratch) throws IOException {
        keepsFailure = scratch.isPresent();
        root = scratch.isPresent()
                ? Files.createTempDirectory(scratch.get(), PREFIX)
                : Files.createTempDirectory(PREFIX);
    }

    Path work() {
        return root.resolve("work");
    }

    Path input() {
        return root.resolve("stdin.txt");
    }

    Path output() {
        return root.resolve("stdout.txt");
    }

    Path errors() {
        return root.resolve("stderr.txt");
    }

    /** What to add to the message of a failed solve. A folder in the user's scratch is kept from now on. */
    String postMortem() throws IOException {
        kept = keepsFailure;
        String errors = tail(errors());
        String output = errors.isEmpty() ? tail(output()) : "";
        return (errors.isEmpty() ? "" : "\nIts error output:\n" + errors)
                + (output.isEmpty() ? "" : "\nIts standard output:\n" + output)
                + (kept ? "\nIts files are in " + root : "\nTo keep a failed solve's files, set model.scratch.");
    }

    private static String tail(Path file) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long skipped = Math.max(0, in.length() - SHOWN_BYTES);
            byte[] bytes = new byte[(int) Math.min(SHOWN_BYTES, in.length())];
            in.seek(skipped);
            in.readFully(bytes);
            String text = ExternalModel.printable(new String(bytes, StandardCharsets.UTF_8));
            return ((skipped > 0 ? "..." : "") + text).indent(2).stripTrailing();
        }
    }

    @Override
    public void close() throws IOException {
        if (!kept) {
            remove(root);
        }
    }

    /** Follows no link, and gets into folders that the program has made read-only. */
    private static void remove(Path file) throws IOException {
        if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)) {
            file.toFile().setWritable(true);
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(file)) {
                for (Path entry : entries) {
                    remove(entry);
                }
            }
        }
        Files.deleteIfExists(file);
    }
}
