package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class NetworksTest {
    /** The reference is the closed form of the two-state model, with the density of lognormal noise. */
    @Test
    void felixSolvesAPetabProblem() {
        Outcome outcome = Outcome.of("solve", "../examples/receptor/problem.yaml", "--json");
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.number("logLikelihood")).isCloseTo(4.54133615, within(1e-5));
    }
}
