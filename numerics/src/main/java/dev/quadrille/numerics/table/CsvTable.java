package dev.quadrille.numerics.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table with a header, stored by columns at 8 bytes a number. Immutable.
 *
 * <p>Cells may be separated by commas, semicolons, tabs or spaces, and numbers may have decimal commas. Titles above
 * the header, comment lines, empty rows and a nameless first column of row labels are skipped.
 */
public final class CsvTable {
    public static final int MOST_ROWS = 20_000_000;

    /** A row that begins with one of these is damaged data, not a comment. */
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("N/A|NV\\b|DIV/0!|[A-Z]+[!?]([,;\t]|$)|#{2,}[,;\t]\\d");

    private static final Pattern GUARDED = Pattern.compile("'\\s*[-=+@]");

    private final Path file;
    private final Header header;
    private final List<Column> columns = new ArrayList<>();
    private int[] lines = new int[16];
    private int size;

    private CsvTable(Path file, Header header) {
        this.file = file;
        this.header = header;
    }

    /**
     * Reads a file.
     *
     * @param expected names that mark the header line; a column that differs from one only in case takes that name
     * @throws InputException naming the line of anything that is malformed or ambiguous
     */
    public static CsvTable read(Path file, Collection<String> expected) {
        try {
            CsvTable table = new CsvTable(file, Header.find(file, expected));
            table.readRows();
            return table;
        } catch (IOException | UncheckedIOException e) {
            throw origin(file, 0).error("cannot be read: " + e.getMessage());
        }
    }

    private void readRows() throws IOException {
        List<String> names = header.names();
        for (String name : names) {
            if (!name.isEmpty() && names.indexOf(name) != names.lastIndexOf(name)) {
                throw headerOrigin().error("two columns are named " + name + "; rename or remove one");
            }
            columns.add(new Column());
        }
        Numerals numerals = new Numerals(file, header.separator());
        int line = header.line();
        try (CsvReader<CsvRecord> reader = header.separator().open(file)) {
            for (CsvRecord record : reader) {
                if (record.getStartingLineNumber() > header.line()) {
                    line = (int) record.getStartingLineNumber();
                    add(record, line, numerals);
                }
            }
        } catch (CsvParseException e) {
            throw origin(file, line + 1)
                    .error("a quotation mark on or below this line is out of place; quote whole cells only");
        }
        numerals.requireUnambiguous();
    }

    private void add(CsvRecord record, int line, Numerals numerals) {
        if (record.isComment()) {
            if (SPREADSHEET_ERROR.matcher(record.getField(0)).lookingAt()) {
                throw origin(file, line)
                        .error("the row begins with a spreadsheet's error mark; mend or remove the row");
            }
            return;
        }
        for (String field : record.getFields()) {
            // Otherwise a quotation mark that is never closed would swallow the rows below it.
            if (field.indexOf('\n') >= 0 || field.indexOf('\r') >= 0) {
                throw origin(file, line)
                        .error("a quotation mark is not closed on this line; keep each row on one line");
            }
        }
        List<String> cells = header.separator().cells(record);
        int filled = cells.size();
        while (filled > 0 && cells.get(filled - 1).isEmpty()) {
            filled--;
        }
        if (filled == 0 || cells.get(0).startsWith("# ")) {
            return;
        }
        if (filled > columns.size() || cells.size() < columns.size()) {
            throw origin(file, line)
                    .error("the row has " + cells.size() + " cells, but the header on line " + header.line() + " has "
                            + columns.size() + "; give each column one cell, with the header's separator"
                            + " (decimal commas need semicolons between cells)");
        }
        if (size == MOST_ROWS) {
            throw origin(file, line).error("the table has more than " + MOST_ROWS + " rows; thin or average them");
        }
        for (int c = 0; c < columns.size(); c++) {
            String cell = cells.get(c);
            if (!header.names().get(c).isEmpty()) {
                columns.get(c).set(size, numerals.parse(cell, line), unguarded(cell));
            } else if (c > 0 && !cell.isEmpty()) {
                throw headerOrigin().error("column " + (c + 1) + " has no name; name or remove it");
            }
        }
        if (size == lines.length) {
            lines = Arrays.copyOf(lines, 2 * size);
        }
        lines[size++] = line;
    }

    /** An apostrophe keeps a spreadsheet from running text such as -y1, and is no part of the text. */
    private static String unguarded(String cell) {
        return cell.startsWith("'") && GUARDED.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }

    public List<String> names() {
        return header.names().stream().filter(name -> !name.isEmpty()).toList();
    }

    public Origin headerOrigin() {
        return origin(file, header.line());
    }

    public int size() {
        return size;
    }

    /** A new table of a row's cells by column name. Each is a number or text; empty cells are left out. */
    public Settings row(int row) {
        Origin origin = origin(file, lines[Objects.checkIndex(row, size)]);
        Map<String, Value> cells = new LinkedHashMap<>();
        for (int c = 0; c < columns.size(); c++) {
            String name = header.names().get(c);
            Object cell = name.isEmpty() ? null : columns.get(c).get(row);
            if (cell != null) {
                cells.put(name, new Value(cell, origin.child(name)));
            }
        }
        return new Settings(new Value(Collections.unmodifiableMap(cells), origin));
    }

    static Origin origin(Path file, int line) {
        return new Origin(file.toString(), line, "", file.resolveSibling(""));
    }

    /** Numbers, with NaN where a cell is text or empty. Equal texts are stored once. */
    private static final class Column {
        private double[] numbers = new double[16];
        private @Nullable String[] texts = new String[0];
        private final Map<String, String> distinct = new HashMap<>();

        void set(int row, double number, String text) {
            if (row == numbers.length) {
                numbers = Arrays.copyOf(numbers, row + row / 2);
            }
            numbers[row] = number;
            if (Double.isNaN(number) && !text.isEmpty()) {
                if (row >= texts.length) {
                    texts = Arrays.copyOf(texts, numbers.length);
                }
                texts[row] = distinct.computeIfAbsent(text, first -> first);
            }
        }

        @Nullable
        Object get(int row) {
            if (!Double.isNaN(numbers[row])) {
                return numbers[row];
            }
            return row < texts.length ? texts[row] : null;
        }
    }
}
