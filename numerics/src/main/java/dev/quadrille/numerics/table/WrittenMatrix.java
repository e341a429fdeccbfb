package dev.quadrille.numerics.table;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Value;
import java.util.Arrays;
import java.util.List;

/** Reads and checks the vectors and covariance matrices in a study. An {@code item} is what each entry stands for. */
public final class WrittenMatrix {
    /** How far two correlations may differ and still be the same, as written by a program that rounds. */
    public static final double ROUNDING = 1e-8;

    private WrittenMatrix() {}

    /** A list, or one number for all. */
    public static double[] vector(Value written, int size, String item) {
        if (written.content() instanceof List) {
            return numbers(written, size, "", item);
        }
        double[] same = new double[size];
        Arrays.setAll(same, _ -> written.number());
        return same;
    }

    /** A list of rows. */
    public static double[][] square(Value written, int size, String item) {
        if (!(written.content() instanceof List)
                || written.list().size() != size
                || !(written.list().getFirst().content() instanceof List)) {
            throw written.mustBe("a list of " + size + " rows in [brackets], one for each " + item);
        }
        double[][] matrix = new double[size][];
        Arrays.setAll(matrix, i -> numbers(written.list().get(i), size, " in row " + (i + 1), item));
        return matrix;
    }

    private static double[] numbers(Value list, int size, String place, String item) {
        if (list.list().size() != size) {
            throw list.origin()
                    .error("has " + list.list().size() + " numbers" + place + "; give one for each " + item + ", "
                            + size + " in all");
        }
        return list.list().stream().mapToDouble(Value::number).toArray();
    }

    /** The roots of a covariance matrix's diagonal, once each entry is known to be possible, whatever the units. */
    public static double[] deviations(double[][] matrix, Origin origin) {
        double[] roots = new double[matrix.length];
        for (int i = 0; i < roots.length; i++) {
            if (matrix[i][i] <= 0) {
                throw origin.error("has " + entry(matrix, i, i) + "; a variance must be positive");
            }
            roots[i] = Math.sqrt(matrix[i][i]);
            for (int j = 0; j < i; j++) {
                double correlation = matrix[i][j] / roots[i] / roots[j];
                if (Math.abs(correlation - matrix[j][i] / roots[i] / roots[j]) > ROUNDING) {
                    throw origin.error("is not symmetric: it has " + entry(matrix, j, i) + " but " + entry(matrix, i, j)
                            + "; make them equal");
                }
                if (Math.abs(correlation) >= 1) {
                    throw origin.error("is not positive definite: " + entry(matrix, j, i) + " is a correlation of "
                            + (float) correlation + "; correlations must lie strictly between -1 and 1");
                }
            }
        }
        return roots;
    }

    /** An entry and its place, for a message. */
    public static String entry(double[][] matrix, int row, int column) {
        return matrix[row][column] + " in row " + (row + 1) + ", column " + (column + 1);
    }
}
