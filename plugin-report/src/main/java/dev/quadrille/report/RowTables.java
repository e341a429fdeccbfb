package dev.quadrille.report;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Fitted;
import dev.quadrille.api.study.Measurements;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.text.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The data and the predicted rows as tables: columns of coordinates, and columns of results. */
final class RowTables {
    private static final int MOST_COLUMNS = 12;
    private static final int MOST_OUTLIERS = 20;

    private RowTables() {}

    static void addTo(Map<String, Object> tree, RunResult run, int mostRows) {
        if (run.observations() > 0) {
            tree.put("data", data(run, mostRows));
        }
        tree.put("predictions", predictions(run.predictions(), mostRows));
    }

    /** A row's name, or else its formula, or else its coordinates. */
    static String title(Settings probe) {
        return Summary.label(probe).replace("quantity = ", "").replace("\"", "");
    }

    private static Map<String, Object> data(RunResult run, int mostRows) {
        Measurements measured = run.measurements();
        int[] rows = shownData(measured, mostRows);
        List<Fitted.Band> bands =
                measured.fitted().isPresent() ? measured.fitted().get().at(rows) : List.of();
        Rows table = new Rows(rows.length);
        for (int k = 0; k < rows.length; k++) {
            Measurements.Datum datum = measured.data().get(rows[k]);
            table.place(k, datum.probe());
            table.put(k, "row", rows[k] + 1);
            table.put(k, "value", datum.value());
            table.put(k, "below", datum.below());
            table.put(k, "above", datum.above());
            if (measured.residuals().length > 0) {
                table.put(k, "residual", measured.residuals()[rows[k]]);
            }
            if (!bands.isEmpty()) {
                table.put(k, "centre", bands.get(k).median());
                table.put(k, "lower", bands.get(k).lower());
                table.put(k, "upper", bands.get(k).upper());
            } else if (run.bestFit().isPresent()) {
                table.put(k, "centre", run.bestFit().get().data().get(rows[k]).output());
            }
        }
        return table.tree();
    }

    /** A sample must not hide an outlier. */
    private static int[] shownData(Measurements measured, int mostRows) {
        int[] sample = Thinning.scattered(measured.data().size(), mostRows);
        if (sample.length == measured.data().size()) {
            return sample;
        }
        return IntStream.concat(
                        Arrays.stream(sample), Arrays.stream(Thinning.largest(measured.residuals(), MOST_OUTLIERS)))
                .sorted()
                .distinct()
                .toArray();
    }

    private static Map<String, Object> predictions(List<RunResult.Prediction> all, int mostRows) {
        int[] rows = Thinning.scattered(all.size(), mostRows);
        Rows table = new Rows(rows.length);
        for (int k = 0; k < rows.length; k++) {
            RunResult.Prediction row = all.get(rows[k]);
            table.place(k, row.probe());
            table.put(k, "mean", row.posterior().mean());
            table.put(k, "std", row.posterior().std());
            for (String name : Fields.QUANTILES) {
                table.put(k, name, row.quantiles().getOrDefault(name, Double.NaN));
            }
        }
        return table.tree();
    }

    /** A table in the making. */
    static final class Rows {
        private final int size;
        private final Map<String, Object[]> columns = new LinkedHashMap<>();
        private final Map<String, double[]> numbers = new LinkedHashMap<>();

        Rows(int size) {
            this.size = size;
        }

        private void place(int row, Settings probe) {
            for (Map.Entry<String, Value> cell : probe.values().entrySet()) {
                place(row, cell.getKey(), cell.getValue());
            }
        }

        void place(int row, String name, Value coordinate) {
            Object[] cells = columns.get(name);
            if (cells == null && columns.size() < MOST_COLUMNS) {
                cells = new Object[size];
                Arrays.fill(cells, Double.NaN);
                columns.put(name, cells);
            }
            if (cells != null) {
                cells[row] = coordinate.content() instanceof Number number
                        ? number
                        : coordinate.content().toString();
            }
        }

        void put(int row, String name, double value) {
            double[] values = numbers.get(name);
            if (values == null) {
                values = new double[size];
                numbers.put(name, values);
            }
            values[row] = value;
        }

        Map<String, Object> tree() {
            List<Object> coordinates = new ArrayList<>();
            for (Map.Entry<String, Object[]> column : columns.entrySet()) {
                coordinates.add(Map.of("name", column.getKey(), "values", packed(column.getValue())));
            }
            return new LinkedHashMap<>(Map.of("size", size, "columns", coordinates, "numbers", numbers));
        }

        private static Object packed(Object[] cells) {
            double[] values = new double[cells.length];
            for (int i = 0; i < cells.length; i++) {
                if (!(cells[i] instanceof Number number)) {
                    return List.of(cells);
                }
                values[i] = number.doubleValue();
            }
            return values;
        }
    }
}
