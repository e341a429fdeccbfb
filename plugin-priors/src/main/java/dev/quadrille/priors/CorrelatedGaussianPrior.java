package dev.quadrille.priors;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** One Gaussian law for all parameters, given by a covariance matrix or by deviations and correlations. */
@Component
public final class CorrelatedGaussianPrior implements Prior {
    /** How far two correlations may differ and still be the same, as written by a program that rounds. */
    private static final double ROUNDING = 1e-10;

    private static final Setting<Value> MEAN = Setting.of(
                    "mean", "the mean of all parameters, or of each", "number or list of numbers", value -> value)
            .orElse(0.0);
    private static final Setting<Value> STD = Setting.of(
                    "std",
                    "the standard deviations that go with correlation",
                    "positive number or list of them",
                    value -> value)
            .orElse(1.0);
    private static final Setting<Optional<Value>> COVARIANCE =
            matrixSetting("covariance", "the covariance matrix, in the order of the parameters");
    private static final Setting<Optional<Value>> CORRELATION =
            matrixSetting("correlation", "the correlation matrix, to give in place of covariance");

    private static Setting<Optional<Value>> matrixSetting(String key, String help) {
        return Setting.of(key, help, "list of rows of numbers", value -> value).optional();
    }

    @Override
    public String type() {
        return "correlated-gaussian";
    }

    @Override
    public String summary() {
        return "The parameters are jointly Gaussian, with a full covariance matrix.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(MEAN, COVARIANCE, STD, CORRELATION);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        int n = setup.dimension();
        boolean covariance = settings.has(COVARIANCE);
        if (covariance && (settings.has(STD) || settings.has(CORRELATION))) {
            throw settings.error(
                    settings.has(STD) ? STD : CORRELATION,
                    "is given beside covariance; give covariance alone, or std with correlation");
        }
        Value written = settings.get(covariance ? COVARIANCE : CORRELATION)
                .orElseThrow(() -> settings.error(COVARIANCE, "is missing; add it, or std with correlation"));
        double[] mean = forEach(settings.get(MEAN), n);
        double[][] matrix = square(written, n);
        double[] roots = new double[n];
        for (int i = 0; i < n; i++) {
            double diagonal = matrix[i][i];
            if (covariance ? diagonal <= 0 : Math.abs(diagonal - 1) > ROUNDING) {
                String rule = covariance ? "a variance must be positive" : "a correlation matrix has 1 on its diagonal";
                throw written.origin().error("has " + entry(matrix, i, i) + "; " + rule);
            }
            roots[i] = Math.sqrt(diagonal);
        }
        double[] std = covariance ? roots : forEach(settings.get(STD), n);
        if (Arrays.stream(std).anyMatch(each -> each <= 0)) {
            throw settings.get(STD).mustBe("positive");
        }
        return new CorrelatedGaussian(mean, std, correlation(matrix, roots, written.origin()), written.origin());
    }

    private static double[] forEach(Value value, int n) {
        if (value.content() instanceof List) {
            return numbers(value, n, "has");
        }
        double[] same = new double[n];
        Arrays.fill(same, value.number());
        return same;
    }

    private static double[][] square(Value value, int n) {
        List<Value> rows = value.list();
        if (rows.size() != n || !(rows.get(0).content() instanceof List)) {
            throw value.mustBe("a list of " + n + " rows in [brackets], one for each parameter");
        }
        double[][] matrix = new double[n][];
        for (int i = 0; i < n; i++) {
            matrix[i] = numbers(rows.get(i), n, "has a row " + (i + 1) + " of");
        }
        return matrix;
    }

    private static double[] numbers(Value list, int n, String subject) {
        if (list.list().size() != n) {
            throw list.origin()
                    .error(subject + " length " + list.list().size() + "; give one number for each parameter, " + n
                            + " in all");
        }
        return list.list().stream().mapToDouble(Value::number).toArray();
    }

    /** The matrix scaled to a unit diagonal, so that no test of it depends on the parameters' units. */
    private static double[][] correlation(double[][] matrix, double[] roots, Origin origin) {
        double[][] scaled = new double[roots.length][roots.length];
        for (int i = 0; i < roots.length; i++) {
            scaled[i][i] = 1;
            for (int j = 0; j < i; j++) {
                double below = matrix[i][j] / roots[i] / roots[j];
                double above = matrix[j][i] / roots[i] / roots[j];
                if (Math.abs(below - above) > ROUNDING) {
                    throw origin.error("is not symmetric: it has " + entry(matrix, j, i) + " but " + entry(matrix, i, j)
                            + "; make them equal");
                }
                if (Math.abs(below) >= 1) {
                    throw origin.error("is not positive definite: " + entry(matrix, j, i) + " is a correlation of "
                            + (float) below + "; correlations must lie strictly between -1 and 1");
                }
                scaled[i][j] = (below + above) / 2;
                scaled[j][i] = scaled[i][j];
            }
        }
        return scaled;
    }

    private static String entry(double[][] matrix, int row, int column) {
        return matrix[row][column] + " in row " + (row + 1) + ", column " + (column + 1);
    }
}
