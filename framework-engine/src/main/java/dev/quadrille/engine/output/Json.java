package dev.quadrille.engine.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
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

/** Results as JSON. A computed number that is not finite is null; an infinite coordinate is "inf", as in a study. */
public final class Json {
    private static final int FORMAT = 1;
    private static final String STATUS = "status";
    private static final String CONVERGED = "converged";

    private interface Part<T> {
        void write(T item) throws IOException;
    }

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
            if (result instanceof RunResult run) {
                json.run(run);
            } else if (result instanceof Simulation simulation) {
                json.simulation(simulation);
            } else {
                json.solve((SolveResult) result);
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
        try (JsonParser json = new JsonFactory().createParser(file.toFile())) {
            json.nextToken();
            for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
                String text = json.nextTextValue();
                if (key.equals(STATUS)) {
                    return CONVERGED.equals(text);
                }
                json.skipChildren();
            }
            return false;
        } catch (JsonParseException e) {
            return false;
        }
    }

    private static void document(Writer out, Part<Json> content) throws IOException {
        try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
            json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
            json.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(new DefaultIndenter("  ", "\n")));
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            content.write(new Json(json));
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    private void run(RunResult result) throws IOException {
        json.writeStringField(STATUS, result.converged() ? CONVERGED : "not-converged");
        json.writeStringField("message", result.message());
        json.writeStringField("estimator", result.estimator());
        field("logZ", result.logZ());
        field("logEvidence", result.logEvidence());
        field("errorEstimate", result.errorEstimate());
        field("tolerance", result.goal().tolerance());
        json.writeNumberField("forwardSolves", result.forwardSolves());
        field("seconds", result.seconds());
        objects("parameters", result.parameters(), parameter -> {
            json.writeStringField("name", parameter.name());
            moments(parameter.posterior(), parameter.quantiles());
        });
        objects("predictions", result.predictions(), prediction -> {
            probe(prediction.probe());
            moments(prediction.posterior(), prediction.quantiles());
        });
        objects("events", result.events(), event -> {
            json.writeStringField("condition", event.condition());
            field("probability", event.probability());
            field("standardError", event.standardError());
        });
        if (result.sampling().isPresent()) {
            json.writeNumberField("samples", result.sampling().get().count());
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

    private void probe(Settings row) throws IOException {
        Optional<String> name = row.get(Rows.NAME);
        if (name.isPresent()) {
            json.writeStringField("name", name.get());
        }
        field("probe", row.values());
    }

    private void bestFit(BestFit fit) throws IOException {
        json.writeObjectFieldStart("bestFit");
        field("parameters", fit.parameters());
        field("chi2", fit.chi2());
        field("degreesOfFreedom", fit.degreesOfFreedom());
        field("pValue", fit.pValue());
        json.writeStringField(
                "verdict", fit.verdict().name().toLowerCase(Locale.ROOT).replace('_', '-'));
        json.writeEndObject();
    }

    private void simulation(Simulation result) throws IOException {
        json.writeNumberField("seed", result.seed());
        json.writeStringField("truth", result.drawn() ? "drawn" : "given");
        objects("parameters", result.parameters(), parameter -> {
            json.writeStringField("name", parameter.name());
            field("value", parameter.value());
        });
        field("data", Views.of(result.rows().size(), i -> result.rows().get(i).values()));
        solve(result.solve());
    }

    private void solve(SolveResult result) throws IOException {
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

    private void description(Description description) throws IOException {
        json.writeStringField("kind", description.kind());
        json.writeStringField("type", description.type());
        json.writeStringField("summary", description.summary());
        objects("settings", description.settings(), this::setting);
        objects("probeColumns", description.probeColumns(), this::setting);
        json.writeBooleanField("acceptsOtherColumns", description.acceptsOtherColumns());
    }

    private void setting(Setting<?> setting) throws IOException {
        json.writeStringField("key", setting.key());
        json.writeStringField("type", setting.type());
        json.writeStringField("help", setting.help());
        json.writeBooleanField("required", setting.required());
        json.writeStringField("default", setting.defaultText().orElse(null));
        objects("settings", setting.children(), this::setting);
    }

    private void moments(Moments moments, Map<String, Double> quantiles) throws IOException {
        field("mean", moments.mean());
        field("std", moments.std());
        for (Map.Entry<String, Double> quantile : quantiles.entrySet()) {
            field(quantile.getKey(), quantile.getValue());
        }
    }

    private void fact(Fact fact) throws IOException {
        json.writeStringField("name", fact.name());
        field("value", fact.value());
        json.writeStringField("text", fact.text());
    }

    private void field(Field field, Result result, Map<String, String> files) throws IOException {
        json.writeStringField("name", field.name());
        shape(field.shape());
        json.writeBooleanField("byProduct", field.byProduct());
        String file = ResultFile.of(field).fileName(1);
        // A single solve need have no folder, so its document holds the values that were asked for.
        if (!(result instanceof SolveResult) || files.containsKey(file)) {
            json.writeStringField("file", files.getOrDefault(file, file));
        }
        if (result instanceof SolveResult && !field.byProduct()) {
            for (Field.Component component : field.components()) {
                field(component.name(), component.values());
            }
        }
    }

    private void shape(Shape shape) throws IOException {
        if (shape instanceof Grid grid) {
            json.writeStringField("shape", "grid");
            objects("axes", grid.axes(), axis -> {
                json.writeStringField("name", axis.name());
                field("values", axis.values());
            });
        } else if (shape instanceof Mesh mesh) {
            json.writeStringField("shape", "mesh");
            json.writeStringField("location", mesh.location().name().toLowerCase(Locale.ROOT));
            json.writeNumberField("size", mesh.size());
        }
    }

    private <T> void objects(String name, List<T> items, Part<T> fields) throws IOException {
        json.writeArrayFieldStart(name);
        for (T item : items) {
            json.writeStartObject();
            fields.write(item);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void field(String name, Object content) throws IOException {
        json.writeFieldName(name);
        value(content);
    }

    /** A study's value in any result file, where a number that is not finite would be left blank. */
    static Object asWritten(Value value) {
        return value.content() instanceof Double number && number.isInfinite()
                ? (number > 0 ? "inf" : "-inf")
                : value.content();
    }

    private void value(Object content) throws IOException {
        if (content instanceof Value value) {
            value(asWritten(value));
        } else if (content instanceof double[] numbers) {
            value(Views.of(numbers.length, i -> numbers[i]));
        } else if (content instanceof List<?> list) {
            json.writeStartArray();
            for (Object entry : list) {
                value(entry);
            }
            json.writeEndArray();
        } else if (content instanceof Map<?, ?> table) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : table.entrySet()) {
                field(entry.getKey().toString(), entry.getValue());
            }
            json.writeEndObject();
        } else {
            json.writeObject(content instanceof Double number && !Double.isFinite(number) ? null : content);
        }
    }
}
