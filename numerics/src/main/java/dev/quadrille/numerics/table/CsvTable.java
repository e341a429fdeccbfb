package dev.quadrille.numerics.table;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table with a header, stored by columns at 8 bytes a number. Immutable.
 *
 * <p>Cells may be separated by commas, semicolons, tabs or spaces, and numbers may have decimal commas. Titles above
 * the header, comment lines, empty rows and nameless first columns of row labels are skipped.
 */
public final class CsvTable {
    public static final int MOST_ROWS = 20_000_000;

    private static final Pattern GUARDED = Pattern.compile("'\\s*[-=+@]");

    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum:?|average:?|mean:?");

    /** What bytes that are not UTF-8 are read as. */
    private static final char GARBLED = '\ufffd';

    private final Path file;
    private final Path folder;
    private final String source;
    private final Header header;
    private final Numerals numerals;

    /** One for each of the header's names; null for those that are not read. */
    private final List<@Nullable Column> slots = new ArrayList<>();

    private final List<Column> columns = new ArrayList<>();
    private int labels;
    private int needed;
    private int[] lines = new int[16];
    private int size;
    private List<String> lastCells = List.of();

    /** @param skipped tells the names of the columns that may hold anything, and are not read */
    CsvTable(Path file, Collection<String> expected, Predicate<String> skipped) {
        this(file, expected, skipped, false);
    }

    private CsvTable(Path file, Collection<String> expected, Predicate<String> skipped, boolean ragged) {
        this.file = file;
        folder = origin(file, 0).folder();
        source = file.toString();
        header = Header.find(file, expected);
        numerals = new Numerals(file, header.separator());
        Set<String> seen = new HashSet<>();
        for (String name : header.names()) {
            labels += name.isEmpty() && labels == slots.size() ? 1 : 0;
            Column column = name.isEmpty() || skipped.test(name) ? null : new Column(name);
            slots.add(column);
            if (column != null) {
                if (!seen.add(name)) {
                    throw headerOrigin().error("two columns are named " + name + "; rename or remove one");
                }
                columns.add(column);
                needed = slots.size();
            }
        }
        Lines.readAll(file, header.separator(), line -> {
            if (line.number() > header.line() && line.isRow()) {
                add(ragged ? padded(line.cells()) : line.cells(), line.filled().size(), line.number());
            } else if (line.number() > header.line() && mayBeRow(line)) {
                throw origin(file, line.number())
                        .error("this is either a comment, or a row whose note begins like one;"
                                + " remove the line, or begin the note with a word");
            }
        });
        numerals.requireUnambiguous();
        if (size > 2 && lastCells.stream().anyMatch(TOTAL.asMatchPredicate()) && lastRowSumsUp()) {
            throw origin(file, lines[size - 1])
                    .error(
                            "this row is the total or the mean of those above; remove it, or move it up if it is a reading");
        }
    }

    private boolean lastRowSumsUp() {
        boolean any = false;
        for (Column column : columns) {
            double last = column.number(size - 1);
            if (column.get(size - 1) instanceof String text
                    && !TOTAL.matcher(text).matches()) {
                return false;
            }
            if (!Double.isNaN(last)) {
                var above = IntStream.range(0, size - 1)
                        .mapToDouble(column::number)
                        .filter(Double::isFinite)
                        .summaryStatistics();
                // A spreadsheet saves the digits that it shows.
                any |= Math.min(Math.abs(last - above.getSum()), Math.abs(last - above.getAverage()))
                        <= 0.01 * Math.abs(last);
            }
        }
        return any;
    }

    /**
     * Reads every column of a file. Text such as {@code NaN} or {@code inf} stays text.
     *
     * @param expected names that mark the header line; a column that differs from one only in case or spaces takes that
     *     name, and other columns keep theirs
     * @throws InputException naming the line of anything that is malformed or ambiguous
     */
    public static CsvTable read(Path file, Collection<String> expected) {
        CsvTable table = new CsvTable(file, expected, _ -> false);
        table.columns.forEach(table::requireText);
        return table;
    }

    /**
     * Reads a table of a format in which a row may leave out its last tabs, as PEtab's do.
     *
     * @param skipped tells the names of the columns that may hold anything, and are not read
     */
    public static CsvTable readRagged(Path file, Collection<String> expected, Predicate<String> skipped) {
        CsvTable table = new CsvTable(file, expected, skipped, true);
        table.columns.forEach(table::requireText);
        return table;
    }

    private List<String> padded(List<String> cells) {
        List<String> padded = new ArrayList<>(cells);
        while (header.separator() == Separator.TAB && padded.size() < slots.size()) {
            padded.add("");
        }
        return padded;
    }

    private boolean mayBeRow(Line comment) {
        return labels == 0
                && slots.getFirst() == null
                && comment.cells().size() == slots.size()
                && comment.numbers() > 0;
    }

    private void add(List<String> cells, int filled, int line) {
        for (String cell : cells) {
            if ((cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) && hasSwallowedRow(cell)) {
                throw origin(file, line)
                        .error("a quotation mark is not closed on this line; keep each row on one line");
            }
        }
        // Between spaces, a remark at the end of a row has any number of words.
        boolean endsInRemark = header.separator() == Separator.SPACES && needed < slots.size();
        if ((filled > slots.size() && !endsInRemark) || cells.size() < needed) {
            throw origin(file, line)
                    .error("the row has " + cells.size() + " cells, but the header on line " + header.line() + " has "
                            + slots.size() + "; give each column one cell, with the header's separator"
                            + (header.separator() == Separator.SPACES
                                    ? " (write NA for a missing number)"
                                    : " (decimal commas need semicolons between cells)"));
        }
        if (size == MOST_ROWS) {
            throw origin(file, line).error("the table has more than " + MOST_ROWS + " rows; thin or average them");
        }
        for (int c = labels; c < Math.min(slots.size(), cells.size()); c++) {
            String cell = cells.get(c);
            Column column = slots.get(c);
            if (column != null) {
                column.set(size, numerals.parse(cell, line), unguarded(cell));
            } else if (header.names().get(c).isEmpty() && !cell.isEmpty()) {
                throw headerOrigin().error("column " + (c + 1) + " has no name; name or remove it");
            }
        }
        if (size == lines.length) {
            lines = Arrays.copyOf(lines, 2 * size);
        }
        lines[size++] = line;
        lastCells = cells;
    }

    /** A note may span lines. But from a stray quotation mark to the next, there are all the separators of a row. */
    private boolean hasSwallowedRow(String cell) {
        char separator = header.separator().character();
        return cell.chars().filter(c -> c == separator).count() >= slots.size() - 1
                && Pattern.compile("[\r\n" + separator + "]")
                        .splitAsStream(cell)
                        .anyMatch(part -> Numerals.isNumber(part.strip()));
    }

    /** An apostrophe keeps a spreadsheet from running text such as -y1, and is no part of the text. */
    static String unguarded(String cell) {
        return cell.startsWith("'") && GUARDED.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }

    /** Refuses a column whose name or cells were not UTF-8. */
    void requireText(Column column) {
        if (column.name().indexOf(GARBLED) >= 0) {
            throw notText(file, header.line());
        }
        for (int row = 0; row < size && !column.texts().isEmpty(); row++) {
            if (column.get(row) instanceof String text && text.indexOf(GARBLED) >= 0) {
                throw notText(file, lines[row]);
            }
        }
    }

    static InputException notText(Path file, int line) {
        return origin(file, line)
                .error("this is not UTF-8 text; save the table as such (in a spreadsheet, as \"CSV UTF-8\")");
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }

    List<Column> columns() {
        return columns;
    }

    public Origin headerOrigin() {
        return origin(file, header.line());
    }

    public int size() {
        return size;
    }

    /** A new table of a row's cells by column name. Each is a number or text; empty cells are left out. */
    public Settings row(int row) {
        return row(row, columns);
    }

    Settings row(int row, List<Column> wanted) {
        Origin origin = new Origin(source, lines[Objects.checkIndex(row, size)], "", folder);
        Map<String, Value> cells = new LinkedHashMap<>();
        for (Column column : wanted) {
            Object cell = column.get(row);
            if (cell != null) {
                cells.put(column.name(), new Value(cell, origin.child(column.name())));
            }
        }
        return new Settings(new Value(Collections.unmodifiableMap(cells), origin));
    }

    static Origin origin(Path file, int line) {
        return new Origin(file.toString(), line, "", file.resolveSibling(""));
    }
}
