package dev.quadrille.priors;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.numerics.table.WrittenMatrix;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** One Gaussian law for all parameters, given by a covariance matrix or by deviations and correlations. */
@Component
public final class CorrelatedGaussianPrior implements Prior {
    private static final String ITEM = "parameter";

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
        double[] mean = WrittenMatrix.vector(settings.get(MEAN), n, ITEM);
        double[][] matrix = WrittenMatrix.square(written, n, ITEM);
        for (int i = 0; i < n && !covariance; i++) {
            if (Math.abs(matrix[i][i] - 1) > WrittenMatrix.ROUNDING) {
                throw written.origin()
                        .error("has " + WrittenMatrix.entry(matrix, i, i)
                                + "; a correlation matrix has 1 on its diagonal");
            }
        }
        double[] roots = WrittenMatrix.deviations(matrix, written.origin());
        double[] std = covariance ? roots : WrittenMatrix.vector(settings.get(STD), n, ITEM);
        if (Arrays.stream(std).anyMatch(each -> each <= 0)) {
            throw settings.get(STD).mustBe("positive");
        }
        return new CorrelatedGaussian(mean, std, correlation(matrix, roots), written.origin());
    }

    /** The matrix scaled to a unit diagonal, so that no test of it depends on the parameters' units. */
    private static double[][] correlation(double[][] matrix, double[] roots) {
        double[][] scaled = new double[roots.length][roots.length];
        for (int i = 0; i < roots.length; i++) {
            scaled[i][i] = 1;
            for (int j = 0; j < i; j++) {
                scaled[i][j] = (matrix[i][j] / roots[i] / roots[j] + matrix[j][i] / roots[i] / roots[j]) / 2;
                scaled[j][i] = scaled[i][j];
            }
        }
        return scaled;
    }
}
