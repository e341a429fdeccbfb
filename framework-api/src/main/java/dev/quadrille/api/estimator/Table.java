package dev.quadrille.api.estimator;

import java.util.List;

/**
 * Numbers that go into the result folder as {@code NAME.csv}, such as a convergence history.
 *
 * @param rows each with a number for every column; do not change them
 */
public record Table(String name, List<String> columns, List<double[]> rows) {
    public Table {
        columns = List.copyOf(columns);
        rows = List.copyOf(rows);
    }
}
