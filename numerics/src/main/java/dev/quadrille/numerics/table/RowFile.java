package dev.quadrille.numerics.table;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of a file whose columns are declared settings, such as data or probes. A mark for a missing value counts as an
 * empty cell. A column that is not declared is dropped if it cannot be a misnamed one, and else refused.
 */
public final class RowFile {
    private static final Pattern REMARK =
            Pattern.compile("(?i)(notes?|comments?|remarks?)([\\W_].*|\\d+)?", Pattern.DOTALL);
    private static final Pattern INDEX =
            Pattern.compile("(?i)#|index|idx|id|row|level_0|n[or]\\.?|obs|row[ _.]?(names?|number|id)");

    /** What R, pandas, NumPy, MATLAB, spreadsheets and people write where there is no value. */
    private static final Set<String> MISSING = Set.of(
            "NA",
            "N/A",
            "n/a",
            "n.a.",
            "NaN",
            "nan",
            "NAN",
            "-nan",
            "<NA>",
            "None",
            "NULL",
            "null",
            "missing",
            "<missing>",
            "#N/A",
            "#NV",
            "-",
            "--",
            "\u2013",
            "\u2014");

    private final CsvTable table;
    private final List<Column> kept = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private final List<String> dropped = new ArrayList<>();

    /**
     * Reads a file.
     *
     * @param coordinates the columns of a model
     * @param further the other columns that have a meaning
     * @param others whether undeclared columns are kept
     * @throws InputException naming the line of anything that is malformed or ambiguous
     */
    public RowFile(Path file, List<Setting<?>> coordinates, List<Setting<?>> further, boolean others) {
        List<String> keys = Stream.concat(coordinates.stream(), further.stream())
                .map(Setting::key)
                .toList();
        table = new CsvTable(
                file, keys, name -> !keys.contains(name) && REMARK.matcher(name).matches());
        List<String> names = table.names();
        List<Setting<?>> absent =
                coordinates.stream().filter(one -> !names.contains(one.key())).toList();
        List<String> absentKeys =
                keys.stream().filter(key -> !names.contains(key)).toList();
        for (Column column : table.columns()) {
            column.erase(MISSING::contains);
            if (others || keys.contains(column.name())) {
                table.requireText(column);
                if (!keys.contains(column.name())
                        && (INDEX.matcher(column.name()).matches()
                                || countsRows(column)
                                || isLabel(column, List.of()))) {
                    labels.add(column.name());
                }
                kept.add(column);
            } else if (INDEX.matcher(column.name()).matches()
                    || (!isNear(column, absentKeys) && (countsRows(column) || isLabel(column, absent)))) {
                dropped.add(column.name());
            } else {
                table.requireText(column);
                throw table.headerOrigin()
                        .error(Value.of(column.name(), table.headerOrigin()) + " is not a known column; "
                                + Spelling.cure(column.name(), keys).replaceFirst("[^?]$", "$0.")
                                + " To have it skipped, begin its name with \"note \"");
            }
        }
        if (table.size() == 0) {
            throw table.headerOrigin().error("the table has no rows below this header; add some");
        }
    }

    private static boolean isNear(Column column, List<String> keys) {
        return Spelling.cure(column.name(), keys).startsWith("did you mean");
    }

    /** Only a column before all that are kept is taken for an index. */
    private boolean countsRows(Column column) {
        double first = column.number(0);
        return kept.isEmpty()
                && (first == 0 || first == 1)
                && table.size() > 1
                && IntStream.range(0, table.size()).allMatch(row -> column.number(row) == first + row);
    }

    /** Whether a column is empty, or holds mostly text that no column which the file lacks would take. */
    private boolean isLabel(Column column, List<Setting<?>> absent) {
        long numbers = IntStream.range(0, table.size())
                .filter(row -> column.get(row) instanceof Double)
                .count();
        long texts = IntStream.range(0, table.size())
                .filter(row -> column.get(row) instanceof String)
                .count();
        return numbers + texts == 0
                || (texts > numbers && absent.stream().noneMatch(setting -> mayBeMeant(setting, column)));
    }

    private static boolean mayBeMeant(Setting<?> setting, Column column) {
        return column.texts().stream().limit(100).anyMatch(text -> takes(setting, text));
    }

    private static boolean takes(Setting<?> setting, String text) {
        try {
            Settings.of(Map.of(setting.key(), text)).get(setting);
            return true;
        } catch (InputException _) {
            return false;
        }
    }

    /** The columns that were dropped though their names do not say that they are remarks. */
    public List<String> dropped() {
        return List.copyOf(dropped);
    }

    /** The undeclared columns that were kept, though they look like an index or like labels. */
    public List<String> labels() {
        return List.copyOf(labels);
    }

    public int size() {
        return table.size();
    }

    /** A new table of a row's cells, each a number or text. Missing ones are left out. */
    public Settings row(int row) {
        return table.row(row, kept);
    }
}
