package dev.quadrille.numerics.table;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads a square matrix of known size, with the separators and decimal marks of a {@link CsvTable}. Titles, comments, a
 * header and a first column of labels are skipped, so that it reads what NumPy, pandas, R and spreadsheets write.
 */
public final class MatrixFile {
    private record Row(int line, String label, double[] numbers) {}

    private final Path file;
    private final int size;
    private final String requirement;
    private final Separator separator;
    private final Numerals numerals;
    private final List<Row> rows = new ArrayList<>();

    private MatrixFile(Path file, int size, String item) {
        this.file = file;
        this.size = size;
        requirement = "; it must have one for each " + item + ", " + size + " in all";
        separator = separatorOf(file);
        numerals = new Numerals(file, separator);
    }

    /**
     * Reads a file.
     *
     * @param item what each row and column stands for, in a message
     * @throws InputException naming the line of anything that is malformed or ambiguous
     */
    public static double[][] read(Path file, int size, String item) {
        return new MatrixFile(file, size, item).read();
    }

    /** The separator that finds the most numbers in the first line where it finds any. */
    private static Separator separatorOf(Path file) {
        Separator best = Separator.COMMA;
        long most = 0;
        for (Separator separator : Separator.values()) {
            long numbers = numbersInFirstRow(file, separator);
            if (numbers > most) {
                best = separator;
                most = numbers;
            }
        }
        return best;
    }

    private static long numbersInFirstRow(Path file, Separator separator) {
        long[] numbers = {0};
        Lines.tryRead(file, separator, line -> {
            numbers[0] = isNumeric(line) ? line.numbers() : 0;
            return numbers[0] == 0 && line.number() < Header.MOST_LINES_ABOVE;
        });
        return numbers[0];
    }

    /** Whether a line is a row of the matrix, even a damaged one, and no title. */
    private static boolean isNumeric(Line line) {
        return line.isRow() && 2 * line.numbers() >= line.filled().size();
    }

    private double[][] read() {
        Lines.readAll(file, separator, line -> {
            if (rows.isEmpty() ? isNumeric(line) && !isHeader(line.filled()) : line.isRow()) {
                add(line.filled(), line.number());
            }
        });
        numerals.requireUnambiguous();
        if (rows.size() == size + 1 && counts(rows.getFirst().numbers)) {
            rows.removeFirst();
        }
        if (rows.size() != size) {
            throw CsvTable.origin(file, 0).error("the matrix has " + rows.size() + " rows" + requirement);
        }
        // Numbers before the matrix are labels only if they count the rows; else the matrix is too wide.
        if (rows.stream().allMatch(row -> Numerals.isNumber(row.label))
                ? !counts(rows.stream()
                        .mapToDouble(row -> numerals.parse(row.label, row.line))
                        .toArray())
                : rows.stream().anyMatch(row -> Numerals.isNumber(row.label))) {
            Row wide = rows.stream()
                    .filter(row -> Numerals.isNumber(row.label))
                    .findFirst()
                    .orElseThrow();
            throw wrongWidth(wide.line, size + 1);
        }
        return rows.stream().map(Row::numbers).toArray(double[][]::new);
    }

    /** A corner cell that is empty stands above the rows' labels. */
    private boolean isHeader(List<String> cells) {
        return cells.size() == size + 1
                && cells.getFirst().isEmpty()
                && counts(cells.stream()
                        .skip(1)
                        .mapToDouble(cell -> numerals.parse(cell, 0))
                        .toArray());
    }

    /** Whether the numbers are 0, 1, 2, ... or 1, 2, 3, ... */
    private static boolean counts(double[] numbers) {
        return (numbers[0] == 0 || numbers[0] == 1)
                && IntStream.range(0, numbers.length).allMatch(i -> numbers[i] == numbers[0] + i);
    }

    private void add(List<String> cells, int line) {
        int labels = cells.size() - size;
        if (labels != 0 && labels != 1) {
            throw wrongWidth(line, cells.size());
        }
        if (rows.size() > size) {
            throw CsvTable.origin(file, line).error("the matrix has more than " + size + " rows" + requirement);
        }
        double[] numbers = new double[size];
        for (int column = 0; column < size; column++) {
            String cell = cells.get(labels + column);
            numbers[column] = numerals.parse(cell, line);
            if (!Double.isFinite(numbers[column])) {
                throw CsvTable.origin(file, line)
                        .error("cell " + (labels + column + 1) + " is " + Value.of(cell, Origin.inCode(""))
                                + "; every entry of the matrix must be a finite number");
            }
        }
        rows.add(new Row(line, labels == 0 ? "" : cells.getFirst(), numbers));
    }

    private InputException wrongWidth(int line, int cells) {
        return CsvTable.origin(file, line).error("the row has " + cells + " cells" + requirement);
    }
}
