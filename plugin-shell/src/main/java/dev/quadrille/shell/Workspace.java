package dev.quadrille.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.study.StudyRunner;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;
import org.jspecify.annotations.Nullable;

/** What a session remembers: the loaded study, the changes to it, and the runs. */
final class Workspace {
    static final Setting<Optional<Path>> STUDY = Command.path(
                    Command.STUDY.key(), "A study file. Default: the loaded study, with its changes.", "FILE")
            .optional();

    /** A result keeps its model in memory, and the code of a bundle that has been replaced since. */
    private static final int MOST_KEPT = 20;

    private static final String VARIABLE = ".quadrille";

    /** A study is kept as its file's name, so that each run sees the file as it is then. */
    record Loaded(Path file, List<String> changes) {
        /** A later change to a key takes the place of an earlier one, and of those within it. */
        Loaded with(String change) {
            return new Loaded(
                    file,
                    Stream.concat(without(keyOf(change)).changes().stream(), Stream.of(change))
                            .toList());
        }

        Loaded without(String key) {
            return new Loaded(
                    file,
                    changes.stream()
                            .filter(change -> !(keyOf(change) + ".").startsWith(key + "."))
                            .toList());
        }

        static String keyOf(String change) {
            return change.split("=", 2)[0].strip();
        }
    }

    private final List<Job> jobs = new ArrayList<>();
    private final Map<Integer, WeakReference<Job>> older = new HashMap<>();
    private int count;
    private volatile @Nullable Loaded loaded;

    static Workspace of(CommandSession session) {
        synchronized (session) {
            if (session.get(VARIABLE) instanceof Workspace workspace) {
                return workspace;
            }
            Workspace workspace = new Workspace();
            session.put(VARIABLE, workspace);
            return workspace;
        }
    }

    Optional<Loaded> loaded() {
        return Optional.ofNullable(loaded);
    }

    Loaded requireLoaded() {
        return loaded().orElseThrow(() -> new InputException("no study is loaded; begin with `load FILE`"));
    }

    /** Changes nothing if the study cannot be read. */
    void load(Loaded study, StudyRunner runner) {
        runner.read(study.file(), study.changes());
        loaded = study;
    }

    /** Fills in the loaded study and its changes, unless the words name a file. */
    Settings complete(Settings words) {
        if (words.has(STUDY)) {
            return words;
        }
        Loaded study = requireLoaded();
        Map<String, Object> values = new LinkedHashMap<>(words.values());
        values.put(STUDY.key(), study.file().toString());
        values.put(
                Command.SET.key(),
                Stream.concat(study.changes().stream(), words.get(Command.SET).stream())
                        .toList());
        return new Settings(Value.of(values, words.origin()));
    }

    synchronized Job add(IntFunction<Job> numbered) {
        Job job = numbered.apply(++count);
        jobs.add(job);
        List<Job> dropped = jobs.stream()
                .filter(one -> one.number() <= count - MOST_KEPT && one.done() && one.reported())
                .toList();
        jobs.removeAll(dropped);
        dropped.forEach(one -> older.put(one.number(), new WeakReference<>(one)));
        return job;
    }

    synchronized List<Job> jobs() {
        return List.copyOf(jobs);
    }

    List<Job> running() {
        return jobs().stream().filter(job -> !job.done()).toList();
    }

    static Setting<Optional<Integer>> number(String key, String fallback) {
        return Setting.integer(
                        key,
                        "A number from `runs`, or a variable that holds a run. Default: " + fallback + ".",
                        1,
                        Integer.MAX_VALUE)
                .optional();
    }

    /** The run of that number, or else the last. */
    synchronized Job job(Optional<Integer> number) {
        if (count == 0) {
            throw new InputException("nothing has run yet; begin with `run`");
        }
        int wanted = number.orElse(count);
        if (wanted > count) {
            throw new InputException("there is no run " + wanted + "; the last is " + count);
        }
        return jobs.stream()
                .filter(job -> job.number() == wanted)
                .findFirst()
                .or(() -> Optional.ofNullable(older.get(wanted)).map(WeakReference::get))
                .orElseThrow(() -> new InputException("run " + wanted + " is gone: a session keeps its last "
                        + MOST_KEPT + " runs, and those that a variable holds"));
    }
}
