package dev.quadrille.report;

import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.study.RunResult;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** The numbers behind the charts. This package loops where a stream would do, since each lambda slows a cold start. */
final class Figures {
    /** With the scripts and the text, the file then stays under 5 MB. */
    private static final int MOST_BYTES = 2_800_000;

    /** The points that a field may keep at first. A mesh's nodes must have 16-bit numbers. */
    private static final int MOST_POINTS = 24_000;

    private static final int MOST_HISTORY = 400;
    private static final int MOST_EIGENVALUES = 10_000;

    private Figures() {}

    static byte[] json(RunResult run) throws IOException {
        for (int points = MOST_POINTS; ; points /= 2) {
            byte[] json = JsonOut.of(tree(run, points));
            if (json.length <= MOST_BYTES || points == 1) {
                return json;
            }
        }
    }

    private static Map<String, Object> tree(RunResult run, int points) {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("converged", run.converged());
        tree.put("tolerance", run.goal().tolerance());
        tree.put("observations", run.observations());
        new Marginals(run).addTo(tree);
        tree.put("sobol", Sensitivities.of(run));
        RowTables.addTo(tree, run, Math.max(1, points / 8));
        new Fields(points).addTo(tree, run.fields());
        tree.put("spectrum", run.spectrum().subList(0, Math.min(run.spectrum().size(), MOST_EIGENVALUES)));
        for (Table table : run.tables()) {
            if (table.name().equals(Table.CONVERGENCE)) {
                tree.put("convergence", history(table));
            }
        }
        return tree;
    }

    private static Map<String, double[]> history(Table table) {
        Map<String, double[]> columns = new LinkedHashMap<>();
        int[] rows = Thinning.evenly(table.rows().size(), MOST_HISTORY);
        for (int c = 0; c < table.columns().size(); c++) {
            columns.put(table.columns().get(c), column(table, c, rows));
        }
        return columns;
    }

    static double[] column(Table table, int column, int[] rows) {
        double[] values = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            values[i] = table.rows().get(rows[i])[column];
        }
        return values;
    }
}
