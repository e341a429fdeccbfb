package dev.quadrille.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.command.Syntax;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.StudyRunner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Function;
import org.jspecify.annotations.Nullable;

/** Completion for a console. It takes a command's words, the last unfinished, and gives null where a file belongs. */
record Candidates(StudyRunner runner, Supplier<Map<String, Syntax>> verbs) implements Function {
    private static final List<String> TABLES = List.of("model", "prior", "data", "predict", "estimator", "solve");

    @Override
    public @Nullable Collection<String> execute(CommandSession session, List<Object> line) {
        List<String> words = line.stream().map(String::valueOf).toList();
        if (words.size() < 2) {
            return commandNames(session);
        }
        Syntax syntax = verbs.get().get(words.getFirst().replace("quadrille:", ""));
        String word = words.getLast();
        if (syntax == null) {
            return null;
        }
        if (word.startsWith("-")) {
            return syntax.optionNames();
        }
        Optional<Setting<?>> expected = syntax.options().stream()
                .filter(option -> words.get(words.size() - 2).equals("--" + option.key())
                        && !option.type().equals("true or false"))
                .findFirst()
                .or(() -> syntax.arguments().stream().findFirst());
        try {
            return expected.isEmpty() ? syntax.optionNames() : valuesOf(expected.get(), session, words);
        } catch (InputException _) {
            return List.of(); // the command itself will say what is wrong with the study
        }
    }

    private @Nullable Collection<String> valuesOf(Setting<?> expected, CommandSession session, List<String> words) {
        Workspace workspace = Workspace.of(session);
        if (expected.type().endsWith("KEY=VALUE")) {
            Path named = session.currentDir().resolve(words.get(1));
            Optional<Workspace.Loaded> study = Files.isRegularFile(named)
                    ? Optional.of(new Workspace.Loaded(named, List.of()))
                    : workspace.loaded();
            return changes(study, words.getLast());
        }
        if (expected.type().matches(".*(FILE|DIR|file name)")) {
            return null;
        }
        return switch (words.get(0).replace("quadrille:", "")) {
            case "describe" ->
                Stream.concat(runner.list().stream().map(Description::type), TABLES.stream())
                        .toList();
            case "help" -> commandNames(session);
            case "unset" ->
                workspace.requireLoaded().changes().stream()
                        .map(Workspace.Loaded::keyOf)
                        .toList();
            case "show", "save", "compare", "wait", "cancel" ->
                workspace.jobs().stream()
                        .map(job -> Integer.toString(job.number()))
                        .toList();
            default -> List.of();
        };
    }

    static Set<String> commandNames(CommandSession session) {
        Set<String> names = new TreeSet<>();
        if (session.get(".commands") instanceof Collection<?> scoped) {
            scoped.forEach(name -> names.add(name.toString().replaceFirst(".*:", "")));
        }
        names.removeIf(name -> name.startsWith("_"));
        return names;
    }

    /** The keys one step on from the word, or the values that its key can have. */
    private Collection<String> changes(Optional<Workspace.Loaded> study, String word) {
        Map<String, Setting<?>> keys = keys(study.map(loaded ->
                        runner.read(loaded.file(), loaded.changes()).tables().values())
                .orElse(Map.of()));
        if (!word.contains("=")) {
            return keys.keySet().stream()
                    .filter(key -> key.startsWith(word))
                    .map(key -> key.indexOf('.', word.length()) < 0
                            ? key + "="
                            : key.substring(0, key.indexOf('.', word.length()) + 1))
                    .distinct()
                    .sorted()
                    .toList();
        }
        String key = Workspace.Loaded.keyOf(word);
        String kind =
                key.endsWith(".type") ? key.substring(0, key.indexOf('.')) : key.substring(key.lastIndexOf('.') + 1);
        String type = keys.containsKey(key) ? keys.get(key).type().replace("true or false", "true | false") : "";
        return Stream.concat(
                        runner.list().stream()
                                .filter(one -> one.kind().equals(kind))
                                .map(Description::type),
                        type.contains(" | ") ? Stream.of(type.split(" \\| ", -1)) : Stream.empty())
                .map(value -> key + "=" + value)
                .toList();
    }

    /** Those of each table, and of the type that it names. */
    private Map<String, Setting<?>> keys(Map<String, Value> tables) {
        Map<String, Setting<?>> keys = new TreeMap<>();
        List<Description> types = runner.list();
        for (String table : TABLES) {
            Object type = tables.containsKey(table)
                    ? Optional.ofNullable(tables.get(table).table().get("type"))
                            .map(Value::content)
                            .orElse("")
                    : "";
            Stream.concat(
                            runner.describe(table).stream()
                                    .filter(one -> one.kind().equals("table")),
                            types.stream()
                                    .filter(one -> one.kind().equals(table)
                                            && one.type().equals(type)))
                    .forEach(description -> add(keys, table, description.settings()));
        }
        return keys;
    }

    private static void add(Map<String, Setting<?>> keys, String table, List<Setting<?>> settings) {
        for (Setting<?> setting : settings) {
            if (setting.children().isEmpty() || setting.type().startsWith("list")) {
                keys.put(table + "." + setting.key(), setting);
            } else {
                add(keys, table + "." + setting.key(), setting.children());
            }
        }
    }
}
