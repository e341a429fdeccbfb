package dev.quadrille.numerics.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GmshReaderTest {
    private static final Path MESHES = Path.of("src/test/resources/gmsh");
    private static final String SQUARE = """
            $MeshFormat
            2.2 0 8
            $EndMeshFormat
            $Nodes
            4
            70 0 0 0
            5 1 0 0
            2000000000 1 1 0
            9 0 1 0
            $EndNodes
            $Elements
            3
            1 1 2 3 1 70 5
            2 2 2 0 1 70 5 2000000000
            3 2 2 0 1 70 2000000000 9
            $EndElements
            """;

    @TempDir
    Path folder;

    static double area(TriangleMesh mesh, int[] cells) {
        return Arrays.stream(cells).mapToDouble(mesh::area).sum();
    }

    private TriangleMesh read(byte[] bytes) throws IOException {
        return GmshReader.read(Files.write(folder.resolve("mesh.msh"), bytes));
    }

    private TriangleMesh read(String text) throws IOException {
        return read(text.getBytes(StandardCharsets.UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"22", "22-binary", "41", "41-binary", "41-parametric"})
    void readsEveryFormat(String format) {
        TriangleMesh mesh = GmshReader.read(MESHES.resolve("bracket-" + format + ".msh"));

        assertThat(mesh.nodes() - mesh.edges() + mesh.cells())
                .as("Euler characteristic")
                .isOne();
        assertThat(mesh.regions().get("whole")).hasSize(mesh.cells());
        assertThat(area(mesh, mesh.regions().get("whole"))).isCloseTo(3, within(1e-14));
        assertThat(area(mesh, mesh.regions().get("foot"))).isCloseTo(2, within(1e-14));
        assertThat(mesh.sides()).containsOnlyKeys("long wall", "ends", "joint", "17");
        Map.of("long wall", 2.0, "ends", 2.0, "joint", 1.0, "17", 3.0)
                .forEach((side, length) -> assertThat(Arrays.stream(mesh.sides().get(side))
                                .mapToDouble(mesh::length)
                                .sum())
                        .isCloseTo(length, within(1e-14)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"22", "22-binary", "41", "41-binary"})
    void refusesEveryTruncation(String format) throws IOException {
        byte[] whole = Files.readAllBytes(MESHES.resolve("bracket-" + format + ".msh"));
        for (int length = "$MeshFormat".length(); length < whole.length - 1; length += 7) {
            byte[] start = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> read(start))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("mesh.msh", "truncated");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"22", "22-binary", "41", "41-binary"})
    void damageGivesAMeshOrAMessage(String format) throws IOException {
        byte[] whole = Files.readAllBytes(MESHES.resolve("bracket-" + format + ".msh"));
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 500; trial++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] = (byte) (trial % 2 == 0 ? random.nextInt() : '0' + trial % 10);
            try {
                assertThat(read(damaged).cells()).isPositive();
            } catch (InputException e) {
                assertThat(e).hasMessageContaining("mesh.msh");
            }
        }
    }

    @Test
    void readsTextAsEditorsSaveIt() throws IOException {
        TriangleMesh mesh = read(
                "\uFEFF" + SQUARE.replace(" ", " \t").replace("\n", " \r\n\r\n").strip());

        assertThat(area(mesh, new int[] {0, 1})).isOne();
        assertThat(mesh.sides()).containsOnlyKeys("3");
        assertThat(mesh.regions()).isEmpty();
    }

    @Test
    void readsNamesWithAnyLineEnd() throws IOException {
        String text = Files.readString(MESHES.resolve("bracket-41.msh"));

        assertThat(read(text.replace("\n", "\r")).sides()).containsKey("long wall");
        assertThat(read(text.replace("\n", "\r\n")).sides()).containsKey("long wall");
    }

    @Test
    void readsBigEndianFiles() throws IOException {
        ByteBuffer file = ByteBuffer.allocate(300);
        Consumer<String> text = words -> file.put(words.getBytes(StandardCharsets.UTF_8));
        text.accept("$MeshFormat\n2.2 1 8\n\0\0\0\1\n$EndMeshFormat\n$Nodes\n3\n");
        for (int node = 0; node < 3; node++) {
            file.putInt(node + 1).putDouble(node & 1).putDouble(node & 2).putDouble(4);
        }
        text.accept("\n$EndNodes\n$Elements\n1\n");
        IntStream.of(2, 1, 0, 1, 1, 2, 3).forEach(file::putInt);
        text.accept("\n$EndElements\n");

        assertThat(read(Arrays.copyOf(file.array(), file.position())).area(0)).isOne();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2.2 0 8               | 4 0 8                  | :2:  | MSH version 4.0 is not supported
            $MeshFormat           | $NOD                   | h:   | not an MSH 2.2 or 4.1 file
            $Nodes~4              | $Nodes~1999999999      | :5:  | the file cannot hold
            $Nodes~4              | $Nodes~99999999999     | :5:  | beyond the limit
            $Nodes~4              | $Nodes~3               | :9:  | where $EndNodes belongs
            5 1 0 0               | 5 0,5 0 0              | :7:  | "0,5" where a number belongs
            5 1 0 0               | 5 1 0                  | :8:  | wrong count of numbers
            5 1 0 0               | 5 NaN 0 0              | :7:  | not finite
            5 1 0 0               | 9 1 0 0                | h:   | node 9 is listed twice
            5 1 0 0               | 6 1 0 0                | :13: | uses node 5
            5 1 0 0               | 5 0.5 0.5 0            | :14: | triangle 2 is degenerate
            5 1 0 0               | 5 0.2 0.8 0            | :15: | overlaps
            5 1 0 0               | 5 1 0 0.1              | :14: | not parallel to the x-y plane
            1 1 2 3 1 70 5        | 1 1 2 3 1 9 5          | h:   | no triangle's edge
            3 2 2 0 1             | 3 3 2 0 1 5            | :15: | quadrangle
            3 2 2 0 1             | 3 4 2 0 1 5            | :15: | 3D element
            3 2 2 0 1             | 3 9 2 0 1 5 5 5        | :15: | second-order
            """)
    void namesPlaceAndCause(String good, String bad, String place, String cause) {
        assertThatThrownBy(() -> read(SQUARE.replace(good.replace('~', '\n'), bad.replace('~', '\n'))))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(place, cause);
    }
}
