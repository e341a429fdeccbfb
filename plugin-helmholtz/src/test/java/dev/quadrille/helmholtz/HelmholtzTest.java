package dev.quadrille.helmholtz;

import static dev.quadrille.helmholtz.Particle.FOURIER;
import static dev.quadrille.helmholtz.Particle.far;
import static dev.quadrille.helmholtz.Particle.near;
import static dev.quadrille.helmholtz.Particle.plus;
import static dev.quadrille.helmholtz.Particle.section;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.testkit.AdjointContract;
import dev.quadrille.testkit.ForwardModelContract;
import dev.quadrille.testkit.MultilevelContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HelmholtzTest extends ForwardModelContract {
    @Override
    public ForwardModel plugin() {
        return new Helmholtz();
    }

    @Override
    protected ModelSetup setup() {
        return probed("te", 0.3, 2, false).setup(new Interval(-1, 1));
    }

    private static Particle probed(String kind, double n, double kappa, boolean log) {
        return Particle.of(kind, 1.5, n, kappa)
                .shaped(3, log ? "0.05*sin(phi)" : "1 + 0.05*sin(phi)", "0.08/j^2 * " + FOURIER, log)
                .probing(far("real", 1), far("imag", 1), plus(far("abs", 2), "incidence", 0.4))
                .probing(section("scattering"), section("absorption"), plus(section("extinction"), "wavelength", 7))
                .probing(near("real", 0.7, 1), near("imag", 1.2, 2), near("abs", 4, 3));
    }

    @ParameterizedTest
    @CsvSource({"soft,0,0,false,1e-9", "tm,1.7,0,true,1e-9", "te,0.3,4,false,1e-9", "te,1.5,0.2,true,1e-2"})
    void derivativesAreThoseOfTheDiscreteModel(String kind, double n, double kappa, boolean log, double accuracy) {
        HelmholtzSimulator simulator =
                probed(kind, n, kappa, log).with("accuracy", accuracy).prepare();
        AdjointContract.check(simulator, new double[] {0.4, -0.7, 0.5}, 1e-2, 1e-8);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1e-7, 0, 1e-11})
    void derivativesHoldOnTheBoundary(double height) {
        HelmholtzSimulator simulator = Particle.of("tm", 2, 1.5, 0)
                .shaped(1, 1, "0.1*cos(2*phi)", false)
                .probing(near("real", 1 + height, 0))
                .prepare();
        AdjointContract.check(simulator, new double[] {0}, 1e-5, 1e-5);
    }

    @ParameterizedTest
    @CsvSource({"soft,0,0", "tm,3,0", "te,0.2,5"})
    void outputsAreSmoothToTheStatedAccuracy(String kind, double n, double kappa) {
        HelmholtzSimulator simulator = probed(kind, n, kappa, false).prepare();
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 10; trial++) {
            double[] y = random.doubles(3, -1, 1).toArray();
            double[][] g = new double[3][];
            Arrays.setAll(g, step -> simulator.solve(new double[] {y[0] + 1e-8 * step, y[1], y[2] - 1e-8 * step}));
            for (int i = 0; i < g[0].length; i++) {
                double stated = simulator.accuracy(i).at(g[1][i]);
                assertThat(Math.abs(g[0][i] - 2 * g[1][i] + g[2][i])).isLessThanOrEqualTo(2 * stated);
                assertThat(stated).isLessThan(1e-11);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"soft,0,0,200,3,1e-9", "te,1.5,0,10,2,1e-9", "te,0.2,3,40,3,1e-6", "tm,2,0,6,1,1e-4"})
    void oneResolutionServesThePrior(String kind, double n, double kappa, int terms, int decay, double accuracy) {
        Particle particle = Particle.of(kind, 2, n, kappa)
                .shaped(terms, 1, "0.15/j^" + decay + " * " + FOURIER, false)
                .probing(far("real", 0.3), far("imag", 2.9));
        Simulator simulator = particle.with("accuracy", accuracy).prepare();
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 3; trial++) {
            double[] corner = random.doubles(terms, -1, 1).map(Math::signum).toArray();
            assertThat(simulator.solve(corner))
                    .containsExactly(particle.with("accuracy", accuracy / 100).solve(corner), within(accuracy / 2));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {-6, 6, 10})
    void aGaussianPriorIsResolvedFarOut(double y) {
        Particle particle = Particle.of("soft", 2, 0, 0)
                .shaped(1, 0, "0.05*cos(4*phi)", true)
                .probing(far("abs", 1));
        assertThat(particle.prepare(Interval.REAL_LINE).solve(new double[] {y}))
                .containsExactly(particle.with("accuracy", 1e-11).solve(y), within(1e-9));
    }

    @Test
    void theReachIsThePriorsOwn() {
        Particle particle = Particle.of("soft", 2, 0, 0).probing(far("abs", 1));
        ModelSetup wide = particle.shaped(1, 0, "cos(4*phi)", true).setup(Interval.REAL_LINE);
        JointLaw prior = new SupportLaw(List.of(new Interval(-0.25, 0.25)));
        assertThat(new Helmholtz()
                        .prepare(new WithPrior(wide.settings(), wide.probes(), prior))
                        .facts())
                .isEqualTo(
                        particle.shaped(1, 0, "0.25*cos(4*phi)", true).prepare().facts());
    }

    private record WithPrior(Settings settings, List<Settings> probes, JointLaw prior) implements ModelSetup {
        @Override
        public List<Interval> supportOf(List<Parameter> parameters) {
            return List.of(Interval.REAL_LINE);
        }

        @Override
        public Optional<JointLaw> priorOf(List<Parameter> parameters) {
            return Optional.of(prior);
        }
    }

    /** To second order, a ripple a cos(m phi) far below the wavelength enlarges a sound-soft circle by m a^2 / 2. */
    @Test
    void aFineRippleIsNotOverlooked() {
        Particle particle = Particle.of("soft", 1, 0, 0).with("accuracy", 1e-8).probing(section("scattering"));
        double circle = particle.solve()[0];
        double larger =
                particle.with("radius", Map.of("mean", 1 + 96 * 1e-8 / 2)).solve()[0];
        double rippled =
                particle.with("radius", Map.of("mean", "1 + 1e-4*cos(96*phi)")).solve()[0];
        assertThat((rippled - circle) / (larger - circle)).isCloseTo(1, within(0.03));
    }

    @Test
    void eachWavelengthTakesItsIndexFromTheTable(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("metal.csv"), "wavelength;n;k;source\n7;0,2;4;fit\n3;1,0;2;\n");
        double[] spectrum = Particle.of("te", 1, 0, 0)
                .with("index", Map.of("file", file.toString()))
                .probing(plus(section("absorption"), "wavelength", 4), plus(section("absorption"), "wavelength", 7))
                .solve();
        assertThat(spectrum[0])
                .isCloseTo(
                        Particle.of("te", Math.PI / 2, 0.8, 2.5)
                                .probing(section("absorption"))
                                .solve()[0],
                        within(1e-9));
        assertThat(spectrum[1])
                .isCloseTo(
                        Particle.of("te", 2 * Math.PI / 7, 0.2, 4)
                                .probing(section("absorption"))
                                .solve()[0],
                        within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void levelsConverge(int finest) {
        HelmholtzSimulator simulator =
                probed("te", 1.5, 0.1, false).with("accuracy", 1e-7).prepare();
        MultilevelContract.check(simulator, new double[] {0.9, -0.7, 0.5}, finest, 3);
    }

    @Test
    void noLevelIsBlindToARipple() {
        HelmholtzSimulator simulator = Particle.of("soft", 1, 0, 0)
                .shaped(1, 1, "0.002*cos(40*phi)", false)
                .probing(section("scattering"))
                .prepare();
        Simulator coarsest = simulator.atLevel(simulator.levels().getFirst().number());
        assertThat(coarsest.solve(new double[] {1})[0] - coarsest.solve(new double[] {0})[0])
                .isGreaterThan(1e-4);
    }

    @Test
    void theRadiusIsAField() {
        HelmholtzSimulator simulator = Particle.of("soft", 1, 0, 0)
                .shaped(1, 0, "0.1*sin(2*phi)", true)
                .probing(far("abs", 0))
                .prepare();
        Shape shape = simulator.fields().getFirst().shape();
        double[] outputs = simulator.withFields(List.of("radius")).solve(new double[] {0.5});
        assertThat(outputs).hasSize(1 + shape.size()).startsWith(simulator.solve(new double[] {0.5}));
        for (int i = 0; i < shape.size(); i++) {
            double phi = shape.coordinates(i).getFirst().number();
            assertThat(outputs[1 + i]).isCloseTo(Math.exp(0.05 * Math.sin(2 * phi)), within(1e-14));
        }
    }
}
