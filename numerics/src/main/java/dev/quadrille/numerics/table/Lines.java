package dev.quadrille.numerics.table;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.quadrille.api.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Splits a file into lines and cells. */
final class Lines extends CsvCallbackHandler<Line> {
    /** Room for the widest table, with row labels and a trailing separator. */
    private static final int MOST_CELLS = 10_002;

    /** What follows the # of a spreadsheet's error mark. Such a line is a row, and no comment. */
    private static final Pattern ERROR_MARK =
            Pattern.compile("(?:N/A|NV|DIV/0!|[A-Z]++[!?]) *+(?:[,;\t]|$)|#{2,}+[,;\t]-?\\d|N/A +-?\\d");

    /** A label such as %CV begins no comment. */
    private static final Pattern PERCENT_COMMENT = Pattern.compile("%(?:[\\s%\\d-]|$)");

    private final Path file;
    private final Separator separator;
    private int number;
    private boolean comment;
    private boolean beginsQuoted;
    private List<String> cells = new ArrayList<>();

    private Lines(Path file, Separator separator) {
        this.file = file;
        this.separator = separator;
    }

    /**
     * Hands over one line after another, for as long as the reader wants more.
     *
     * @return the number of the line with a quotation mark out of place, if that ended the reading
     */
    static OptionalInt tryRead(Path file, Separator separator, Predicate<Line> reader) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw CsvTable.origin(file, 0).error("this is not a regular file; save the table to one");
        }
        Lines lines = new Lines(file, separator);
        try (CsvReader<Line> csv = CsvReader.builder()
                .fieldSeparator(separator.character())
                .commentStrategy(CommentStrategy.READ)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(separator == Separator.SEMICOLON || separator == Separator.COMMA)
                .build(lines, file)) {
            for (Line line : csv) {
                if (!reader.test(line)) {
                    break;
                }
            }
            return OptionalInt.empty();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof InputException refusal) {
                throw refusal;
            }
            return OptionalInt.of(lines.number);
        } catch (IOException | UncheckedIOException e) {
            throw CsvTable.origin(file, 0).error("cannot be read: " + e.getMessage());
        }
    }

    static void readAll(Path file, Separator separator, Consumer<Line> reader) {
        OptionalInt broken = tryRead(file, separator, line -> {
            reader.accept(line);
            return true;
        });
        if (broken.isPresent()) {
            throw CsvTable.origin(file, broken.getAsInt())
                    .error("a quotation mark is out of place, or a cell is longer than 16 million characters;"
                            + " quote whole cells only, and double any quotation mark within one");
        }
    }

    @Override
    protected void beginRecord(long startingLineNumber) {
        number = (int) startingLineNumber;
        comment = false;
        beginsQuoted = false;
        cells = new ArrayList<>();
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
        String field = new String(buffer, offset, length);
        if (cells.isEmpty() && !comment) {
            beginsQuoted = quoted;
            // MATLAB's comments, and those that are indented or that a spreadsheet has quoted.
            String start = field.stripLeading();
            if (start.startsWith("# ")
                    || (!quoted
                            && (separator == Separator.SPACES
                                    ? start.startsWith("%") || start.equals("#")
                                    : start.startsWith("%")
                                            && PERCENT_COMMENT.matcher(start).lookingAt()))) {
                comment = true;
                field = start.substring(1);
            }
        }
        add(field, quoted);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        String text = new String(buffer, offset, length);
        comment = !ERROR_MARK.matcher(text).lookingAt();
        String[] fields = (comment ? text : "#" + text).split(String.valueOf(separator.character()), MOST_CELLS);
        for (String field : fields) {
            add(field.replace("\"", ""), false);
        }
    }

    private void add(String field, boolean quoted) {
        if (field.indexOf(0) >= 0) {
            throw CsvTable.notText(file, number);
        }
        if (separator == Separator.SPACES && !quoted && field.indexOf('\t') >= 0) {
            for (String part : field.split("\t+", MOST_CELLS)) {
                add(part.replace('\t', ' '), false);
            }
            return;
        }
        String cell = field.replace('\u00a0', ' ').strip();
        // One cell too many is enough for every reader to refuse the line.
        if ((separator != Separator.SPACES || quoted || !cell.isEmpty())
                && (cells.size() < MOST_CELLS || (cells.size() == MOST_CELLS && !cell.isEmpty()))) {
            cells.add(cell);
        }
    }

    @Override
    protected void setEmpty() {}

    @Override
    protected RecordType getRecordType() {
        return cells.isEmpty() ? RecordType.EMPTY : RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return cells.size();
    }

    @Override
    protected Line buildRecord() {
        return new Line(number, comment, beginsQuoted, cells);
    }
}
