package dev.quadrille.engine.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quadrille.api.InputException;
import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.engine.journal.Journal;
import dev.quadrille.engine.journal.RunRecord;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A result folder. Its hidden ledger lists the files that the last result wrote, which are the only ones ever replaced,
 * and a lock on the ledger keeps a second run out.
 */
public final class ClaimedFolder implements ResultFolder {
    /** What is to become of an earlier run in the folder. */
    public enum Use {
        NEW,
        OVERWRITE,
        RESUME
    }

    private static final String LEDGER = ".quadrille";
    private static final String DRAFT = ".quadrille-draft-";
    private static final String RESULT = "result.json";
    /** Where a converged result stays when a resumed run ends with less. */
    private static final String SET_ASIDE = "earlier-converged";

    private static final List<String> FIXED_NAMES = List.of(
            RESULT, CsvFile.PARAMETERS + CsvFile.SUFFIX, CsvFile.PREDICTIONS + CsvFile.SUFFIX, "grid" + CsvFile.SUFFIX);

    /** A later run in the same folder may be reading a simulation's data, so only a simulation replaces these. */
    private static final Pattern SIMULATED =
            Pattern.compile("(" + CsvFile.DATA + "|" + CsvFile.TRUTH + ")(-\\d+)?\\" + CsvFile.SUFFIX);

    private final Path folder;
    /** The folders made for this claim, innermost first. */
    private final List<Path> made;

    private final Use use;
    private final FileChannel ledger;

    private final List<ResultWriter> writers;
    private final Set<Path> held;
    private final Path realPath;

    private ClaimedFolder(Path folder, List<Path> made, Use use, List<ResultWriter> writers, Set<Path> held)
            throws IOException {
        this.held = held;
        this.use = use;
        this.writers = writers;
        this.folder = folder;
        this.made = made;
        realPath = folder.toRealPath();
        // Closing a second channel to the ledger would release this process's lock on it.
        if (!held.add(realPath)) {
            throw inUse();
        }
        try {
            ledger = FileChannel.open(
                    folder.resolve(LEDGER),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
            if (!lock()) {
                ledger.close();
                throw inUse();
            }
        } catch (IOException | InputException e) {
            held.remove(realPath);
            throw e;
        }
    }

    private InputException inUse() {
        return new InputException(folder + " is in use by another run; wait for it, or choose another folder");
    }

    private boolean lock() throws IOException {
        try {
            return ledger.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }

    /** Claims a folder, and adds it to those that this process holds: a set that many threads may change. */
    public static ResultFolder at(Path folder, Use use, List<ResultWriter> writers, Set<Path> held) {
        try {
            List<Path> made = missing(folder);
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            ClaimedFolder claim = new ClaimedFolder(folder, made, use, writers, held);
            try {
                claim.requireRoom();
                claim.removeDrafts();
                return claim;
            } catch (IOException | InputException e) {
                claim.close();
                throw e;
            }
        } catch (IOException e) {
            throw unwritable(folder, e);
        }
    }

    public static ResultFolder newIn(Path parent, String study, List<ResultWriter> writers, Set<Path> held) {
        LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault()).withNano(1);
        String name = study + "-"
                + now.toString()
                        .substring(0, 19)
                        .replace("-", "")
                        .replace(":", "")
                        .replace('T', '-');
        List<Path> made = missing(parent);
        for (int attempt = 1; ; attempt++) {
            Path folder = parent.resolve(attempt == 1 ? name : name + "-" + attempt);
            try {
                if (!Files.isDirectory(parent)) {
                    Files.createDirectories(parent);
                }
                made.add(0, Files.createDirectory(folder));
                return new ClaimedFolder(folder, made, Use.NEW, writers, held);
            } catch (IOException e) {
                if (!(e instanceof FileAlreadyExistsException && Files.exists(folder, LinkOption.NOFOLLOW_LINKS))) {
                    throw unwritable(folder, e);
                }
            }
        }
    }

    private static List<Path> missing(Path folder) {
        List<Path> missing = new ArrayList<>();
        for (Path path = folder.toAbsolutePath(); path != null && !Files.exists(path); path = path.getParent()) {
            missing.add(path);
        }
        return missing;
    }

    private static InputException unwritable(Path folder, IOException e) {
        String reason = e instanceof FileSystemException refusal ? refusal.getReason() : e.getMessage();
        if (e instanceof FileAlreadyExistsException) {
            reason = "a file is in the way";
        } else if (e instanceof AccessDeniedException) {
            reason = "permission denied";
        }
        return new InputException("no result can be written in " + folder + (reason == null ? "" : " (" + reason + ")")
                + "; choose another folder with --out");
    }

    private void requireRoom() throws IOException {
        List<String> present = present();
        boolean hasRun = Files.exists(folder.resolve(RunRecord.NAME));
        if (use == Use.NEW && hasRun && present.contains(Journal.NAME) && !present.contains(RESULT)) {
            throw new InputException(folder + " holds an unfinished run; add --resume to go on with it, or --overwrite"
                    + " to start again, or choose another folder");
        }
        if (use == Use.NEW && !present.isEmpty()) {
            throw new InputException(
                    folder + " already holds " + (present.contains(RESULT) ? "a result" : "other files")
                            + "; choose another folder, or add " + (hasRun ? "--resume to go on with its run, or " : "")
                            + "--overwrite, which replaces only an earlier result's files");
        }
        if (use == Use.RESUME && !hasRun && present.contains(RESULT)) {
            throw new InputException(folder + " holds a result, but no record of a run that could be resumed; choose"
                    + " another folder, or start again with --overwrite");
        }
        List<String> own = ownFiles();
        for (String name : present) {
            if (FIXED_NAMES.contains(name) ? !own.contains(name) : Journal.FILES.contains(name) && !hasRun) {
                throw new InputException(
                        folder.resolve(name)
                                + " is not part of an earlier result, so it is never replaced; move it, or choose another folder");
            }
        }
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
    }

    /** Those of a run that was killed as it wrote. */
    private void removeDrafts() throws IOException {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(
                folder, file -> String.valueOf(file.getFileName()).startsWith(DRAFT))) {
            for (Path draft : drafts) {
                Files.delete(draft);
            }
        }
    }

    private List<String> present() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> !name.startsWith(LEDGER))
                    .toList();
        }
    }

    /** The files here that the ledger lists. */
    private List<String> ownFiles() throws IOException {
        String listed = new String(Channels.newInputStream(ledger.position(0)).readAllBytes(), UTF_8);
        return listed.lines().filter(present()::contains).distinct().toList();
    }

    @Override
    public Path path() {
        return folder;
    }

    @Override
    public boolean resumes() {
        return use == Use.RESUME;
    }

    @Override
    public List<String> write(Result result) throws IOException {
        List<String> old = new ArrayList<>(ownFiles());
        List<String> kept = old.stream()
                .filter(name -> !(result instanceof Simulation)
                        && SIMULATED.matcher(name).matches())
                .toList();
        old.removeAll(kept);
        Set<String> taken = new HashSet<>(present());
        old.forEach(taken::remove);
        taken.add(RESULT);
        taken.addAll(Journal.FILES);
        Map<String, Attachment.Content> files = new LinkedHashMap<>();
        Map<String, String> given = new HashMap<>();
        for (ResultFile file : ResultFile.of(result, writers)) {
            String name = file.fileName(1);
            for (int copy = 2; !taken.add(name); copy++) {
                name = file.fileName(copy);
            }
            files.put(name, file);
            given.putIfAbsent(file.fileName(1), name);
        }
        files.put(RESULT, (TextFile) out -> Json.write(result, given, out));
        List<String> written = new ArrayList<>(files.keySet());
        try {
            for (Map.Entry<String, Attachment.Content> file : files.entrySet()) {
                writeDraft(file.getKey(), file.getValue(), !old.isEmpty());
            }
            if (resumes()
                    && result instanceof RunResult run
                    && !run.converged()
                    && old.contains(RESULT)
                    && Json.saysConverged(folder.resolve(RESULT))) {
                written.add(setAside(old) + "/");
            }
            publish(old, kept, files.keySet());
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        } finally {
            for (String name : files.keySet()) {
                Files.deleteIfExists(folder.resolve(DRAFT + name));
            }
        }
        return List.copyOf(written);
    }

    /** Copies an earlier result, its result.json last, into a new folder within this one, and gives that folder's name. */
    private String setAside(List<String> names) throws IOException {
        String aside = SET_ASIDE;
        for (int copy = 2; Files.exists(folder.resolve(aside), LinkOption.NOFOLLOW_LINKS); copy++) {
            aside = SET_ASIDE + "-" + copy;
        }
        Path target = Files.createDirectory(folder.resolve(aside));
        for (String name :
                names.stream().sorted(Comparator.comparing(RESULT::equals)).toList()) {
            Files.copy(folder.resolve(name), target.resolve(name));
        }
        return aside;
    }

    /** @param durable whether to wait for the disk, as before an earlier result is deleted */
    private void writeDraft(String name, Attachment.Content content, boolean durable) throws IOException {
        Path draft = folder.resolve(DRAFT + name);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
            content.write(out);
        }
        if (durable) {
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                file.force(false);
            }
        }
    }

    /**
     * The old result.json goes first and the new one comes last, so it never stands beside another result's tables. In
     * between, the ledger lists the files of both, and nothing needs more room on the disk.
     */
    private void publish(List<String> old, List<String> kept, Set<String> names) throws IOException {
        byte[] listed = Stream.concat(kept.stream(), names.stream())
                .collect(Collectors.joining("\n", "", "\n"))
                .getBytes(UTF_8);
        Channels.newOutputStream(ledger.position(ledger.size())).write(listed);
        if (old.contains(RESULT)) {
            Files.delete(folder.resolve(RESULT));
        }
        for (String name : old) {
            Files.deleteIfExists(folder.resolve(name));
        }
        for (String name : names) {
            Files.move(folder.resolve(DRAFT + name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        Channels.newOutputStream(ledger.position(0)).write(listed);
        ledger.truncate(listed.length);
    }

    @Override
    public void close() throws IOException {
        if (!ledger.isOpen()) {
            return;
        }
        try (ledger) {
            if (Files.size(folder.resolve(LEDGER)) > 0) {
                return;
            }
            Files.delete(folder.resolve(LEDGER));
        } finally {
            held.remove(realPath);
        }
        for (Path empty : made) {
            try {
                Files.deleteIfExists(empty);
            } catch (DirectoryNotEmptyException _) {
                return; // another run has come to use it
            }
        }
    }
}
