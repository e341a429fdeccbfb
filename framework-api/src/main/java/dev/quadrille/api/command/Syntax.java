package dev.quadrille.api.command;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.text.Columns;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Reads a command's words by its declarations, and prints its help from them.
 *
 * @param name as it is typed, such as "quadrille run"
 */
public record Syntax(String name, String summary, List<Setting<?>> arguments, List<Setting<?>> options) {
    private static final String LIST = "list of ";

    public static boolean asksForHelp(List<String> words) {
        return words.contains("--help") || words.contains("-h");
    }

    /**
     * Checks every word.
     *
     * @param folder what relative file names start from
     * @throws InputException for a word that is bad, unknown or missing
     */
    public Settings read(List<String> words, Path folder) {
        Map<String, Object> values = new LinkedHashMap<>();
        Iterator<Setting<?>> expected = arguments.iterator();
        boolean optionsEnded = false;
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (optionsEnded || !word.matches("(?s)-[^\\d.].*")) {
                if (!expected.hasNext()) {
                    throw misuse("\"" + word + "\" is one argument too many; put a name with spaces in quotes");
                }
                Setting<?> argument = expected.next();
                values.put(argument.key(), value(argument, word, new Origin("", 0, placeholder(argument), folder)));
            } else if (word.equals("--")) {
                optionsEnded = true;
            } else {
                readOption(word, rest, folder, values);
            }
        }
        Settings settings = new Settings(Value.of(values, new Origin("", 0, "", folder)));
        arguments.forEach(argument -> check(settings, argument, placeholder(argument)));
        options.forEach(option -> check(settings, option, "--" + option.key()));
        return settings;
    }

    private void readOption(String word, Iterator<String> rest, Path folder, Map<String, Object> values) {
        String[] parts = word.split("=", 2);
        Setting<?> option = options.stream()
                .filter(one -> parts[0].equals("--" + one.key()))
                .findFirst()
                .orElseThrow(() -> misuse(parts[0] + " is not an option; " + Spelling.cure(parts[0], optionNames())));
        String text = parts.length == 2 ? parts[1] : isFlag(option) ? "true" : rest.hasNext() ? rest.next() : "--";
        if (parts.length == 1 && text.startsWith("--")) {
            throw misuse(word + " has no value; write " + synopsis(option));
        }
        Value value = value(option, text, new Origin("", 0, parts[0], folder));
        if (option.type().startsWith(LIST)) {
            List<Value> all = new ArrayList<>(values.get(option.key()) instanceof Value so ? so.list() : List.of());
            all.add(value);
            value = Value.of(all, value.origin());
        }
        values.put(option.key(), value);
    }

    /** A word has no quotes to show that it is text, so the declaration decides. */
    private static Value value(Setting<?> setting, String word, Origin origin) {
        if (isFlag(setting) && word.matches("true|false")) {
            return new Value(Boolean.valueOf(word), origin);
        }
        if (isNumber(setting) && word.matches("[-+]?\\d{1,18}")) {
            return new Value(Long.valueOf(word), origin);
        }
        boolean decimal = isNumber(setting) && word.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
        return new Value(decimal ? Double.valueOf(word) : word, origin);
    }

    private void check(Settings settings, Setting<?> setting, String shown) {
        if (setting.required() && !settings.has(setting)) {
            throw misuse(shown + " is missing: " + setting.help());
        }
        settings.get(setting);
    }

    private InputException misuse(String complaint) {
        return new InputException(complaint + "\nSee `" + name + " --help`.");
    }

    /** Each with its two hyphens. */
    public List<String> optionNames() {
        return options.stream().map(option -> "--" + option.key()).toList();
    }

    public void printHelp(PrintWriter out) {
        StringBuilder usage = new StringBuilder("Usage: " + name);
        Map<String, String> lines = new LinkedHashMap<>();
        for (Setting<?> argument : arguments) {
            usage.append(argument.required() ? " " + placeholder(argument) : " [" + placeholder(argument) + "]");
            lines.put(placeholder(argument), argument.help());
        }
        for (Setting<?> option : options) {
            String note = option.type().startsWith(LIST)
                    ? " Repeatable."
                    : option.defaultText()
                            .filter(_ -> !isFlag(option))
                            .map(text -> " Default: " + text + ".")
                            .orElse("");
            lines.put(synopsis(option), option.help() + note);
        }
        out.println(usage.append(options.isEmpty() ? "" : " [OPTIONS]"));
        Columns.wrap(out, "", summary);
        if (!lines.isEmpty()) {
            out.println();
            Columns.glossary(out, lines);
        }
    }

    private static String synopsis(Setting<?> option) {
        String label = isNumber(option) ? "N" : option.type().replace(LIST, "");
        return "--" + option.key() + (isFlag(option) ? "" : " " + (label.equals("text") ? "TEXT" : label));
    }

    private static String placeholder(Setting<?> argument) {
        return argument.key().toUpperCase(Locale.ROOT);
    }

    private static boolean isFlag(Setting<?> setting) {
        return setting.type().equals("true or false");
    }

    private static boolean isNumber(Setting<?> setting) {
        return setting.type().contains("number");
    }
}
