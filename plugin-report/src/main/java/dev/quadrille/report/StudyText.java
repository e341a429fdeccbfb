package dev.quadrille.report;

import dev.quadrille.api.Value;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.text.Digits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A study as TOML, of bounded length and without secrets. */
final class StudyText {
    private static final int MOST_ENTRIES = 60;
    private static final int MOST_CHARACTERS = 40_000;
    private static final int MOST_IN_A_STRING = 4000;
    private static final Pattern BARE_KEY = Pattern.compile("[\\w-]+");

    private final StringBuilder text = new StringBuilder();

    private StudyText() {}

    static String of(Study study) {
        StudyText toml = new StudyText();
        toml.table("", study.tables().values());
        return Html.clipped(toml.text.toString().strip(), MOST_CHARACTERS);
    }

    private boolean isFull() {
        return text.length() > MOST_CHARACTERS;
    }

    private void table(String path, Map<String, Value> entries) {
        Map<String, Value> inner = new LinkedHashMap<>();
        boolean headed = path.isEmpty();
        for (Map.Entry<String, Value> entry : entries.entrySet()) {
            if (isFull()) {
                return;
            }
            if (entry.getValue().content() instanceof Map<?, ?> table
                    && !table.isEmpty()
                    && !Secrets.isSecret(entry.getKey())) {
                inner.put((path.isEmpty() ? "" : path + ".") + key(entry.getKey()), entry.getValue());
                continue;
            }
            if (!headed) {
                text.append("\n[").append(path).append("]\n");
                headed = true;
            }
            assign(entry);
            text.append('\n');
        }
        for (Map.Entry<String, Value> entry : inner.entrySet()) {
            table(entry.getKey(), entry.getValue().table());
        }
    }

    private void assign(Map.Entry<String, Value> entry) {
        text.append(key(entry.getKey())).append(" = ");
        if (Secrets.isSecret(entry.getKey())) {
            text.append(quoted(Secrets.HIDDEN));
        } else {
            value(entry.getValue());
        }
    }

    private void value(Value value) {
        if (isFull()) {
            return;
        }
        switch (value.content()) {
            case Map<?, ?> _ -> {
                String before = "{ ";
                for (Map.Entry<String, Value> entry : value.table().entrySet()) {
                    text.append(before);
                    assign(entry);
                    before = ", ";
                }
                text.append(value.table().isEmpty() ? "{}" : " }");
            }
            case List<?> _ -> list(value.list());
            case String string -> text.append(quoted(Secrets.hide(Html.clipped(string, MOST_IN_A_STRING))));
            default ->
                text.append(value.content().toString().replace("NaN", "nan").replace("Infinity", "inf"));
        }
    }

    private void list(List<Value> entries) {
        boolean tall = entries.size() > MOST_ENTRIES
                || (entries.size() > 1 && entries.getFirst().content() instanceof Map);
        text.append('[');
        for (int i = 0; i < Math.min(entries.size(), MOST_ENTRIES); i++) {
            text.append(i == 0 ? "" : ",").append(tall ? "\n  " : i == 0 ? "" : " ");
            if (i > 0
                    && entries.get(i - 1).content() instanceof String option
                    && option.startsWith("-")
                    && Secrets.isSecret(option)) {
                text.append(quoted(Secrets.HIDDEN));
            } else {
                value(entries.get(i));
            }
        }
        if (entries.size() > MOST_ENTRIES) {
            text.append(",\n  # and ")
                    .append(Digits.count(entries.size() - MOST_ENTRIES))
                    .append(" more");
        }
        text.append(tall ? "\n]" : "]");
    }

    private static String key(String key) {
        return BARE_KEY.matcher(key).matches() ? key : quoted(key);
    }

    private static String quoted(String string) {
        return '"'
                + string.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
