package dev.quadrille.priors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.testkit.PriorContract;
import dev.quadrille.testkit.Setups;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorrelatedGaussianTest extends PriorContract {
    private static final Map<String, ?> BY_COVARIANCE =
            Map.of("mean", List.of(1, 0, -2), "covariance", rows("4 1e-6 -3; 1e-6 1e-12 0; -3 0 9"));
    private static final Map<String, ?> BY_CORRELATION =
            Map.of("mean", 0, "std", List.of(2, 1e-6, 3), "correlation", rows("1 0.5 -0.5; 0.5 1 0; -0.5 0 1"));

    private static List<List<Double>> rows(String matrix) {
        return Arrays.stream(matrix.split("; "))
                .map(row -> Arrays.stream(row.split(" ")).map(Double::valueOf).toList())
                .toList();
    }

    @Override
    public Prior plugin() {
        return new CorrelatedGaussianPrior();
    }

    @Override
    protected List<PriorSetup> setups() {
        return List.of(
                Setups.prior(BY_COVARIANCE, 3),
                Setups.prior(BY_CORRELATION, 3),
                Setups.prior(Map.of("correlation", rows("1 0; 0 1")), 2),
                Setups.prior(Map.of("covariance", rows("2")), 1));
    }

    @Test
    void theMapHasTheCovarianceInEitherForm() {
        List<List<Double>> expected = rows("4 1e-6 -3; 1e-6 1e-12 0; -3 0 9");
        for (Map<String, ?> table : List.of(BY_COVARIANCE, BY_CORRELATION)) {
            JointLaw law = plugin().law(Setups.prior(table, 3));
            double[] mean = new double[3];
            law.fromStandard(new double[3], mean);
            double[][] columns = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
            Arrays.stream(columns).forEach(column -> law.fromStandard(column.clone(), column));
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < 3; j++) {
                    double sum = 0;
                    for (double[] column : columns) {
                        sum += (column[i] - mean[i]) * (column[j] - mean[j]);
                    }
                    double size =
                            Math.sqrt(expected.get(i).get(i) * expected.get(j).get(j));
                    assertThat(sum).isCloseTo(expected.get(i).get(j), within(1e-14 * size));
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            covariance | 1 0; 0 1 | a list of 3 rows
            covariance | 1 0 0; 0 1; 0 0 1 | has 2 numbers in row 2
            covariance | 1 0 0; 0 -1 0; 0 0 1 | -1.0 in row 2, column 2; a variance must be positive
            covariance | 1 0.5 0; 0.4 1 0; 0 0 1 | not symmetric: it has 0.5 in row 1, column 2 but 0.4
            covariance | 1 3 0; 3 4 0; 0 0 1 | is a correlation of 1.5
            correlation | 2 0 0; 0 1 0; 0 0 1 | 1 on its diagonal
            correlation | 1 0.9 0.9; 0.9 1 -0.9; 0.9 -0.9 1 | the least eigenvalue is -0.8
            correlation | 1 -0.5 -0.5; -0.5 1 -0.5; -0.5 -0.5 1 | is singular
            std | 1 | covariance is missing
            """)
    void refusesWithCauseAndCure(String key, String matrix, String message) {
        assertThatThrownBy(() -> plugin().law(Setups.prior(Map.of(key, rows(matrix)), 3)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
