package dev.quadrille.elliptic;

import static dev.quadrille.elliptic.Study.at;
import static dev.quadrille.elliptic.Study.flux;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Settings;
import dev.quadrille.numerics.mesh.MeshSetting;
import dev.quadrille.numerics.mesh.TriangleMesh;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Manufactured solutions: q = exp(x) cos(y) + y and u = 1 + x + y in 2D, and their values at y = 0 in 1D. */
class ConvergenceTest {
    private static final String Q = "exp(x)*cos(y) + y";
    private static final String FLUX_X = "(-(1 + x + y)*exp(x)*cos(y))";
    private static final String FLUX_Y = "(-(1 + x + y)*(1 - exp(x)*sin(y)))";
    private static final double E = Math.E;

    @TempDir
    Path folder;

    /** Dirichlet sides meet at the origin, flux sides at (1, 1), and one of each at the other corners. */
    private static Study manufactured(Study square) {
        return square.with("coefficient", Map.of("mean", "1 + x + y"))
                .with("source", "exp(x)*(sin(y) - cos(y)) - 1")
                .side("left", "value", Q)
                .side("bottom", "value", Q)
                .side("right", "flux", FLUX_X)
                .side("top", "flux", FLUX_Y)
                .probing(flux("left"), flux("bottom"), flux("right"), Map.of("quantity", "mean", "x-min", 0.5));
    }

    /** The errors of the probes, then the root mean square error at the nodes. */
    private static double[] errors(Map<String, ?> mesh) {
        double[] outputs = manufactured(Study.mesh(mesh))
                .prepare()
                .withFields(List.of("solution"))
                .solve(new double[0]);
        double weighted = 2 * Math.sin(1) + Math.cos(1) - 1;
        double[] exact = {weighted, 1.5, -E * (weighted + Math.sin(1)), 2 * (E - Math.sqrt(E)) * Math.sin(1) + 0.5};
        double[] errors = new double[exact.length + 1];
        Arrays.setAll(errors, i -> i < exact.length ? Math.abs(outputs[i] - exact[i]) : 0);
        TriangleMesh triangles = Settings.of(Map.of("mesh", mesh)).get(MeshSetting.MESH);
        double[] q = Arrays.copyOfRange(outputs, exact.length, outputs.length);
        errors[exact.length] = Math.sqrt(IntStream.range(0, q.length)
                .mapToDouble(i -> q[i] - Math.exp(triangles.x(i)) * Math.cos(triangles.y(i)) - triangles.y(i))
                .map(error -> error * error)
                .average()
                .orElseThrow());
        return errors;
    }

    private static void assertSecondOrder(double[] coarse, double[] eightTimesFiner) {
        for (int i = 0; i < coarse.length; i++) {
            assertThat(Math.log(coarse[i] / eightTimesFiner[i]) / Math.log(8))
                    .as("order %d", i)
                    .isBetween(1.8, 2.4);
        }
    }

    @Test
    void onTheSquare() {
        assertSecondOrder(errors(Map.of("square", 8)), errors(Map.of("square", 64)));
    }

    @Test
    void onUnstructuredMeshes() throws IOException {
        assertSecondOrder(errors(irregular(12)), errors(irregular(96)));
    }

    @ParameterizedTest
    @CsvSource({"value, 1, value, exp(1)", "flux, 1, value, exp(1)", "value, 1, flux, -2*exp(1)"})
    void onTheInterval(String left, String onLeft, String right, String onRight) {
        IntFunction<double[]> errors = cells -> {
            double[] outputs = Study.interval(cells)
                    .with("coefficient", Map.of("mean", "1 + x"))
                    .with("source", "-(2 + x)*exp(x)")
                    .side("left", left, onLeft)
                    .side("right", right, onRight)
                    .probing(at(0.5), Map.of("quantity", "mean"), flux("left"), flux("right"))
                    .solve();
            assertThat(new double[] {outputs[2], outputs[3]})
                    .containsExactly(new double[] {1, -2 * E}, within(1.0 / cells / cells));
            return new double[] {Math.abs(outputs[0] - Math.sqrt(E)), Math.abs(outputs[1] - (E - 1))};
        };

        assertSecondOrder(errors.apply(16), errors.apply(128));
    }

    @Test
    void linearSolutionsAndTheirFluxesAreExact() throws IOException {
        double[] outputs = Study.mesh(irregular(5))
                .with("coefficient", Map.of("mean", 2))
                .side("all", "value", "1 + 3*x - 5*y")
                .probing(
                        flux("left"),
                        flux("right"),
                        flux("bottom"),
                        flux("top"),
                        at(0.3, 0.6),
                        Map.of("quantity", "mean", "x-min", 0.1, "x-max", 0.5, "y-min", 0.8, "y-max", 9))
                .solve();

        assertThat(outputs).containsExactly(new double[] {6, -6, -10, 10, -1.1, -2.6}, within(1e-13));
    }

    @Test
    void fluxesBalanceTheSourceExactly() throws IOException {
        double[] outputs = manufactured(Study.mesh(irregular(5)))
                .with("source", "6*x")
                .probing(flux("left"), flux("right"), flux("bottom"), flux("top"), flux("all"))
                .solve();

        assertThat(outputs[0] + outputs[1] + outputs[2] + outputs[3]).isCloseTo(3, within(1e-13));
        assertThat(outputs[4]).isCloseTo(3, within(1e-13));
    }

    /** The unit square with nodes moved and diagonals chosen at random. */
    private Map<String, String> irregular(int n) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        int row = n + 1;
        List<String> nodes = new ArrayList<>();
        List<String> elements = new ArrayList<>();
        for (int j = 0; j <= n; j++) {
            for (int i = 0; i <= n; i++) {
                double x = i + (i % n == 0 ? 0 : random.nextDouble(-0.2, 0.2));
                double y = j + (j % n == 0 ? 0 : random.nextDouble(-0.2, 0.2));
                nodes.add(x / n + " " + y / n + " 0");
                int a = nodes.size();
                if (i < n && j < n) {
                    boolean rising = random.nextBoolean();
                    elements.add("2 0 " + a + " " + (a + 1) + " " + (a + row + (rising ? 1 : 0)));
                    elements.add("2 0 " + (a + row) + " " + (a + row + 1) + " " + (a + (rising ? 0 : 1)));
                }
                if (i % n == 0 && j < n) {
                    elements.add("1 1 " + (i == 0 ? 1 : 2) + " " + a + " " + (a + row));
                }
                if (j % n == 0 && i < n) {
                    elements.add("1 1 " + (j == 0 ? 3 : 4) + " " + a + " " + (a + 1));
                }
            }
        }
        return Map.of(
                "file",
                MshText.write(folder.resolve(n + ".msh"), List.of("left", "right", "bottom", "top"), nodes, elements));
    }
}
