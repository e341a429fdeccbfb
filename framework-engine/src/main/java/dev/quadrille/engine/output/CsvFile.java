package dev.quadrille.engine.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.engine.study.Views;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.io.NumberOutput;

/**
 * A table of a result.
 *
 * @param rows of numbers and text
 */
record CsvFile(String name, List<String> header, List<List<Object>> rows) implements ResultFile, TextFile {
    static final String PARAMETERS = "parameters";
    static final String PREDICTIONS = "predictions";
    static final String DATA = "data";
    static final String TRUTH = "truth";
    static final String SUFFIX = ".csv";

    @Override
    public String suffix() {
        return SUFFIX;
    }

    static CsvFile truth(List<Simulation.Truth> parameters) {
        return new CsvFile(
                TRUTH,
                List.of("name", "value"),
                Views.of(
                        parameters.size(),
                        j -> List.of(parameters.get(j).name(), parameters.get(j).value())));
    }

    static CsvFile fit(List<SolveResult.Fit> data) {
        return probes(
                "fit",
                data,
                SolveResult.Fit::probe,
                List.of("value", "model"),
                fit -> List.of(fit.observed(), fit.output()));
    }

    /** A row for each item: its probe's columns, then its results. */
    static <T> CsvFile probes(
            String name,
            List<T> items,
            Function<T, Settings> probe,
            List<String> names,
            Function<T, List<Double>> results) {
        Set<String> columns = new LinkedHashSet<>();
        items.forEach(item -> columns.addAll(probe.apply(item).values().keySet()));
        return new CsvFile(name, header(columns, names), Views.of(items.size(), i -> {
            T item = items.get(i);
            Map<String, Value> cells = probe.apply(item).values();
            List<Object> row = new ArrayList<>();
            for (String column : columns) {
                Value cell = cells.get(column);
                row.add(cell == null ? "" : Json.asWritten(cell));
            }
            row.addAll(results.apply(item));
            return row;
        }));
    }

    static CsvFile of(Field field) {
        Shape shape = field.shape();
        List<String> components =
                field.components().stream().map(Field.Component::name).toList();
        return new CsvFile(field.name(), header(shape.coordinateNames(), components), Views.of(shape.size(), point -> {
            List<Object> row = new ArrayList<>();
            shape.coordinates(point).forEach(coordinate -> row.add(Json.asWritten(coordinate)));
            field.components().forEach(component -> row.add(component.values()[point]));
            return row;
        }));
    }

    static CsvFile of(Table table) {
        return new CsvFile(table.name(), table.columns(), Views.of(table.rows().size(), i -> {
            double[] row = table.rows().get(i);
            return Views.of(row.length, column -> row[column]);
        }));
    }

    /** A study's own column called "mean" must not pass for the result's. */
    static List<String> header(Collection<String> coordinates, List<String> results) {
        return Stream.concat(
                        coordinates.stream().map(name -> results.contains(name) ? "probe." + name : name),
                        results.stream())
                .toList();
    }

    @Override
    public void writeText(Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord(header.stream().map(CsvFile::cell).toList());
        for (List<Object> row : rows) {
            csv.writeRecord(Views.of(row.size(), column -> cell(row.get(column))));
        }
        csv.flush();
    }

    private static String cell(Object content) {
        if (content instanceof Double number) {
            if (number == Math.rint(number) && Math.abs(number) < 1e15) {
                return Long.toString(number.longValue());
            }
            return Double.isFinite(number) ? NumberOutput.toString(number, true) : "";
        }
        String text = content.toString();
        // A spreadsheet would run text such as "-y1" or "=..." as a formula; an apostrophe keeps it text.
        boolean runs = content instanceof String
                && !text.isBlank()
                && "=+-@".indexOf(text.strip().charAt(0)) >= 0;
        return runs ? "'" + text : text;
    }
}
