package dev.quadrille.numerics.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A line read as the names of the columns.
 *
 * @param names empty for a column that has none
 * @param recognised how many of the names were expected
 * @param onNumbers whether the next row holds numbers, as that below a title does not
 * @param fits whether the first rows below have a cell for each name
 */
record Header(
        Separator separator,
        int line,
        boolean commented,
        List<String> names,
        long recognised,
        boolean onNumbers,
        boolean fits) {
    static final int MOST_LINES_ABOVE = 1000;
    private static final int MOST_COLUMNS = 10_000;
    private static final int ROWS_TRIED = 20;

    /** So many cells are enough to find any header. */
    private static final int MOST_CELLS_TRIED = 100_000;

    private static final Pattern GAPS = Pattern.compile("[\\s_-]+");
    private static final Pattern ANY_SEPARATOR = Pattern.compile("[\\s,;]+");

    /** How pandas and readr name a column that had no name. */
    private static final Pattern UNNAMED = Pattern.compile("Unnamed: 0(\\.\\d+)?|\\.\\.\\.1");

    /** The line above the numbers, and the separator, that give the most expected names. */
    static Header find(Path file, Collection<String> expected) {
        Header best = null;
        int firstLine = 0;
        for (Separator separator : Separator.values()) {
            List<Line> lines = top(file, separator);
            for (int i = 0; i < lines.size() && !isNumeric(lines.get(i)); i++) {
                for (Header candidate :
                        candidates(separator, lines.get(i), lines.subList(i + 1, lines.size()), expected)) {
                    if (best == null || Arrays.compare(candidate.merits(), best.merits()) > 0) {
                        best = candidate;
                    }
                }
            }
            firstLine = lines.stream()
                    .filter(Line::isRow)
                    .mapToInt(Line::number)
                    .findFirst()
                    .orElse(firstLine);
        }
        if (best == null || best.names.stream().anyMatch(Numerals::isNumber)) {
            throw CsvTable.origin(file, best == null ? firstLine : best.line)
                    .error("the table has no header; begin it with a line of column names, from "
                            + String.join(", ", expected));
        }
        if (best.names.size() > MOST_COLUMNS) {
            throw CsvTable.origin(file, best.line)
                    .error("the table has more than " + MOST_COLUMNS + " columns; give each reading a row of its own");
        }
        return best;
    }

    /** Quotes that make no sense with a separator end its lines. */
    private static List<Line> top(Path file, Separator separator) {
        List<Line> lines = new ArrayList<>();
        int[] counts = new int[2];
        Lines.tryRead(file, separator, line -> {
            lines.add(line);
            counts[0] += line.cells().size();
            counts[1] += isNumeric(line) ? 1 : 0;
            return line.number() < MOST_LINES_ABOVE && counts[0] < MOST_CELLS_TRIED && counts[1] < ROWS_TRIED;
        });
        return lines;
    }

    /** A title may begin with a number too, but has more words than numbers. */
    private static boolean isNumeric(Line line) {
        return line.isRow()
                && Numerals.isNumber(line.cells().getFirst())
                && 2 * line.numbers() >= line.filled().size();
    }

    private long[] merits() {
        // Spaces also occur within names, so they never win by giving more columns.
        int width = separator == Separator.SPACES ? Math.min(2, names.size()) : names.size();
        // Where no name is known, a comment is the header only if no other line can be.
        return new long[] {
            commented ? Math.min(recognised, 1) : recognised > 0 ? 2 : 0,
            recognised,
            onNumbers && recognised == 0 ? (commented ? 1 : 2) : 0,
            fits ? 1 : 0,
            -line,
            width
        };
    }

    private static List<Header> candidates(
            Separator separator, Line line, List<Line> below, Collection<String> expected) {
        List<List<String>> readings = new ArrayList<>(List.of(line.filled()));
        if (line.comment()) {
            // NumPy writes a header as it was typed, whatever stands between the numbers.
            readings.add(
                    List.of(ANY_SEPARATOR.split(String.join(" ", line.cells()).strip(), MOST_COLUMNS)));
        }
        List<Line> rows = below.stream().filter(Line::isRow).limit(ROWS_TRIED).toList();
        boolean onNumbers = !rows.isEmpty() && rows.getFirst().numbers() > 0 && line.numbers() == 0;
        List<Header> candidates = new ArrayList<>();
        for (List<String> cells : readings) {
            List<String> names = names(cells, expected);
            if (!line.comment() && lacksLabelName(separator, names.size(), rows)) {
                names.add(0, "");
            }
            long recognised = names.stream().filter(expected::contains).count();
            boolean fits = rows.stream()
                    .allMatch(row ->
                            row.filled().size() <= names.size() && row.cells().size() >= names.size());
            if (recognised > 0
                    || (!cells.isEmpty()
                            && (!line.comment()
                                    || (fits && onNumbers && below.getFirst().isRow())))) {
                candidates.add(
                        new Header(separator, line.number(), line.comment(), names, recognised, onNumbers, fits));
            }
        }
        return candidates;
    }

    /**
     * R's write.table, and the printed tables of R and pandas, begin each row with a label that the header does not
     * name. Between commas, a cell too many may as well come from a decimal comma, so there the label must be quoted.
     */
    private static boolean lacksLabelName(Separator separator, int names, List<Line> rows) {
        if (rows.isEmpty()
                || rows.stream().anyMatch(row -> row.cells().size() != names + 1)
                || rows.stream().allMatch(row -> row.filled().size() <= names)) {
            return false;
        }
        int first = rows.getFirst().cells().getFirst().equals("0") ? 0 : 1;
        return IntStream.range(0, rows.size())
                        .allMatch(r -> rows.get(r).cells().getFirst().equals(Integer.toString(first + r)))
                ? separator != Separator.COMMA || rows.getFirst().beginsQuoted()
                : rows.stream()
                        .allMatch(row ->
                                row.beginsQuoted() && !row.cells().getFirst().matches(".*\\d[.,]\\d.*"));
    }

    /** The cells, each spelt like the expected name that it differs from only in case, spaces, hyphens or underscores. */
    private static List<String> names(List<String> cells, Collection<String> expected) {
        Map<String, String> unclaimed = new HashMap<>();
        expected.stream().filter(name -> !cells.contains(name)).forEach(name -> unclaimed.put(folded(name), name));
        List<String> names = new ArrayList<>();
        for (String cell : cells) {
            String own = UNNAMED.matcher(cell).matches() ? "" : CsvTable.unguarded(cell);
            names.add(expected.contains(cell) ? cell : unclaimed.getOrDefault(folded(cell), own));
        }
        return names;
    }

    private static String folded(String name) {
        return GAPS.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
