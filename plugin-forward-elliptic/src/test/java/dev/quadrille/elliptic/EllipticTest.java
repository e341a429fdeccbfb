package dev.quadrille.elliptic;

import static dev.quadrille.elliptic.Study.at;
import static dev.quadrille.elliptic.Study.flux;
import static dev.quadrille.elliptic.Study.modes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.numerics.mesh.MeshSetting;
import dev.quadrille.numerics.mesh.TriangleMesh;
import dev.quadrille.testkit.AdjointContract;
import dev.quadrille.testkit.ForwardModelContract;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class EllipticTest {
    /** The model's and the adjoint's contracts, with every kind of unknown and probe. */
    abstract static class Contracts extends ForwardModelContract {
        abstract Study study();

        @Override
        public ForwardModel plugin() {
            return new Elliptic();
        }

        @Override
        protected ModelSetup setup() {
            return study().setup();
        }

        @Test
        void adjointAgreesWithDifferences() {
            EllipticSimulator simulator = study().prepare();
            double[] point = new SplittableRandom(1)
                    .doubles(simulator.parameters().size(), -0.9, 0.9)
                    .toArray();
            AdjointContract.check(simulator, point, 1e-3, 1e-9);
        }
    }

    private static Study interval(String left, String right) {
        return Study.interval(37)
                .with("coefficient", modes(3, 0.2, "sin(j*pi*x)/j", true))
                .with("source", modes(2, 1, "x^j", false))
                .side("left", left, modes(1, 1, "2", false))
                .side("right", right, modes(1, 0, "x", true))
                .probing(at(0), at(0.3), at(1), flux("left"), flux("right"), Map.of("quantity", "mean", "x-min", 0.6));
    }

    @Nested
    class IntervalWithTwoValues extends Contracts {
        @Override
        Study study() {
            return interval("value", "value");
        }
    }

    @Nested
    class IntervalWithFluxOnTheLeft extends Contracts {
        @Override
        Study study() {
            return interval("flux", "value");
        }
    }

    @Nested
    class IntervalWithFluxOnTheRight extends Contracts {
        @Override
        Study study() {
            return interval("value", "flux");
        }
    }

    @Nested
    class Plate extends Contracts {
        @Override
        Study study() {
            return Study.mesh(Study.PLATE)
                    .with("coefficient", modes(3, 2, "sin(j*x + y)/j", false))
                    .with("source", modes(2, 0, "y^j", true))
                    .side("wall", "value", modes(2, 1, "cos(j*y)", false))
                    .side("top", "flux", modes(2, 0, "x^j", false))
                    .probing(
                            at(0.01, 0.02),
                            at(1.5, 1),
                            flux("wall"),
                            flux("top"),
                            flux("pipe"),
                            Map.of("quantity", "mean", "region", "patch"),
                            Map.of("quantity", "mean", "x-max", 0.4));
        }
    }

    /** The values come from two independent solvers of the discrete equations. */
    @Test
    void matchesTheReferenceOnTheSquare() {
        double[] outputs = Study.square(32)
                .with("dirichlet", List.of("left", "bottom"))
                .with("source", "10 + 20*x*y")
                .with(
                        "coefficient",
                        modes(12, 0, "0.3/j^2 * cos((mod(j-1, 4) + 1)*pi*x) * cos(floor((j-1)/4)*pi*y)", true))
                .probing(at(0.25, 0.75), at(0.7, 0.31), at(1, 1), at(0.13, 0.41))
                .solve(0.19, -0.78, -0.65, -0.63, 2.44, 0.66, 0.87, -0.85, 0.9, -1.89, -2.24, 1.75);

        assertThat(outputs)
                .containsExactly(
                        new double[] {2.288512980324616, 2.6290139321159156, 5.843337595161583, 0.9108484066781721},
                        within(1e-12));
    }

    @Test
    void numbersParametersFromCoefficientToSourceToSidesAsWritten() {
        Study study = Study.interval(8)
                .with("coefficient", modes(1, 2, "1", false))
                .with("source", modes(1, 0, "1", false))
                .side("right", "value", modes(1, 0, "1", false))
                .side("left", "value", modes(1, 0, "1", false))
                .probing(at(0), at(1), at(0.5));

        assertThat(study.solve(0.5, 20, 3, 7)).containsExactly(new double[] {7, 3, 5 + 20 / 2.5 / 8}, within(1e-14));
    }

    @Test
    void givesTheWholeFields() {
        double[] fields = Study.interval(4)
                .with("coefficient", Map.of("mean", "if(x < 0.5, 1, 3)"))
                .side("right", "value", 8)
                .prepare()
                .withFields(List.of("coefficient", "solution"))
                .solve(new double[0]);

        assertThat(fields).containsExactly(new double[] {1, 1, 3, 3, 0, 3, 6, 7, 8}, within(1e-14));
    }

    /** Under the cells' areas, the modes of a covariance are orthogonal, and their squares add up to the share kept. */
    @Test
    void aCovarianceIsWeightedByTheCellsAreas() {
        EllipticSimulator simulator = Study.mesh(Study.PLATE)
                .with("source", Map.of("covariance", "exponential", "correlation-length", 1, "terms", 1))
                .with(
                        "coefficient",
                        Map.of("covariance", "exponential", "correlation-length", 1, "terms", 2, "log", true))
                .prepare();
        TriangleMesh mesh = Settings.of(Map.of("mesh", Study.PLATE)).get(MeshSetting.MESH);
        double[] first = simulator.withFields(List.of("coefficient")).solve(new double[] {1, 0, 0});
        double[] second = simulator.withFields(List.of("coefficient")).solve(new double[] {0, 1, 0});
        double area = 0;
        double square = 0;
        double product = 0;
        for (int cell = 0; cell < mesh.cells(); cell++) {
            area += mesh.area(cell);
            square += mesh.area(cell) * Math.log(first[cell]) * Math.log(first[cell]);
            product += mesh.area(cell) * Math.log(first[cell]) * Math.log(second[cell]);
        }
        assertThat(product).isCloseTo(0, within(1e-10));
        assertThat(simulator.facts().get(1).value()).isCloseTo(square / area, within(1e-10));
    }

    @Test
    void aCornerTakesTheMeanOfItsSidesValues() {
        assertThat(Study.square(1)
                        .side("top", "value", 4)
                        .probing(at(0, 1), at(0, 0))
                        .solve())
                .containsExactly(2, 0);
    }

    @Test
    void acceptsFormulasThatAreSingularOnlyWhereTheyAreNotTaken() {
        Study study = Study.square(4)
                .with("coefficient", Map.of("mean", "1/x"))
                .with("source", "log(x*y)")
                .side("right", "value", "1/x")
                .side("top", "flux", "1/sqrt(x)")
                .probing(at(1, 0.5));

        assertThat(study.solve()).containsExactly(1);
    }
}
