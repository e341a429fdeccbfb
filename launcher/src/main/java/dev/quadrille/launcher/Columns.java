package dev.quadrille.launcher;

import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;

/** Text in aligned columns. */
final class Columns {
    static final int PAGE_WIDTH = 100;

    private Columns() {}

    /** The first column is aligned left, and the others, which hold numbers, right. */
    static void print(PrintWriter out, List<List<String>> rows) {
        int[] widths = new int[rows.get(0).size()];
        for (List<String> row : rows) {
            Arrays.setAll(widths, c -> Math.max(widths[c], row.get(c).length()));
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(padded(row.get(0), widths[0]));
            for (int c = 1; c < widths.length; c++) {
                line.append(" ".repeat(3 + widths[c] - row.get(c).length())).append(row.get(c));
            }
            out.println(line);
        }
    }

    static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }

    /** Prints a lead, and a text that wraps to stay clear of it. */
    static void wrap(PrintWriter out, String lead, String text) {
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
