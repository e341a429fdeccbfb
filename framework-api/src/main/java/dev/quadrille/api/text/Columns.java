package dev.quadrille.api.text;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Text in aligned columns. */
public final class Columns {
    private static final int PAGE_WIDTH = 100;

    private Columns() {}

    /** The first column is aligned left, and the others, which hold numbers, right. */
    public static void print(PrintWriter out, List<List<String>> rows) {
        int[] widths = new int[rows.getFirst().size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, c -> Math.max(widths[c], row.get(c).length()));
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(padded(row.getFirst(), widths[0]));
            for (int c = 1; c < widths.length; c++) {
                line.append(" ".repeat(3 + widths[c] - row.get(c).length())).append(row.get(c));
            }
            out.println(line);
        }
    }

    /** Indented terms, each with its meaning beside it. */
    public static void glossary(PrintWriter out, Map<String, String> meanings) {
        int width = meanings.keySet().stream().mapToInt(String::length).max().orElse(0);
        meanings.forEach((term, meaning) -> wrap(out, "  " + padded(term, width + 2), meaning));
    }

    static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    /** Prints a lead, and a text that wraps to stay clear of it. */
    public static void wrap(PrintWriter out, String lead, String text) {
        StringBuilder line = new StringBuilder(lead);
        for (String word : text.split(" ", -1)) {
            if (line.length() > lead.length() && line.length() + word.length() > PAGE_WIDTH) {
                out.println(line.toString().stripTrailing());
                line = new StringBuilder(" ".repeat(lead.length()));
            }
            line.append(word).append(' ');
        }
        out.println(line.toString().stripTrailing());
    }
}
