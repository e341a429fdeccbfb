package dev.quadrille.numerics.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GeometryTest {
    private static final TriangleMesh BRACKET = GmshReader.read(Path.of("src/test/resources/gmsh/bracket-41.msh"));

    @Property(seed = "1", tries = 200)
    void locatesPointsOfTheSquare(
            @ForAll @IntRange(min = 1, max = 20) int n,
            @ForAll @DoubleRange(min = -0.2, max = 1.2) double x,
            @ForAll @DoubleRange(min = -0.2, max = 1.2) double y) {
        TriangleMesh mesh = TriangleMesh.square(n);
        OptionalInt cell = new CellLocator(mesh).cellAt(x, y);

        assertThat(cell.isPresent()).isEqualTo(x >= 0 && x <= 1 && y >= 0 && y <= 1);
        cell.ifPresent(found -> {
            double sum = 0;
            for (int k = 0; k < 3; k++) {
                double shape = LinearElements.shape(mesh, found, k, x, y);
                int node = mesh.corner(found, k);
                assertThat(shape).isGreaterThan(-1e-13);
                sum += shape * (1 + mesh.x(node) - 2 * mesh.y(node));
            }
            assertThat(sum).isCloseTo(1 + x - 2 * y, within(1e-13));
        });
    }

    @Test
    void findsNoCellInANotch() {
        CellLocator locator = new CellLocator(BRACKET);

        assertThat(locator.cellAt(1.001, 1.001)).isEmpty();
        assertThat(locator.cellAt(1 + 1e-12, 1.5)).isPresent();
    }

    @Test
    void integratesALinearFunctionOverABox() {
        Interval xRange = new Interval(0.3, 7);
        Interval yRange = new Interval(Double.NEGATIVE_INFINITY, 0.9);
        double integral = 0;
        for (int cell : new CellLocator(BRACKET).cellsNear(xRange, yRange)) {
            double[] shares = LinearElements.shapeIntegrals(BRACKET, cell, xRange, yRange);
            for (int k = 0; k < 3; k++) {
                integral += shares[k] * (BRACKET.x(BRACKET.corner(cell, k)) + BRACKET.y(BRACKET.corner(cell, k)));
            }
        }

        assertThat(integral).isCloseTo(1.7 * 0.9 * (1.15 + 0.45), within(1e-14));
    }

    @Test
    void aMeshIsEitherASquareOrAFile() {
        assertThat(Settings.of(Map.of("mesh", Map.of("square", 3)))
                        .get(MeshSetting.MESH)
                        .cells())
                .isEqualTo(18);
        assertThatThrownBy(() -> Settings.of(Map.of("mesh", Map.of())).get(MeshSetting.MESH))
                .hasMessageContaining("either square or file");
    }
}
