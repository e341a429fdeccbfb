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

    /** The name of the table that tells how a run converged. */
    public static final String CONVERGENCE = "convergence";

    /**
     * A convergence history.
     *
     * @param size what the first column counts; solves, logZ and the error estimate follow
     */
    public static Table convergence(String size, List<double[]> rows) {
        return new Table(CONVERGENCE, List.of(size, "solves", "logZ", "errorEstimate"), rows);
    }
}
