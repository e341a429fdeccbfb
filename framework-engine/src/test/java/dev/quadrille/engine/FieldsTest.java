package dev.quadrille.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FieldsTest {
    private static final Mesh TRIANGLE =
            new Mesh(new double[][] {{0, 1, 0}, {0, 0, 2}}, new int[] {0, 1, 2}, Mesh.Location.NODES);

    /** a + b x at the probes, at two cells' midpoints, and at a triangle's corners. */
    private record Line(double[] xs) implements FieldSimulator {
        @Override
        public List<Parameter> parameters() {
            return Fakes.A_AND_B;
        }

        @Override
        public double[] solve(double[] point) {
            return Arrays.stream(xs).map(x -> point[0] + point[1] * x).toArray();
        }

        @Override
        public List<Offer> fields() {
            return List.of(new Offer("rod", Mesh.unitInterval(2, Mesh.Location.CELLS)), new Offer("plate", TRIANGLE));
        }

        @Override
        public Simulator withFields(List<String> names) {
            return new Line(Stream.concat(
                            Stream.of(xs),
                            names.stream()
                                    .map(name -> name.equals("rod") ? new double[] {0.25, 0.75} : TRIANGLE.nodes()[0]))
                    .flatMapToDouble(Arrays::stream)
                    .toArray());
        }

        @Override
        public List<Fact> facts() {
            return List.of(new Fact("straightness", 1, "It is straight."));
        }
    }

    private static final Fakes.Estimator ONE_POINT = new Fakes.Estimator("one-point", 0, run -> {
        double[] outputs = run.evaluator()
                .solveWithExtras(new Fakes.Batch(1, (_, point) -> Arrays.fill(point, 1)))
                .get(0)
                .outputs();
        return Fakes.done()
                .extras(Arrays.stream(outputs, outputs.length - run.problem().extras(), outputs.length)
                        .mapToObj(value -> new Moments(value, 0))
                        .toList())
                .extraSamples(IntStream.rangeClosed(1, 101)
                        .mapToObj(k -> Arrays.stream(
                                        outputs, outputs.length - run.problem().extras(), outputs.length)
                                .map(value -> k * value)
                                .toArray())
                        .toList())
                .build();
    });
    private static final Engine ENGINE = new Engine(List.of(
            new Fakes.Model(
                    "line",
                    setup -> new Line(setup.probes().stream()
                            .mapToDouble(probe -> probe.get(Fakes.X))
                            .toArray())),
            new Fakes.Uniform(),
            Fakes.MIDPOINT,
            ONE_POINT));

    @TempDir
    Path folder;

    private Study study(String... overrides) throws IOException {
        return ENGINE.read(Files.writeString(folder.resolve("s.toml"), """
            model.type = "line"
            prior = { type = "uniform", lower = 1, upper = 3 }
            predict = { rows = [{ x = 5 }], grid = { x = [7, 8] } }
            """), List.of(overrides));
    }

    private RunResult run(String... overrides) throws IOException {
        return ENGINE.run(study(overrides), 1, RunMonitor.NONE);
    }

    @Test
    void byProductsHaveBandsFromTheirOwnSamples() throws IOException {
        RunResult result = run("estimator.type=one-point", "predict.rows=[{ name = 'q', x = 5 }, { formula = '2*q' }]");
        assertThat(result.fields().get(1).components().subList(2, 5))
                .extracting(component -> component.values()[1])
                .containsExactly(51 * 1.75, 3 * 1.75, 99 * 1.75);
    }

    @Test
    void listedFieldsArePredictions() throws IOException {
        RunResult result = run("predict.fields=['plate', 'rod']");
        assertThat(result.predictions()).hasSize(1);
        assertThat(result.fields())
                .noneMatch(Field::byProduct)
                .map(Field::name)
                .containsExactly("grid", "plate", "rod");
        assertThat(result.fields().get(2).components().get(0).values())
                .containsExactly(new double[] {2.5, 3.5}, within(1e-12));
        assertThatThrownBy(() -> run("predict.fields=['rodd']")).hasMessageContaining("did you mean rod?");
    }

    @Test
    void unmentionedFieldsAreByProductsWhereTheEstimatorGivesThem() throws IOException {
        RunResult given = run("estimator.type=one-point");
        assertThat(given.fields()).filteredOn(Field::byProduct).map(Field::name).containsExactly("rod", "plate");
        assertThat(given.fields().get(2).components().get(0).values()).containsExactly(1, 2, 1);
        assertThat(given.omittedFields()).isEmpty();
        assertThat(run().omittedFields()).containsExactly("rod", "plate");
        for (String none : List.of("predict.fields=[]", "estimator.control=['evidence']")) {
            RunResult result = run("estimator.type=one-point", none);
            assertThat(result.fields()).map(Field::name).containsExactly("grid");
            assertThat(result.omittedFields()).isEmpty();
        }
    }

    @Test
    void aSolveWritesCsvOnALineAndVtuInThePlane() throws Exception {
        Files.writeString(folder.resolve("rod.csv"), "mine");
        Study study = study();
        try (ResultFolder claim = ENGINE.claimFolder(folder, true)) {
            claim.write(ENGINE.solve(study));
        }
        assertThat(folder.resolve("rod.csv")).hasContent("mine");
        assertThat(folder.resolve("rod-2.csv")).hasContent("x,value\n0.25,1.5\n0.75,2.5");
        assertThat(folder.resolve("result.json")).content().contains("rod-2.csv", "plate.vtu", "It is straight.");
        assertThat(array("PointData/DataArray[@Name='value']").asDoubleBuffer())
                .isEqualTo(java.nio.DoubleBuffer.wrap(new double[] {1, 3, 1}));
        assertThat(array("Points/DataArray").getDouble(7 * Double.BYTES)).isEqualTo(2);
        assertThat(array("Cells/DataArray[@Name='offsets']").getInt()).isEqualTo(3);
    }

    /** An array of one block, whose header of four 8-byte numbers takes 44 characters. */
    private ByteBuffer array(String path) throws Exception {
        String text = XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        "/VTKFile/UnstructuredGrid/Piece/" + path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(folder.resolve("plate.vtu").toFile()));
        byte[] block = Base64.getDecoder().decode(text.substring(44));
        byte[] bytes = new InflaterInputStream(new ByteArrayInputStream(block)).readAllBytes();
        ByteBuffer header = ByteBuffer.wrap(Base64.getDecoder().decode(text.substring(0, 44)))
                .order(ByteOrder.LITTLE_ENDIAN);
        assertThat(List.of(header.getLong(0), header.getLong(16), header.getLong(24)))
                .containsExactly(1L, (long) bytes.length, (long) block.length);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
