package dev.quadrille.engine.output;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.BestFit;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.engine.rows.Rows;
import dev.quadrille.engine.study.Views;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Results as JSON. A computed number that is not finite is null; an infinite coordinate is "inf", as in a study. */
public final class Json {
    private static final int FORMAT = 1;
    private static final String STATUS = "status";
    private static final String CONVERGED = "converged";

    private final JsonGenerator json;

    private Json(JsonGenerator json) {
        this.json = json;
    }

    public static void write(Result result, Writer out) throws IOException {
        write(result, Map.of(), out);
    }

    /** @param files for each file's usual name, the one that it has in a folder */
    static void write(Result result, Map<String, String> files, Writer out) throws IOException {
        document(out, json -> {
            switch (result) {
                case RunResult run -> json.run(run);
                case Simulation simulation -> json.simulation(simulation);
                case SolveResult solve -> json.solve(solve);
            }
            json.objects("fields", result.fields(), field -> json.field(field, result, files));
            json.objects("facts", result.facts(), json::fact);
        });
    }

    public static void write(List<Description> descriptions, Writer out) throws IOException {
        document(out, json -> json.objects("types", descriptions, json::description));
    }

    /** Whether a file holds a run that converged. A damaged one does not. */
    static boolean saysConverged(Path file) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), file)) {
            json.nextToken();
            for (String key = json.nextName(); key != null; key = json.nextName()) {
                String text = json.nextStringValue();
                if (key.equals(STATUS)) {
                    return CONVERGED.equals(text);
                }
                json.skipChildren();
            }
            return false;
        } catch (StreamReadException _) {
            return false;
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private static void document(Writer out, Consumer<Json> content) throws IOException {
        ObjectWriteContext indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter(Separators.createDefaultInstance()
                                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                                .withArrayEmptySeparator(""))
                        .withObjectIndenter(new DefaultIndenter("  ", "\n"));
            }
        };
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (JsonGenerator json = factory.createGenerator(indented, out)) {
            json.writeStartObject();
            json.writeNumberProperty("format", FORMAT);
            content.accept(new Json(json));
            json.writeEndObject();
            json.writeRaw('\n');
        } catch (JacksonIOException e) {
            throw e.getCause();
        }
    }

    private void run(RunResult result) {
        json.writeStringProperty(STATUS, result.converged() ? CONVERGED : "not-converged");
        json.writeStringProperty("message", result.message());
        json.writeStringProperty("estimator", result.estimator());
        field("logZ", result.logZ());
        field("logEvidence", result.logEvidence());
        field("errorEstimate", result.errorEstimate());
        field("tolerance", result.goal().tolerance());
        json.writeNumberProperty("forwardSolves", result.forwardSolves());
        field("seconds", result.seconds());
        objects("parameters", result.parameters(), parameter -> {
            json.writeStringProperty("name", parameter.name());
            moments(parameter.posterior(), parameter.quantiles());
        });
        objects("predictions", result.predictions(), prediction -> {
            probe(prediction.probe());
            moments(prediction.posterior(), prediction.quantiles());
        });
        objects("events", result.events(), event -> {
            json.writeStringProperty("condition", event.condition());
            field("probability", event.probability());
            field("standardError", event.standardError());
        });
        if (result.sampling().isPresent()) {
            json.writeNumberProperty("samples", result.sampling().get().count());
            field("effectiveSampleSize", result.sampling().get().effectiveSize());
        }
        if (result.bestFit().isPresent()) {
            bestFit(result.bestFit().get());
        }
        field("omittedFields", result.omittedFields());
        if (!result.spectrum().isEmpty()) {
            field("spectrum", result.spectrum());
        }
        if (!result.sensors().isEmpty()) {
            objects("sensors", result.sensors(), sensor -> {
                field("probe", sensor.probe().values());
                field("expectedGain", sensor.expectedGain());
            });
        }
    }

    private void probe(Settings row) {
        Optional<String> name = row.get(Rows.NAME);
        if (name.isPresent()) {
            json.writeStringProperty("name", name.get());
        }
        field("probe", row.values());
    }

    private void bestFit(BestFit fit) {
        json.writeObjectPropertyStart("bestFit");
        field("parameters", fit.parameters());
        field("chi2", fit.chi2());
        field("degreesOfFreedom", fit.degreesOfFreedom());
        field("pValue", fit.pValue());
        json.writeStringProperty(
                "verdict", fit.verdict().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        json.writeEndObject();
    }

    private void simulation(Simulation result) {
        json.writeNumberProperty("seed", result.seed());
        json.writeStringProperty("truth", result.drawn() ? "drawn" : "given");
        objects("parameters", result.parameters(), parameter -> {
            json.writeStringProperty("name", parameter.name());
            field("value", parameter.value());
        });
        field("data", Views.of(result.rows().size(), i -> result.rows().get(i).values()));
        solve(result.solve());
    }

    private void solve(SolveResult result) {
        field(
                "outputs",
                result.data().stream().mapToDouble(SolveResult.Fit::output).toArray());
        objects("predictions", result.predictions(), prediction -> {
            probe(prediction.probe());
            field("value", prediction.value());
        });
        field("chi2", result.chi2());
        field("logLikelihood", result.logLikelihood());
    }

    private void description(Description description) {
        json.writeStringProperty("kind", description.kind());
        json.writeStringProperty("type", description.type());
        json.writeStringProperty("summary", description.summary());
        objects("settings", description.settings(), this::setting);
        objects("probeColumns", description.probeColumns(), this::setting);
        json.writeBooleanProperty("acceptsOtherColumns", description.acceptsOtherColumns());
    }

    private void setting(Setting<?> setting) {
        json.writeStringProperty("key", setting.key());
        json.writeStringProperty("type", setting.type());
        json.writeStringProperty("help", setting.help());
        json.writeBooleanProperty("required", setting.required());
        json.writeStringProperty("default", setting.defaultText().orElse(null));
        objects("settings", setting.children(), this::setting);
    }

    private void moments(Moments moments, Map<String, Double> quantiles) {
        field("mean", moments.mean());
        field("std", moments.std());
        for (Map.Entry<String, Double> quantile : quantiles.entrySet()) {
            field(quantile.getKey(), quantile.getValue());
        }
    }

    private void fact(Fact fact) {
        json.writeStringProperty("name", fact.name());
        field("value", fact.value());
        json.writeStringProperty("text", fact.text());
    }

    private void field(Field field, Result result, Map<String, String> files) {
        json.writeStringProperty("name", field.name());
        shape(field.shape());
        json.writeBooleanProperty("byProduct", field.byProduct());
        String file = ResultFile.of(field).fileName(1);
        // A single solve need have no folder, so its document holds the values that were asked for.
        if (!(result instanceof SolveResult) || files.containsKey(file)) {
            json.writeStringProperty("file", files.getOrDefault(file, file));
        }
        if (result instanceof SolveResult && !field.byProduct()) {
            for (Field.Component component : field.components()) {
                field(component.name(), component.values());
            }
        }
    }

    private void shape(Shape shape) {
        if (shape instanceof Grid grid) {
            json.writeStringProperty("shape", "grid");
            objects("axes", grid.axes(), axis -> {
                json.writeStringProperty("name", axis.name());
                field("values", axis.values());
            });
        } else if (shape instanceof Mesh mesh) {
            json.writeStringProperty("shape", "mesh");
            json.writeStringProperty("location", mesh.location().name().toLowerCase(Locale.ROOT));
            json.writeNumberProperty("size", mesh.size());
        }
    }

    private <T> void objects(String name, List<T> items, Consumer<T> fields) {
        json.writeArrayPropertyStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.accept(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void field(String name, Object content) {
        json.writeName(name);
        value(content);
    }

    /** A study's value in any result file, where a number that is not finite would be left blank. */
    static Object asWritten(Value value) {
        return value.content() instanceof Double number && number.isInfinite()
                ? (number > 0 ? "inf" : "-inf")
                : value.content();
    }

    private void value(Object content) {
        switch (content) {
            case Value value -> value(asWritten(value));
            case double[] numbers -> value(Views.of(numbers.length, i -> numbers[i]));
            case List<?> list -> {
                json.writeStartArray();
                list.forEach(this::value);
                json.writeEndArray();
            }
            case Map<?, ?> table -> {
                json.writeStartObject();
                table.forEach((name, entry) -> field(name.toString(), entry));
                json.writeEndObject();
            }
            case Double number when Double.isFinite(number) -> json.writeNumber(number);
            case Double _ -> json.writeNull();
            case Number whole -> json.writeNumber(whole.longValue());
            case Boolean flag -> json.writeBoolean(flag);
            default -> json.writeString(content.toString());
        }
    }
}
