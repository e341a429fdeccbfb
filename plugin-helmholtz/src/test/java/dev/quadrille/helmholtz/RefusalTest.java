package dev.quadrille.helmholtz;

import static dev.quadrille.helmholtz.Particle.far;
import static dev.quadrille.helmholtz.Particle.near;
import static dev.quadrille.helmholtz.Particle.plus;
import static dev.quadrille.helmholtz.Particle.section;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
    private static final Particle GLASS = Particle.of("te", 2, 1.5, 0).probing(far("abs", 0));

    private static void assertRefused(Particle particle, String cause) {
        assertThatThrownBy(particle::prepare).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "1; cos(phi); can fall to 0",
                "1; cos(phi - 0.1); clear of zero",
                "1 + phi/50; 0.1; not periodic: its mean is 1 at phi = 0, but 1.126",
                "1; 0.1*cos(1.5*phi); not periodic: its mode for j = 1",
                "1; 0.1*sin(phi/2); has the slope 0.05 at phi = 0, but -0.05",
                "1; 0.1*between(phi, 1, 2); too rough",
                "1; 0.1*abs(sin(phi - 1)); too rough",
                "1; 0.01*cos(4096*phi); frequency above 2048",
                "101; 0.1; above the limit of 200",
                "1e-5; 1e-6; below the limit of 0.0001"
            })
    void badShapes(String mean, String mode, String cause) {
        assertRefused(GLASS.shaped(1, mean, mode, false), cause);
    }

    @Test
    void aGaussianPriorNeedsTheLogarithm() {
        assertThatThrownBy(() -> GLASS.shaped(1, 1, "0.01", false).prepare(Interval.REAL_LINE))
                .hasMessageContaining("log = true");
    }

    @Test
    void aRadiusTakesNoCovariance() {
        assertRefused(
                GLASS.with("radius", Map.of("terms", 4, "covariance", "exponential", "correlation-length", 1)),
                "radius.co");
    }

    @Test
    void badMaterials() {
        assertRefused(GLASS.with("index", List.of(0.2, -3)), "imaginary > 0");
        assertRefused(GLASS.with("index", "1.5+2i"), "[real, imaginary]");
        assertRefused(GLASS.with("index", List.of(0, 1)), "no solution");
        assertRefused(GLASS.with("index", List.of(1, 300)), "above the limit of 400");
        assertRefused(GLASS.with("boundary", "sound-soft"), "index has no meaning");
        assertRefused(Particle.of("soft", 1, 0, 0).with("boundary", "penetrable"), "index is missing");
        Map<String, ?> row = Map.of("wavelength", 0.5, "n", 1, "k", 2);
        assertRefused(GLASS.with("index", Map.of("rows", List.of(row))), "covers 0.5 to 0.5");
        assertRefused(GLASS.with("index", Map.of("rows", List.of(row, plus(row, "n", 2)))), "another index");
    }

    @Test
    void badProbes() {
        assertRefused(GLASS.probing(Map.of("quantity", "far-abs")), "angle is missing");
        assertRefused(GLASS.probing(plus(section("scattering"), "angle", 1)), "belongs to the far field");
        assertRefused(GLASS.probing(near("abs", 1e7, 0)), "use the far field");
        assertRefused(GLASS.with("wavelength", 3), "keep one");
        assertRefused(GLASS.with("accuracy", 0), "from 1e-12");
    }
}
