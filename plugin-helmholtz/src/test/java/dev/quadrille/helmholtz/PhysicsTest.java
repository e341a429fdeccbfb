package dev.quadrille.helmholtz;

import static dev.quadrille.helmholtz.Particle.far;
import static dev.quadrille.helmholtz.Particle.near;
import static dev.quadrille.helmholtz.Particle.plus;
import static dev.quadrille.helmholtz.Particle.section;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Closed forms, and identities that the discretisation does not build in. */
class PhysicsTest {
    private static final double[] RADII = {0.4, 0.999999, 1.000001, 1.05, 3};

    @ParameterizedTest
    @CsvFileSource(resources = "/mie.csv")
    void circlesGiveTheMieSeries(String kind, double k, double n, double kappa, String values) {
        double[] mie =
                Stream.of(values.split(" ")).mapToDouble(Double::parseDouble).toArray();
        Particle circle = Particle.of(kind, k, n, kappa)
                .with("incidence", 0.5)
                .probing(section("scattering"), section("extinction"), far("real", 1.4), far("imag", 1.4));
        assertMie(circle.solve(), mie);
        for (double radius : RADII) {
            circle = circle.probing(near("real", radius, 1.4), near("imag", radius, 1.4));
        }
        assertMie(circle.solve(), mie);
    }

    private static void assertMie(double[] found, double[] mie) {
        for (int i = 0; i < found.length; i++) {
            double size = i < 2 ? mie[i] : i < 4 ? Math.sqrt(mie[0] / (2 * Math.PI)) : Math.max(1, Math.abs(mie[i]));
            assertThat(found[i]).as("output %d", i).isCloseTo(mie[i], within(1e-9 * size));
        }
    }

    /** The nodes of a circle off the centre are uneven, so every term of the kernels takes part. */
    @ParameterizedTest
    @CsvSource({"soft,3,0,0", "tm,2,2,0", "te,0.01,1.5,0", "te,5,0.2,3"})
    void movingACircleChangesOnlyThePhase(String kind, double k, double n, double kappa) {
        Particle centred = Particle.of(kind, k, n, kappa).probing(section("extinction"), far("abs", 2));
        Particle moved = centred.with("radius", Map.of("mean", "0.4*sin(phi) + sqrt(1 - (0.4*cos(phi))^2)"));
        for (double x : new double[] {0, 0.9, 1 - 1e-9, 1 - 1e-15, 1, 1 + 1e-12, 1.001, -1.2, 500}) {
            centred = centred.probing(Map.of("quantity", "near-real", "x", x, "y", 0));
            moved = moved.probing(Map.of("quantity", "near-real", "x", x, "y", 0.4));
        }
        double[] expected = centred.solve();
        double[] found = moved.solve();
        for (int i = 0; i < found.length; i++) {
            assertThat(found[i]).as("output %d", i).isCloseTo(expected[i], within(1e-9 * (i < 2 ? expected[i] : 1)));
        }
    }

    @Property(tries = 12, seed = "1")
    void randomParticlesKeepTheOpticalTheoremAndReciprocity(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double k = random.nextDouble(0.3, 5);
        double in = random.nextDouble(7);
        double out = random.nextDouble(7);
        double[] g = Particle.of(
                        List.of("soft", "tm", "te").get(random.nextInt(3)),
                        k,
                        random.nextDouble(0.2, 2.5),
                        random.nextBoolean() ? 0 : random.nextDouble(3))
                .with("incidence", in)
                .shaped(6, 1, "0.15/j * " + Particle.FOURIER, false)
                .probing(section("scattering"), section("absorption"), section("extinction"))
                .probing(far("real", in), far("imag", in), far("real", out), far("imag", out))
                .probing(
                        plus(far("real", in + Math.PI), "incidence", out + Math.PI),
                        plus(far("imag", in + Math.PI), "incidence", out + Math.PI))
                .solve(random.doubles(6, -1, 1).toArray());
        double amplitude = Math.sqrt(g[0] / (2 * Math.PI));
        assertThat(g[1]).isNotNegative();
        assertThat(g[0] + g[1]).isEqualTo(g[2]);
        assertThat(-Math.sqrt(4 * Math.PI / k) * (g[3] - g[4])).isCloseTo(g[2], within(2e-9 * g[2]));
        assertThat(Math.hypot(g[5] - g[7], g[6] - g[8])).isLessThan(2e-9 * amplitude);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-9, 1e6})
    void theUnitOfLengthIsFree(double unit) {
        Particle particle = Particle.of("te", 2, 0.2, 3).probing(section("absorption"), far("abs", 1));
        double[] plain = particle.shaped(1, 1, "0.1*cos(2*phi)", false).solve(0.7);
        double[] scaled = particle.with("wavenumber", 2 / unit)
                .shaped(1, unit, unit + "*0.1*cos(2*phi)", false)
                .solve(0.7);
        assertThat(new double[] {scaled[0] / unit, scaled[1] / Math.sqrt(unit)}).containsExactly(plain, within(1e-9));
    }

    @Test
    void anIndexOfOneScattersNothing() {
        double[] found = Particle.of("te", 3, 1, 0)
                .shaped(1, 1, "0.2*cos(3*phi)", false)
                .probing(far("abs", 0), section("extinction"), near("real", 0.5, 0))
                .solve(1);
        assertThat(found).containsExactly(new double[] {0, 0, Math.cos(1.5)}, within(1e-9));
    }
}
