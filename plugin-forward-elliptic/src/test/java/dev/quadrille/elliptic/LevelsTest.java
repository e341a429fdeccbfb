package dev.quadrille.elliptic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.testkit.MultilevelContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LevelsTest {
    private static final double[] POINT = {0.7, -0.4};

    private static Study smooth(Study study) {
        return study.with("source", "1 + x").with("coefficient", Study.modes(2, 0, "0.3 * cos(j * x)", true));
    }

    @Test
    void theIntervalAndTheSquareConvergeAtSecondOrder() {
        MultilevelContract.check(
                smooth(Study.interval(20)).probing(Study.at(0.5)).prepare(), POINT, 3, 3.8);
        MultilevelContract.check(
                smooth(Study.square(8)).probing(Study.at(0.5, 0.25)).prepare(), POINT, 2, 3.8);
    }

    @Test
    void theOrderIsSteadyBetweenNodesToo() {
        EllipticSimulator square =
                smooth(Study.square(16)).probing(Study.at(0.31, 0.7)).prepare();
        double own = square.solve(POINT)[0];
        double next = square.atLevel(1).solve(POINT)[0];
        assertThat((next - own) / (square.atLevel(2).solve(POINT)[0] - next)).isCloseTo(4, within(0.1));
    }

    @Test
    void aGmshMeshIsRefinedWithItsSides() {
        EllipticSimulator plate = smooth(Study.mesh(Study.PLATE))
                .probing(Map.of("quantity", "mean"), Study.flux("all"))
                .prepare();
        assertThat(plate.levels().getFirst().number()).isZero();
        MultilevelContract.check(plate, POINT, 2, 2);
        // The source is linear, so its integral, which is the whole flux, is exact on the same polygon.
        assertThat(plate.atLevel(1).solve(POINT)[1]).isCloseTo(plate.solve(POINT)[1], within(1e-10));
    }

    @Test
    void aJumpBesideANodeDoesNotHideFromTheLevels() {
        Map<String, ?> layers = Map.of("mean", "1 + (x > 0.501)");
        for (Study study : List.of(
                Study.interval(8).probing(Study.at(0.5)), Study.square(8).probing(Study.at(0.5, 0.5)))) {
            EllipticSimulator simulator = study.with("coefficient", layers)
                    .with("dirichlet", List.of())
                    .side("left", "value", 0)
                    .side("right", "value", 1)
                    .prepare();
            double own = simulator.solve(new double[0])[0];
            double error = Math.abs(own - 0.5 / (0.501 + 0.499 / 2));
            assertThat(simulator.atLevel(2).solve(new double[0])[0]).isCloseTo(own, within(1e-12));
            assertThat(Math.abs(simulator.atLevel(1).solve(new double[0])[0] - own))
                    .isGreaterThan(error);
        }
    }

    @Test
    void modesOfACovarianceAreRefused() {
        EllipticSimulator simulator = Study.interval(16)
                .with(
                        "coefficient",
                        Map.of("terms", 2, "log", true, "covariance", "exponential", "correlation-length", 1))
                .prepare();
        assertThatThrownBy(simulator::levels)
                .isInstanceOf(InputException.class)
                .hasMessageContaining("would differ between mesh levels");
    }
}
