package dev.quadrille.parabolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.testkit.MultilevelContract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LevelsTest {
    @Test
    void levelsTendToTheContinuousSolutionAtSecondOrder() {
        ParabolicSimulator simulator = new Study(
                        8, 16, 0.1, "0", "sin(pi*x)", Map.of("terms", 1, "mean", 1, "mode", 0.5))
                .prepare(new double[] {0.1, 0.5});
        double[] point = {0.4};
        MultilevelContract.check(simulator, point, 4, 3.9);
        assertThat(simulator.atLevel(6).solve(point)[0])
                .isCloseTo(Math.exp(-1.2 * Math.PI * Math.PI * 0.1), within(1e-5));
    }

    @Test
    void aSourceThatMustBeSteppedMakesLevelsDearerAndFewer() {
        List<MeshLevel> separable =
                new Study(64, 64, 1, "t*x", "0", Study.BLOCKS).prepare().levels();
        List<MeshLevel> stepped =
                new Study(64, 64, 1, "abs(x - t)", "0", Study.BLOCKS).prepare().levels();
        assertThat(separable).contains(new MeshLevel(1, "128 cells and 256 steps", 2));
        assertThat(stepped)
                .contains(new MeshLevel(1, "128 cells and 256 steps", 8))
                .hasSizeLessThan(separable.size());
    }
}
