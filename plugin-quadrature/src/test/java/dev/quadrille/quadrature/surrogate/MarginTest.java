package dev.quadrille.quadrature.surrogate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarginTest {
    @ParameterizedTest
    @CsvSource({"0, 0.6, 0.8", "0.7, 0.7, 0.3", "0.5, 0.8, 0.4"})
    void aMeasuredErrorAddsAsItIsAndChanceInSquares(double measured, double bound, double room) {
        Margin margin = new Margin(measured, bound);
        assertThat(margin.roomIn(1)).isCloseTo(room, within(1e-15));
        assertThat(margin.with(room)).isCloseTo(1, within(1e-15));
    }
}
