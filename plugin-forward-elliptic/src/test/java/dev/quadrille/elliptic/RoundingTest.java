package dev.quadrille.elliptic;

import static dev.quadrille.elliptic.Study.at;
import static dev.quadrille.elliptic.Study.flux;
import static dev.quadrille.elliptic.Study.modes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stated accuracy holds, and is near rounding, on problems whose discrete solution is known exactly. */
class RoundingTest {
    private static void assertWithinAccuracy(Study study, double[] point, double... exact) {
        EllipticSimulator simulator = study.prepare();
        double[] outputs = simulator.solve(point);
        for (int i = 0; i < exact.length; i++) {
            double accuracy = simulator.accuracy(i).at(exact[i]);
            assertThat(outputs[i]).as("output %d", i).isCloseTo(exact[i], within(accuracy));
            assertThat(accuracy).isLessThan(1e-12 * (exact[i] == 0 ? 1 : Math.abs(exact[i])));
        }
    }

    /** A unit flux crosses three layers, of which the middle one has another u. */
    @ParameterizedTest
    @CsvSource({"1, 2048, 0", "1, 2048, 30", "1, 2048, -30", "1, 262144, 1", "2, 128, 0", "2, 128, 90", "2, 128, -90"})
    void layersOfAnyContrast(int dimension, int cells, double logContrast) {
        Study study = (dimension == 1 ? Study.interval(cells) : Study.square(cells))
                .with("coefficient", modes(1, 0, "between(x, 0.25, 0.75)", true))
                .with("dirichlet", List.of("left"))
                .side("right", "flux", -1)
                .probing(dimension == 1 ? at(0.25) : at(0.25, 0.5), dimension == 1 ? at(1) : at(1, 1), flux("left"));

        assertWithinAccuracy(study, new double[] {logContrast}, 0.25, 0.5 + 0.5 / Math.exp(logContrast), 1);
    }

    @Test
    void aWeakLayerBetweenTwoValuesCostsNoDigits() {
        Study study = Study.interval(1024)
                .with("coefficient", Map.of("mean", "if(between(x, 0.5, 0.5 + 1/1024), 1e-200, 1)"))
                .with("source", 1)
                .probing(at(0.5), flux("left"));

        assertWithinAccuracy(study, new double[0], 0.125 + 0.25 / 1024, 0.5 + 0.5 / 1024);
    }

    @Test
    void aFluxUnderALargeOffsetKeepsItsDigits() {
        Study study = Study.interval(4096)
                .side("left", "value", 11)
                .side("right", "value", 10)
                .probing(flux("right"));

        assertWithinAccuracy(study, new double[0], 1);
    }

    @Test
    void anOutputThatCancelsHasAnAbsoluteAccuracy() {
        Map<String, ?> odd = modes(1, 0, "sin(2*pi*x)", false);

        assertWithinAccuracy(Study.interval(100).with("source", odd).probing(at(0.5)), new double[] {0.7}, 0);
        assertWithinAccuracy(
                Study.square(50).with("source", odd).probing(at(0.5, 0.5), flux("all")), new double[] {0.7}, 0, 0);
    }
}
