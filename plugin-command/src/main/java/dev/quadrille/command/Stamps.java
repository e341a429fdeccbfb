package dev.quadrille.command;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Notices an edit of a program or its files during a run, which would mix the solves of two models. */
final class Stamps {
    private final Map<Path, String> stamps = new LinkedHashMap<>();
    private final Set<Path> mayBeLogs;
    private boolean checked;

    /** @param mayBeLogs the files that the program may write itself; those that change in its first solve are taken as such */
    Stamps(Collection<Path> files, Set<Path> mayBeLogs) throws IOException {
        this.mayBeLogs = mayBeLogs;
        for (Path file : files) {
            stamps.put(file, stamp(file));
        }
    }

    private static String stamp(Path file) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.size() + " " + attributes.lastModifiedTime();
        } catch (NoSuchFileException _) {
            return "";
        }
    }

    /** For the end of a solve, whether or not it failed. */
    synchronized void requireUnchanged() throws IOException {
        for (Path file : stamps.keySet().toArray(Path[]::new)) {
            if (!stamp(file).equals(stamps.get(file))) {
                if (checked || !mayBeLogs.contains(file)) {
                    throw new InputException(file + " changed during the run, which would mix two models; undo the"
                            + " change and go on with --resume, or start again");
                }
                stamps.remove(file);
            }
        }
        checked = true;
    }
}
