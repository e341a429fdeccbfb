package dev.quadrille.massaction.ode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.massaction.ode.graph.Program;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The coefficients, checked on a nonlinear system that depends on time, with the solution (1 / (1 + t), sin t). */
class OrderTest {
    private final Program step = new Step(
                    new Model()
                            .state("a", "1", "-a^2 + (b - sin(t))*a")
                            .state("b", "0", "cos(t) + (a*(1 + t) - 1)*exp(b) - b^2 + sin(t)^2")
                            .read("a", 1)
                            .equations(),
                    0)
            .compact();

    /** The errors at the end and within one step from t = 1, and the step's own estimate. */
    private double[] errors(double size) {
        double[] memory = step.evaluate(new double[] {1, 1 + size, size, 0.5, Math.sin(1), 1, 1});
        double[] advanced = step.outputs(Step.ADVANCE, memory);
        double[] extra = step.outputs(Step.INTERPOLATE, memory);
        double[] weights = Rodas5P.weights(0.3);
        double within = weights[0] * 0.5
                + weights[1] * advanced[0]
                + weights[2] * extra[0]
                + weights[3] * extra[2]
                + weights[4] * extra[4];
        return new double[] {
            Math.hypot(advanced[0] - 1 / (2 + size), advanced[1] - Math.sin(1 + size)),
            within - 1 / (2 + 0.3 * size),
            Math.sqrt(advanced[2]),
            Math.sqrt(extra[6])
        };
    }

    @Test
    void localErrorsFallLikeTheSixthAndFifthPowers() {
        double[] coarse = errors(0.04);
        double[] fine = errors(0.02);
        double[] orders = new double[coarse.length];
        Arrays.setAll(orders, k -> Math.log(coarse[k] / fine[k]) / Math.log(2));
        assertThat(orders).containsExactly(new double[] {6, 5, 5, 5}, within(0.25));
    }
}
