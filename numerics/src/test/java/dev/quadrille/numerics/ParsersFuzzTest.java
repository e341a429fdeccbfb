package dev.quadrille.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.mesh.GmshReader;
import dev.quadrille.numerics.table.CsvTable;
import dev.quadrille.numerics.table.MatrixFile;
import dev.quadrille.numerics.table.RowFile;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged input gives a value or a clear error, within a cap on the memory allocated, and so on the work done. Raise
 * {@code -Dfuzz.tries} for a longer search.
 */
@Timeout(600)
class ParsersFuzzTest {
    private static final int TRIES = Integer.getInteger("fuzz.tries", 600);
    private static final long BYTES_FOR_ANY_INPUT = 32 << 20;
    private static final long BYTES_PER_CHARACTER = 4000;

    private static final List<String> PIECES = List.of(
            "\"",
            ",",
            ";",
            "\t",
            " ",
            "\n",
            "\r",
            "#",
            "%",
            "(",
            ")",
            "-",
            "^",
            ".",
            "e",
            "$",
            "0",
            "1",
            "-1",
            "NaN",
            "1e999",
            "1e-999",
            "2147483647",
            "4999999",
            "99999999999999999999",
            "\0",
            "\u00ff",
            "\u00ef\u00bb\u00bf",
            "\u00ff\u00fe",
            "#N/A",
            "value",
            "if(",
            "min(x,",
            "$Nodes\n",
            "$EndNodes\n",
            "$Elements\n",
            "$Entities\n");

    private static final String MESH_2 = """
        $MeshFormat
        2.2 0 8
        $EndMeshFormat
        $PhysicalNames
        1
        1 1 "wall"
        $EndPhysicalNames
        $Nodes
        4
        1 0 0 0
        2 1 0 0
        3 1 1 0
        4 0 1 0
        $EndNodes
        $Elements
        3
        1 1 2 1 1 1 2
        2 2 2 2 1 1 2 3
        3 2 2 2 1 1 3 4
        $EndElements
        """;
    private static final String MESH_4 = """
        $MeshFormat
        4.1 0 8
        $EndMeshFormat
        $Entities
        0 1 1 0
        1 0 0 0 1 0 0 1 1 0
        1 0 0 0 1 1 0 1 2 0
        $EndEntities
        $Nodes
        1 3 1 3
        2 1 0 3
        1
        2
        3
        0 0 0
        1 0 0
        0 1 0
        $EndNodes
        $Elements
        2 2 1 2
        1 1 1 1
        1 1 2
        2 1 2 1
        2 1 2 3
        $EndElements
        """;

    @TempDir
    Path folder;

    @Test
    void formulas() {
        fuzz(
                List.of("2*x^-y + sin(pi*x)/3e-2", "if(x <= y, min(x, 1, y), -mod(x, 2)) * between(x, .5, 1)", "((x))"),
                text -> Formula.parse(text, List.of("x", "y")).evaluate(0.3, 2));
    }

    @Test
    void meshes() {
        fuzz(List.of(MESH_2, MESH_4, binaryMesh()), text -> GmshReader.read(file(text)));
    }

    @Test
    void tables() {
        List<Setting<?>> columns = List.of(Setting.number("x", ""), Setting.number("value", ""));
        fuzz(
                List.of(
                        "Title\n\"\",\"x\",\"value\",notes\n\"1\",0.5,NA,\"a, b\"\n\"2\",1,2e3,\n",
                        "id;x;value\r\n1;0,5;2\r\n2;1;3\r\n",
                        "# x value\n 1.0  2.0\n 3.0\t4.0\n"),
                text -> {
                    RowFile rows = new RowFile(file(text), columns, List.of(), false);
                    IntStream.range(0, rows.size()).forEach(rows::row);
                    CsvTable.read(file(text), List.of("x"));
                });
    }

    @Test
    void matrices() {
        fuzz(
                List.of(",0,1\n0,4.0,1.0\n1,1.0,9.0\n", "\"V1\" \"V2\"\n\"1\" 4 1\n\"2\" 1 9\n", "0,4;0,1\n0,1;0,9\n"),
                text -> MatrixFile.read(file(text), 2, "datum"));
    }

    private static String binaryMesh() {
        ByteBuffer bytes = ByteBuffer.allocate(300).order(ByteOrder.LITTLE_ENDIAN);
        Consumer<String> text = part -> bytes.put(part.getBytes(StandardCharsets.US_ASCII));
        text.accept("$MeshFormat\n2.2 1 8\n");
        bytes.putInt(1);
        text.accept("\n$EndMeshFormat\n$Nodes\n3\n");
        for (int node = 0; node < 3; node++) {
            bytes.putInt(node + 1).putDouble(node & 1).putDouble(node >> 1).putDouble(0);
        }
        text.accept("\n$EndNodes\n$Elements\n1\n");
        IntStream.of(2, 1, 1, 1, 5, 1, 2, 3).forEach(bytes::putInt);
        text.accept("\n$EndElements\n");
        return new String(bytes.array(), 0, bytes.position(), StandardCharsets.ISO_8859_1);
    }

    /** Each character stands for a byte. */
    private Path file(String text) {
        try {
            return Files.writeString(folder.resolve("input"), text, StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private static void fuzz(List<String> samples, Consumer<String> parser) {
        samples.forEach(parser);
        com.sun.management.ThreadMXBean memory = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        RandomGenerator random = new SplittableRandom(1);
        int refused = 0;
        for (int i = 0; i < TRIES; i++) {
            String text = damaged(samples.get(i % samples.size()), random);
            String shown = "try " + i + ": " + text.substring(0, Math.min(400, text.length()));
            long before = memory.getCurrentThreadAllocatedBytes();
            try {
                parser.accept(text);
            } catch (InputException refusal) {
                refused++;
                assertThat(refusal.getMessage())
                        .as(shown)
                        .hasSizeBetween(20, 1000 + 2 * text.length())
                        .doesNotContain("Exception");
            } catch (RuntimeException | StackOverflowError crash) {
                throw new AssertionError(shown, crash);
            }
            assertThat(memory.getCurrentThreadAllocatedBytes() - before)
                    .as(shown)
                    .isLessThan(BYTES_FOR_ANY_INPUT + BYTES_PER_CHARACTER * text.length());
        }
        assertThat(refused).isStrictlyBetween(0, TRIES);
    }

    private static String damaged(String sample, RandomGenerator random) {
        StringBuilder text = new StringBuilder(sample);
        boolean large = random.nextInt(100) == 0;
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(random.nextBoolean() ? 2 : 40));
            String piece = switch (random.nextInt(4)) {
                case 0 -> "";
                case 1 -> text.substring(from, to).repeat(2);
                case 2 -> String.valueOf((char) random.nextInt(256));
                default -> PIECES.get(random.nextInt(PIECES.size()));
            };
            text.replace(from, to, large && edits == 1 ? piece.repeat(10_000) : piece);
        }
        return text.toString();
    }
}
