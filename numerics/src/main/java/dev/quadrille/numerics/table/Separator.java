package dev.quadrille.numerics.table;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What stands between cells. Where several fit a header equally well, the first is taken. */
enum Separator {
    TAB('\t'),
    SEMICOLON(';'),
    COMMA(','),
    SPACES(' ');

    private final char character;

    Separator(char character) {
        this.character = character;
    }

    CsvReader<CsvRecord> open(Path file) throws IOException {
        return CsvReader.builder()
                .fieldSeparator(character)
                .commentStrategy(CommentStrategy.READ)
                .detectBomHeader(true)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .trimWhitespacesAroundQuotes(this == SEMICOLON || this == COMMA)
                .ofCsvRecord(file);
    }

    /** A record's cells without their padding. A comment is split too, since NumPy writes its header as one. */
    List<String> cells(CsvRecord record) {
        List<String> fields = record.isComment()
                ? List.of(record.getField(0).split(String.valueOf(character), -1))
                : record.getFields();
        List<String> cells = new ArrayList<>(fields.size());
        for (String field : fields) {
            String cell = field.replace('\u00a0', ' ').strip();
            if (this != SPACES || !cell.isEmpty()) {
                cells.add(cell);
            }
        }
        return cells;
    }
}
