package dev.quadrille.api.text;

import java.io.PrintWriter;
import java.util.List;

/** Text in aligned columns, short enough to read at a glance. */
record Terminal(PrintWriter out) implements Sheet {
    @Override
    public void gap() {
        out.println();
    }

    @Override
    public void line(String text) {
        out.println(text);
    }

    @Override
    public void paragraph(String text) {
        String words = text.stripLeading();
        Columns.wrap(out, " ".repeat(text.length() - words.length()), words);
    }

    @Override
    public void table(List<List<String>> rows) {
        Columns.print(out, rows);
    }

    @Override
    public int mostRows() {
        return 12;
    }

    @Override
    public boolean drawsFields() {
        return false;
    }
}
