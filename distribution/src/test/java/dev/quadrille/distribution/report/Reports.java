package dev.quadrille.distribution.report;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Fitted;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.study.Measurements;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.Engine;
import dev.quadrille.report.HtmlReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Runs, real and enlarged, and their reports. */
final class Reports {
    static final Engine ENGINE = new Engine();

    /** Would run, or fetch, or end its element, wherever it were taken for markup; the braces are a chart's templates. */
    static final String HOSTILE = "</script><img src=x onerror=window.ran=1>{a|b}{c}&amp;<!--";

    private Reports() {}

    static RunResult run(Study study) {
        return ENGINE.run(study, 2, RunMonitor.NONE);
    }

    static String html(RunResult run) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new HtmlReport().files(run).getFirst().content().write(bytes);
        return bytes.toString(StandardCharsets.UTF_8);
    }

    /** A quick study with that text in its name, and in its columns' names and cells. */
    static Study hostileStudy() {
        List<Map<String, ?>> rows = IntStream.range(0, 6)
                .<Map<String, ?>>mapToObj(i -> Map.of("t", i, HOSTILE, HOSTILE, "__proto__", "x", "value", 1 + i))
                .toList();
        return new Study(
                HOSTILE,
                Settings.of(Map.of(
                        "model",
                                Map.of(
                                        "type",
                                        "formula",
                                        "parameters",
                                        List.of("a", "constructor"),
                                        "quantity",
                                        "a + constructor*t"),
                        "prior", Map.of("type", "gaussian"),
                        "data", Map.of("noise", 0.5, "rows", rows),
                        "predict",
                                Map.of(
                                        "rows", List.of(Map.of("t", 7, "label", HOSTILE)),
                                        "grid", Map.of("t", 1, "label", List.of(HOSTILE, "other"))),
                        "estimator", Map.of("tolerance", 0.02, "seed", 77))));
    }

    /** The run with a million data, and with many fields of a million values each. */
    static RunResult enlarged(RunResult run) {
        int side = 1000;
        int size = side * side;
        int[] corners = IntStream.range(0, size - side)
                .filter(i -> (i + 1) % side != 0)
                .flatMap(i -> IntStream.of(i, i + 1, i + side + 1, i, i + side + 1, i + side))
                .toArray();
        Mesh mesh = new Mesh(
                new double[][] {filled(size, i -> i % side), filled(size, i -> Math.floorDiv(i, side))},
                corners,
                Mesh.Location.NODES);
        List<Value> axis = IntStream.range(0, side)
                .mapToObj(i -> Value.of(i, Origin.inCode("")))
                .toList();
        double[] values = filled(size, i -> Math.sin(i % side / 100.0) * Math.cos(i / 1e5));
        List<Field.Component> components = List.of(
                new Field.Component("mean", values),
                new Field.Component("std", filled(size, i -> Math.abs(values[i]))));
        List<Field> fields = new ArrayList<>(Collections.nCopies(30, new Field(HOSTILE, mesh, components, false)));
        fields.add(
                0,
                new Field(
                        "grid",
                        new Grid(List.of(new Grid.Axis("t", axis), new Grid.Axis("x", axis))),
                        components,
                        false));
        fields.add(new Field("line", Mesh.unitInterval(size, Mesh.Location.CELLS), components, true));
        double[] residuals = values.clone();
        residuals[123_456] = 50;
        Measurements data = new Measurements(
                new AbstractList<>() {
                    @Override
                    public Measurements.Datum get(int i) {
                        Settings probe = Settings.of(Map.of("t", i, "label", i + "x".repeat(500)));
                        return new Measurements.Datum(probe, residuals[i], residuals[i] - 1, residuals[i] + 1);
                    }

                    @Override
                    public int size() {
                        return size;
                    }
                },
                residuals,
                Optional.of(rows -> Arrays.stream(rows)
                        .mapToObj(i -> new Fitted.Band(i / 1e5, i / 1e5 - 1, i / 1e5 + 1))
                        .toList()));
        return with(run, Map.of("fields", fields, "measurements", data, "observations", size));
    }

    private static double[] filled(int size, IntToDoubleFunction value) {
        return IntStream.range(0, size).mapToDouble(value).toArray();
    }

    /** A copy with some components replaced. */
    static RunResult with(RunResult run, Map<String, ?> replaced) {
        try {
            List<Object> arguments = new ArrayList<>();
            List<Class<?>> types = new ArrayList<>();
            for (var component : RunResult.class.getRecordComponents()) {
                types.add(component.getType());
                arguments.add(
                        replaced.containsKey(component.getName())
                                ? replaced.get(component.getName())
                                : component.getAccessor().invoke(run));
            }
            return RunResult.class
                    .getConstructor(types.toArray(Class<?>[]::new))
                    .newInstance(arguments.toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
