package dev.quadrille.report;

import dev.quadrille.api.text.Sheet;
import java.util.List;

/** A run's summary as HTML, in two parts: the verdict with any warnings, and the numbers. */
final class HtmlSheet implements Sheet {
    private static final int MOST_CHARACTERS = 2000;
    private static final int MOST_IN_A_CELL = 200;

    /** Facts may be as many as a plugin likes. */
    private static final int MOST_IN_ALL = 300_000;

    private final StringBuilder verdict = new StringBuilder();
    private final StringBuilder numbers = new StringBuilder();
    private boolean inVerdict = true;
    private boolean warns;

    @Override
    public void gap() {
        inVerdict = false;
    }

    @Override
    public void line(String text) {
        add(verdict.isEmpty() ? "h2" : text.startsWith(" ") ? "pre" : "p", text.strip());
    }

    @Override
    public void paragraph(String text) {
        add("p", text);
    }

    private void add(String tag, String text) {
        boolean warning = text.startsWith("WARNING");
        warns |= warning;
        StringBuilder part = inVerdict || warning ? verdict : numbers;
        if (part.length() < MOST_IN_ALL) {
            // A program that fails may have printed its arguments.
            part.append(Html.element(tag, Secrets.hide(Html.clipped(text, MOST_CHARACTERS))));
        }
    }

    @Override
    public void table(List<List<String>> rows) {
        numbers.append("<table>\n");
        for (int r = 0; r < rows.size(); r++) {
            numbers.append("<tr>");
            for (String cell : rows.get(r)) {
                numbers.append(Html.element(r == 0 ? "th" : "td", Html.clipped(cell, MOST_IN_A_CELL)));
            }
            numbers.append("</tr>");
        }
        numbers.append("</table>\n");
    }

    @Override
    public int mostRows() {
        return 36;
    }

    @Override
    public boolean drawsFields() {
        return true;
    }

    String verdict() {
        return verdict.toString();
    }

    String numbers() {
        return numbers.toString();
    }

    boolean warns() {
        return warns;
    }
}
