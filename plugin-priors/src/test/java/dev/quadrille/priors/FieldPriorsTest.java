package dev.quadrille.priors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Settings;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.prior.FieldPriorSetup;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.mesh.TriangleMesh;
import dev.quadrille.numerics.probability.Normal;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldPriorsTest {
    private record Setup(Settings settings, Domain domain) implements FieldPriorSetup {}

    private static GaussianLaw law(Prior prior, Map<String, ?> settings, Mesh mesh) {
        return (GaussianLaw) prior.law(new Setup(Settings.of(settings), new Domain(mesh)));
    }

    private static Mesh square(int n) {
        return TriangleMesh.square(n).shape(Mesh.Location.NODES);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aCorrelationLengthGivesTheStandardDeviationUpToTheBoundary(int dimension) {
        Mesh mesh = dimension == 1 ? Mesh.unitInterval(64, Mesh.Location.NODES) : square(64);
        GaussianLaw law = law(new SpdePrior(), Map.of("correlation-length", 0.25, "std", 3), mesh);
        double[] variances = law.variances();
        int centre = variances.length / 2;
        assertThat(Math.sqrt(variances[centre])).isCloseTo(3, within(0.05));
        assertThat(Arrays.stream(variances).map(Math::sqrt))
                .allSatisfy(std -> assertThat(std).isBetween(2.4, 3.4));
        double[] unit = new double[variances.length];
        unit[centre] = 1;
        assertThat(law.root(law.root(unit, true), false)[centre + 16] / variances[centre])
                .isCloseTo(0.14, within(0.01));
    }

    @Test
    void rootVariancesAndDensityBelongToOneLaw() {
        GaussianLaw law = law(new SpdePrior(), Map.of("gamma", 0.1, "delta", 2, "mean", "x - y"), square(7));
        int n = law.dimension();
        double[] z = Vectors.gaussian(n, new SplittableRandom(1));
        double[] deviation = law.root(z, false);
        double[] variances = law.variances();
        Basis rows = new Basis();
        double logDeterminant = 0;
        for (int i = 0; i < n; i++) {
            double[] unit = new double[n];
            unit[i] = 1;
            double[] row = law.root(unit, true);
            assertThat(Vectors.dot(row, z)).isCloseTo(deviation[i], within(1e-12));
            assertThat(Vectors.dot(row, row)).isCloseTo(variances[i], within(1e-12));
            logDeterminant += Math.log(rows.include(row, 0)[i]);
        }
        double[] point = new double[n];
        law.fromStandard(z, point);
        assertThat(point[7] - deviation[7]).isCloseTo(1, within(1e-14));
        assertThat(law.logDensity(point))
                .isCloseTo(Arrays.stream(z).map(Normal::logDensity).sum() - logDeterminant, within(1e-9));
    }

    @Test
    void whiteNoiseFollowsTheMeshWidth() {
        assertThat(law(new WhiteNoisePrior(), Map.of("beta", 4), square(8)).variances()[5])
                .isCloseTo(16, within(1e-12));
    }

    @Test
    void refusesAMixtureOfTheTwoForms() {
        assertThatThrownBy(() -> law(new SpdePrior(), Map.of("gamma", 1, "std", 1), square(2)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("either gamma and delta");
    }
}
