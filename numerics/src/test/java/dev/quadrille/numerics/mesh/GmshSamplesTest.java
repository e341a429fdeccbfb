package dev.quadrille.numerics.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Meshes from scikit-fem's docs/examples/meshes, some saved again by Gmsh in converted/, against figures read with
 * meshio. The variable names their folder.
 */
@EnabledIfEnvironmentVariable(named = GmshSamplesTest.FOLDER, matches = ".+")
class GmshSamplesTest {
    static final String FOLDER = "QUADRILLE_GMSH_SAMPLES";

    private static TriangleMesh read(String name) {
        return GmshReader.read(Path.of(System.getenv(FOLDER), name + ".msh"));
    }

    private static String sizes(Map<String, int[]> groups) {
        return groups.entrySet().stream()
                .map(group -> group.getKey() + "=" + group.getValue().length)
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            square,                      109, 184, 1,                  left=8 right=8 top=8, all=184
            converted/square-22-binary,  109, 184, 1,                  left=8 right=8 top=8, all=184
            converted/square-41-ascii,   109, 184, 1,                  left=8 right=8 top=8, all=184
            converted/square-41-binary,  109, 184, 1,                  left=8 right=8 top=8, all=184
            annulus,                     60,  98,  0.7352671038807443, exter=15 inter=7,     all=98
            converted/annulus-22-ascii,  60,  98,  0.7352671038807443, exter=15 inter=7,     all=98
            converted/annulus-22-binary, 60,  98,  0.7352671038807443, exter=15 inter=7,     all=98
            converted/annulus-41-binary, 60,  98,  0.7352671038807443, exter=15 inter=7,     all=98
            tagged_gmsh4,                55,  80,  0.55,               tagged=8 test=8,      all=80
            cylinder_stokes,             171, 293, 48.45047093737213,  '',                   ''
            internal,         158, 274, 1, top=10 bottom=10 left=10 right=10 internal=5, domain=274
            oriented_squares, 154, 266, 1, poly_exterior=8 poly_box___background=8,      poly_box=16 background=250
            """)
    void loads(String name, int nodes, int cells, double area, String sides, String regions) {
        TriangleMesh mesh = read(name);

        assertThat(mesh.nodes()).isEqualTo(nodes);
        assertThat(mesh.cells()).isEqualTo(cells);
        assertThat(GmshReaderTest.area(mesh, IntStream.range(0, cells).toArray()))
                .isCloseTo(area, within(1e-12 * area));
        assertThat(sizes(mesh.sides())).isEqualTo(sides);
        assertThat(sizes(mesh.regions())).isEqualTo(regions);
    }

    @ParameterizedTest
    @CsvSource({"mixedtriquad, quadrangle", "quadratic_tri, second-order"})
    void refuses(String name, String cause) {
        assertThatThrownBy(() -> read(name)).isInstanceOf(InputException.class).hasMessageContainingAll(name, cause);
    }
}
