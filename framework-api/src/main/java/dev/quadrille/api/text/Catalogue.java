package dev.quadrille.api.text;

import dev.quadrille.api.Setting;
import dev.quadrille.api.study.Description;
import java.io.PrintWriter;
import java.util.List;

/** What {@code list} and {@code describe} print, all of it from the plugins' declarations. */
public final class Catalogue {
    private final PrintWriter out;

    public Catalogue(PrintWriter out) {
        this.out = out;
    }

    public void list(List<Description> descriptions) {
        int width =
                descriptions.stream().mapToInt(one -> one.type().length()).max().orElse(0);
        String kind = "";
        for (Description description : descriptions) {
            if (!description.kind().equals(kind)) {
                out.println((kind.isEmpty() ? "" : "\n") + description.kind() + "s");
                kind = description.kind();
            }
            Columns.wrap(out, "  " + Columns.padded(description.type(), width + 2), description.summary());
        }
        out.println("\n`quadrille describe TYPE` shows a type's settings.");
    }

    public void describe(Description description) {
        Columns.wrap(out, "", description.type() + " (" + description.kind() + "): " + description.summary());
        String table = description.kind().equals("table") ? description.type() : description.kind();
        table(table, description.settings());
        if (!description.probeColumns().isEmpty()) {
            out.println(description.kind().equals("model") ? "\nProbe columns" : "\nColumns, besides the model's");
            settings(description.probeColumns());
        }
        if (description.acceptsOtherColumns()) {
            out.println("  Probes may have further columns, of any name.");
        }
    }

    private void table(String path, List<Setting<?>> settings) {
        if (settings.isEmpty()) {
            return;
        }
        out.println("\n[" + path + "]");
        settings(settings);
        settings.forEach(setting -> table(path + "." + setting.key(), setting.children()));
    }

    private void settings(List<Setting<?>> settings) {
        int width = 2
                + settings.stream()
                        .mapToInt(setting -> setting.key().length())
                        .max()
                        .orElse(0);
        for (Setting<?> setting : settings) {
            String presence = setting.required()
                    ? "required"
                    : setting.defaultText()
                            .filter(_ -> setting.children().isEmpty())
                            .map(text -> "default " + text)
                            .orElse("optional");
            Columns.wrap(out, "  " + Columns.padded(setting.key(), width), setting.help());
            Columns.wrap(out, " ".repeat(2 + width), "(" + setting.type() + "; " + presence + ")");
        }
    }
}
