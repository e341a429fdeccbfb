package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import dev.quadrille.api.study.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** Keeps the installed bundles in step with the jars in a lab's folders. Felix gets copies, so the files may change. */
final class Deployer implements Deployment {
    private static final long POLL_MILLIS = 250;

    private final BundleContext context;
    private final List<Path> folders;
    private final Revisions revisions;

    /** Each jar's size, time and identity: as installed, as last acted on, and as last seen. */
    private final Map<Path, String> installed = new LinkedHashMap<>();

    private Map<Path, String> considered;
    private Map<Path, String> seen;
    private Set<String> told = Set.of();
    private @Nullable Watch watch;

    private record Watch(Consumer<String> news, UpdateGuard updates) {}

    /**
     * Starts what the folders hold now. One that does not exist is empty.
     *
     * @throws InputException if a jar is refused
     */
    Deployer(BundleContext context, List<Path> folders) throws IOException {
        this.context = context;
        this.folders = folders;
        revisions = new Revisions(context);
        seen = look();
        considered = seen;
        Map<Path, Optional<byte[]>> jars = new LinkedHashMap<>();
        seen.keySet().forEach(jar -> jars.put(jar, Optional.of(Bundles.read(jar))));
        Optional<Revisions.Refusal> refusal = jars.isEmpty() ? Optional.empty() : revisions.swap(jars);
        if (refusal.isPresent()) {
            throw new InputException(refusal.get().reason());
        }
        installed.putAll(seen);
    }

    synchronized List<Path> jars() {
        return List.copyOf(installed.keySet());
    }

    @Override
    public Hold hold(Runnable choice) {
        takeIn(true);
        Object holder = new Object();
        synchronized (this) {
            choice.run();
            revisions.hold(holder);
        }
        return () -> {
            synchronized (this) {
                revisions.release(holder);
            }
        };
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public synchronized Hold watch(Consumer<String> news) {
        RetiredFilter filter = new RetiredFilter(context, revisions::isRetired);
        UpdateGuard updates = new UpdateGuard(context, revisions::isRetired);
        watch = new Watch(news, updates);
        ScheduledExecutorService poller =
                Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "quadrille-deploy"));
        poller.scheduleWithFixedDelay(() -> takeIn(false), POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
        return () -> {
            synchronized (this) {
                watch = null;
                poller.shutdown();
                updates.close();
                filter.close();
            }
        };
    }

    /** The news go out after the lock is free: a console that is completing a word holds its own, and waits for this. */
    private void takeIn(boolean atOnce) {
        List<String> news = new ArrayList<>();
        Watch watcher;
        synchronized (this) {
            watcher = watch;
            if (watcher == null) {
                return;
            }
            takeIn(watcher.updates(), atOnce, news::add);
        }
        news.forEach(watcher.news());
    }

    /** Unless a run is waiting, files must have stayed the same since the last look, so that a copy can finish. */
    private void takeIn(UpdateGuard updates, boolean atOnce, Consumer<String> news) {
        try {
            updates.undoFailures(news);
            Map<Path, String> before = seen;
            seen = look();
            if (!seen.equals(considered) && (atOnce || seen.equals(before))) {
                considered = seen;
                swap(news);
            }
        } catch (IOException | RuntimeException e) {
            String problem = "warning: the bundles' folders cannot be followed: " + e;
            if (!told.contains(problem)) {
                news.accept(problem);
            }
            told = Set.of(problem);
        }
    }

    /** Jars that were refused are tried again at each change, which may have brought what they lacked. */
    private void swap(Consumer<String> news) throws IOException {
        List<Revisions.Refusal> refusals = new ArrayList<>();
        Map<Path, Optional<byte[]>> changes = new LinkedHashMap<>();
        installed.keySet().stream()
                .filter(jar -> !seen.containsKey(jar))
                .forEach(jar -> changes.put(jar, Optional.empty()));
        seen.forEach((jar, stamp) -> {
            try {
                if (!stamp.equals(installed.get(jar))) {
                    changes.put(jar, Optional.of(Bundles.read(jar)));
                }
            } catch (InputException e) {
                refusals.add(new Revisions.Refusal(Set.of(jar), String.valueOf(e.getMessage())));
            }
        });
        for (var refusal = revisions.swap(changes); refusal.isPresent(); refusal = revisions.swap(changes)) {
            refusals.add(refusal.get());
            changes.keySet().removeAll(refusal.get().jars());
        }
        for (Path jar : changes.keySet()) {
            String stamp = seen.get(jar);
            String old = stamp == null ? installed.remove(jar) : installed.put(jar, stamp);
            news.accept((stamp == null ? "Removed " : old == null ? "Added " : "Replaced ") + jar.getFileName() + ".");
        }
        tell(refusals, news);
    }

    private void tell(List<Revisions.Refusal> refusals, Consumer<String> news) {
        Set<String> problems = new HashSet<>();
        for (Revisions.Refusal refusal : refusals) {
            String problem =
                    refusal.reason() + refusal.jars().stream().map(seen::get).toList();
            problems.add(problem);
            if (!told.contains(problem)) {
                news.accept("warning: " + refusal.reason()
                        + refusal.jars().stream()
                                .filter(jar -> revisions.of(jar).isPresent())
                                .map(jar -> "\nThe earlier " + jar.getFileName() + " stays in use.")
                                .collect(Collectors.joining()));
            }
        }
        told = problems;
    }

    private Map<Path, String> look() throws IOException {
        Map<Path, String> stamps = new LinkedHashMap<>();
        for (Path folder : folders) {
            for (Path jar : Files.isDirectory(folder) ? Bundles.jarsIn(folder.toRealPath()) : List.<Path>of()) {
                try {
                    BasicFileAttributes file = Files.readAttributes(jar, BasicFileAttributes.class);
                    stamps.put(
                            jar,
                            file.size() + " " + file.lastModifiedTime().to(TimeUnit.NANOSECONDS) + " "
                                    + file.fileKey());
                } catch (NoSuchFileException _) {
                    stamps.remove(jar); // deleted since the listing
                }
            }
        }
        return stamps;
    }
}
