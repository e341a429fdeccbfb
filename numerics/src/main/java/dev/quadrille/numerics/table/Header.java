package dev.quadrille.numerics.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * A line read as the names of the columns.
 *
 * @param recognised how many of the names were expected
 */
record Header(Separator separator, int line, boolean commented, List<String> names, long recognised) {
    static final int MOST_LINES_ABOVE = 1000;
    private static final int MOST_COLUMNS = 10_000;

    /** The line above the numbers, and the separator, that give the most expected names; failing that, the first line. */
    static Header find(Path file, Collection<String> expected) throws IOException {
        Header best = null;
        for (Separator separator : Separator.values()) {
            for (Header candidate : candidates(file, separator, expected)) {
                if (best == null || Arrays.compare(candidate.merits(), best.merits()) > 0) {
                    best = candidate;
                }
            }
        }
        if (best == null || best.names.stream().anyMatch(Numerals::isNumber)) {
            throw CsvTable.origin(file, best == null ? 0 : best.line)
                    .error("the table has no header; begin it with a line of column names, from "
                            + String.join(", ", expected));
        }
        return best;
    }

    private long[] merits() {
        // Spaces also occur within names, so they never win by giving more columns.
        int width = separator == Separator.SPACES ? Math.min(2, names.size()) : names.size();
        return new long[] {commented ? Math.min(recognised, 1) : recognised > 0 ? 2 : 0, recognised, -line, width};
    }

    private static List<Header> candidates(Path file, Separator separator, Collection<String> expected)
            throws IOException {
        List<Header> candidates = new ArrayList<>();
        try (CsvReader<CsvRecord> reader = separator.open(file)) {
            for (CsvRecord record : reader) {
                List<String> cells = separator.cells(record);
                int line = (int) record.getStartingLineNumber();
                if (line > MOST_LINES_ABOVE
                        || cells.size() > MOST_COLUMNS
                        || (!record.isComment() && !cells.isEmpty() && Numerals.isNumber(cells.get(0)))) {
                    break;
                }
                List<String> names = names(cells, expected);
                long recognised = names.stream().filter(expected::contains).count();
                if (record.isComment() ? recognised > 0 : !names.isEmpty()) {
                    candidates.add(new Header(separator, line, record.isComment(), names, recognised));
                }
            }
        } catch (CsvParseException e) {
            // Quotes that make no sense with this separator end its candidates.
            return candidates;
        }
        return candidates;
    }

    private static List<String> names(List<String> cells, Collection<String> expected) {
        List<String> names = new ArrayList<>();
        for (String cell : cells) {
            names.add(expected.stream()
                    .filter(name -> name.equalsIgnoreCase(cell) && !cells.contains(name) && !expected.contains(cell))
                    .findFirst()
                    .orElse(cell.equals("Unnamed: 0") ? "" : cell)); // how pandas names a column of row labels
        }
        while (!names.isEmpty() && names.get(names.size() - 1).isEmpty()) {
            names.remove(names.size() - 1);
        }
        return names;
    }
}
