package dev.quadrille.numerics.table;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers of one file, which must all have the same decimal mark. */
final class Numerals {
    private static final Pattern NUMBER =
            Pattern.compile("[-+\u2212]?+(?:\\d++[.,]?+\\d*+|[.,]\\d++)(?:[eED][-+\u2212]?+\\d++)?+");
    private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final Matcher number = NUMBER.matcher("");
    private final Path file;
    /** The mark that needs no proof: spreadsheets put semicolons between cells where numbers have commas. */
    private final char usualMark;

    private char mark;
    private String firstMarked = "";
    private int firstMarkedLine;
    private boolean markIsDecimal;

    Numerals(Path file, Separator separator) {
        this.file = file;
        this.usualMark = separator == Separator.SEMICOLON ? ',' : '.';
    }

    static boolean isNumber(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    /** A cell's number, or NaN if it is none. */
    double parse(String cell, int line) {
        if (!number.reset(cell).matches()) {
            return Double.NaN;
        }
        if (cell.indexOf(',') >= 0) {
            note(',', cell, line);
        } else if (cell.indexOf('.') >= 0) {
            note('.', cell, line);
        }
        return Double.parseDouble(cell.replace(',', '.').replace('\u2212', '-').replace('D', 'e'));
    }

    private void note(char found, String cell, int line) {
        if (firstMarked.isEmpty()) {
            mark = found;
            firstMarked = cell;
            firstMarkedLine = line;
        } else if (found != mark) {
            throw CsvTable.origin(file, line)
                    .error(cell + " has another decimal mark than " + firstMarked + " on line " + firstMarkedLine
                            + "; use one mark throughout, and no thousands separators");
        }
        markIsDecimal = markIsDecimal
                || found == usualMark
                || !MAYBE_THOUSANDS.matcher(cell).matches();
    }

    /** Refuses a file in which every marked number could as well have a thousands separator. */
    void requireUnambiguous() {
        if (!firstMarked.isEmpty() && !markIsDecimal) {
            throw CsvTable.origin(file, firstMarkedLine)
                    .error(firstMarked + " is ambiguous; write " + firstMarked.replace(mark, usualMark) + " or "
                            + firstMarked.replace(String.valueOf(mark), "") + ", and the other numbers likewise");
        }
    }
}
