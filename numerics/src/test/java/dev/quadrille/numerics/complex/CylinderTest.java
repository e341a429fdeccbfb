package dev.quadrille.numerics.complex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class CylinderTest {
    @ParameterizedTest
    @CsvFileSource(resources = "/cylinder.csv")
    void agreesWithArbitraryPrecision(String line) {
        double[] parts =
                Stream.of(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
        Complex z = new Complex(parts[0], parts[1]);
        Cylinder j = Cylinder.bessel(z);
        Cylinder h = Cylinder.hankelWithoutPole(z);
        List<Complex> found = List.of(j.order0(), j.order1(), h.order0(), h.order1());
        for (int f = 0; f < found.size(); f++) {
            Complex exact = new Complex(parts[2 + 2 * f], parts[3 + 2 * f]);
            double size = Math.max(exact.abs(), f < 2 && z.abs() > 1 ? 1 / Math.sqrt(z.abs()) : 0);
            assertThat(found.get(f).minus(exact).abs() / size)
                    .as("function %d", f)
                    .isLessThan(3e-14);
        }
    }

    @Property(tries = 200, seed = "1")
    void keepsTheWronskian(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Complex z = Complex.polar(random.nextDouble(0.01, 60), random.nextDouble(0.03));
        Cylinder j = Cylinder.bessel(z);
        Cylinder h = Cylinder.hankelWithoutPole(z);
        Complex pole = z.inverse().times(new Complex(0, 2 / Math.PI));
        Complex wronskian =
                j.order1().times(h.order0()).minus(j.order0().times(h.order1().minus(pole)));
        assertThat(wronskian.minus(pole).abs()).isLessThan(3e-14 * pole.abs());
    }

    @Test
    void phasesAgreeWithTheLibrary() {
        double[] angles = new SplittableRandom(1)
                .doubles(2000, -1, 1)
                .map(x -> 1e9 * Math.pow(x, 15))
                .toArray();
        ComplexVector phases = new ComplexVector(angles.length);
        phases.setPhases(angles);
        for (int i = 0; i < angles.length; i++) {
            assertThat(phases.get(i).minus(Complex.polar(1, angles[i])).abs()).isLessThan(1e-15);
        }
    }

    @Test
    void fourierSeriesRecoverTheirCoefficients() {
        double[] series = new SplittableRandom(1).doubles(63, -1, 1).toArray();
        double[] samples = new double[64];
        Arrays.setAll(samples, i -> Fourier.sum(series, 2 * Math.PI * i / 64));
        assertThat(new Fourier(64).series(samples)).containsExactly(series, within(1e-13));
        assertThat(Fourier.sum(new double[] {1, 0, 2, 3, 0}, 0.7))
                .isCloseTo(1 + 2 * Math.sin(0.7) + 3 * Math.cos(1.4), within(1e-14));
    }
}
