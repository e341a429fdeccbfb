package dev.quadrille.api.text;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.Quantiles;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A result for reading at a glance. The files and the JSON have every row and digit. */
public final class Summary {

    private final Sheet out;

    public Summary(PrintWriter out) {
        this(new Terminal(out));
    }

    public Summary(Sheet out) {
        this.out = out;
    }

    public void print(Result result) {
        switch (result) {
            case RunResult run -> run(run);
            case Simulation simulation -> simulation(simulation);
            case SolveResult solve -> solve(solve);
        }
        List<String> facts = result.facts().stream()
                .map(Fact::text)
                .filter(text -> !text.isEmpty())
                .toList();
        if (!facts.isEmpty()) {
            out.gap();
            facts.forEach(text -> out.paragraph(text));
        }
    }

    /** Names the files, as the folder has written them. */
    public void written(Result result, Path folder, List<String> files) {
        out.gap();
        out.line("Written to " + folder + ":");
        out.paragraph("  " + String.join(", ", files));
        if (result instanceof Simulation) {
            out.line("To use the data, run the study with --set data.file="
                    + folder.resolve(files.getFirst()).toAbsolutePath().normalize());
        }
    }

    public void notWritten(SolveResult result) {
        if (!result.fields().isEmpty()
                || Math.max(result.data().size(), result.predictions().size()) > out.mostRows()) {
            out.gap();
            out.line("--out DIR writes every value.");
        }
    }

    private void run(RunResult result) {
        out.line((result.converged() ? "Converged" : "NOT CONVERGED") + ": estimated error "
                + Digits.significant(result.errorEstimate(), 2) + ", tolerance "
                + Digits.brief(result.goal().tolerance())
                + " (" + result.estimator() + ", " + Digits.count(result.forwardSolves()) + " solves, "
                + Digits.toPlace(result.seconds(), result.seconds() < 10 ? 0.01 : 1) + " s)");
        out.paragraph(result.message());
        out.gap();
        double error = result.converged() ? result.goal().tolerance() : result.errorEstimate();
        double unit = error < 0.01 ? error : 0.01;
        if (result.observations() == 0) {
            out.line("There are no data, so these are the prior's moments.");
        } else if (Double.isNaN(result.logZ())) {
            out.line("There is no estimate of the evidence.");
        } else {
            out.line("log Z = " + Digits.toPlace(result.logZ(), unit) + ", log evidence = "
                    + Digits.toPlace(result.logEvidence(), unit));
        }
        // Beyond six digits of the standard deviation, a table is no longer read at a glance.
        double relative = Math.max(unit, 1e-5);
        parameters(result, relative);
        predictions(result, relative);
        table(
                List.of("Sensor to add", "expected gain"),
                result.sensors(),
                sensor -> List.of(label(sensor.probe()), Digits.significant(sensor.expectedGain(), 4)));
        new PosteriorNotes(out).print(result);
        fields(result.fields());
        byProducts(result);
        Set<Goal.Control> control = result.goal().control();
        if (control.size() < Goal.Control.values().length) {
            out.gap();
            out.line("The tolerance covers only: "
                    + control.stream()
                            .sorted()
                            .map(part -> part.name().toLowerCase(Locale.ROOT))
                            .collect(Collectors.joining(", "))
                    + ". The other figures are unchecked.");
        }
    }

    private void byProducts(RunResult result) {
        List<String> written = result.fields().stream()
                .filter(Field::byProduct)
                .map(Field::name)
                .toList();
        if (!written.isEmpty()) {
            request("The model's fields are by-products, outside the tolerance. To bring them under it:", written);
        } else if (!result.omittedFields().isEmpty()) {
            request(
                    "The model's fields were not given as by-products. Most estimators take them as predictions:",
                    result.omittedFields());
        }
    }

    private void request(String reason, List<String> fields) {
        out.gap();
        out.line(reason);
        out.line(fields.stream().collect(Collectors.joining("\", \"", "  [predict] fields = [\"", "\"]")));
    }

    private void parameters(RunResult result, double relative) {
        List<RunResult.Unknown> shown = result.parameters();
        String title = "Parameter";
        if (shown.size() > out.mostRows()
                && result.observations() > 0
                && shown.stream().allMatch(one -> one.information() > -1)) {
            title = "Most informed of " + Digits.count(shown.size()) + " parameters";
            shown = shown.stream()
                    .sorted(Comparator.comparingDouble(one -> -one.information()))
                    .limit(out.mostRows() * 2L / 3)
                    .toList();
        }
        boolean banded = shown.stream().anyMatch(one -> !one.quantiles().isEmpty());
        List<String> header = header(title, banded);
        header.addAll(List.of("prior mean", "prior std"));
        table(header, shown, parameter -> {
            List<String> row = row(parameter.name(), relative, parameter.posterior());
            row.addAll(quantiles(parameter.quantiles()));
            row.addAll(row("", 0.01, parameter.prior()).subList(1, 3));
            return row;
        });
    }

    private void predictions(RunResult result, double relative) {
        Set<String> known = result.predictions().isEmpty()
                ? Set.of()
                : result.predictions().getFirst().quantiles().keySet();
        List<String> header = header("Prediction", !known.isEmpty());
        if (known.contains(Quantiles.NEW_LOWER)) {
            header.add("new measurement");
        }
        table(header, result.predictions(), prediction -> {
            List<String> row = row(label(prediction.probe()), relative, prediction.posterior());
            row.addAll(quantiles(prediction.quantiles()));
            return row;
        });
    }

    private static List<String> header(String title, boolean banded) {
        return new ArrayList<>(
                banded ? List.of(title, "mean", "std", "median", "95% band") : List.of(title, "mean", "std"));
    }

    /** The median and the bands, to the digits that samples give. */
    private static List<String> quantiles(Map<String, Double> quantiles) {
        List<String> cells = new ArrayList<>();
        if (!quantiles.isEmpty()) {
            double lower = quantiles.getOrDefault(Quantiles.LOWER, Double.NaN);
            double upper = quantiles.getOrDefault(Quantiles.UPPER, Double.NaN);
            cells.add(Digits.within(quantiles.getOrDefault(Quantiles.MEDIAN, Double.NaN), lower, upper));
            cells.add(Digits.band(lower, upper));
        }
        if (quantiles.containsKey(Quantiles.NEW_LOWER)) {
            cells.add(Digits.band(
                    quantiles.get(Quantiles.NEW_LOWER), quantiles.getOrDefault(Quantiles.NEW_UPPER, Double.NaN)));
        }
        return cells;
    }

    private static List<String> row(String label, double relative, Moments moments) {
        double unit = relative * moments.std();
        return new ArrayList<>(
                List.of(label, Digits.toPlace(moments.mean(), unit), Digits.toPlace(moments.std(), unit)));
    }

    private void simulation(Simulation result) {
        out.line("Simulated " + Digits.count(result.rows().size()) + " data with seed " + result.seed()
                + ". The truth is " + (result.drawn() ? "drawn from the prior." : "[solve] at."));
        table(
                List.of("Parameter", "truth"),
                result.parameters(),
                truth -> List.of(truth.name(), Digits.brief(truth.value())));
        outputs(result.solve(), "simulated", "truth");
    }

    private void solve(SolveResult result) {
        out.line(
                result.data().isEmpty()
                        ? "Solved. There are no data to compare with."
                        : "Solved: chi2 = " + Digits.brief(result.chi2()) + " for "
                                + Digits.count(result.data().size()) + " data, log likelihood = "
                                + Digits.brief(result.logLikelihood()));
        outputs(result, "measured", "model");
    }

    private void outputs(SolveResult result, String observed, String computed) {
        table(
                List.of("Datum", observed, computed),
                result.data(),
                fit -> List.of(label(fit.probe()), Digits.brief(fit.observed()), Digits.brief(fit.output())));
        table(
                List.of("Prediction", computed),
                result.predictions(),
                prediction -> List.of(label(prediction.probe()), Digits.brief(prediction.value())));
        fields(result.fields());
    }

    private void fields(List<Field> fields) {
        for (Field field : out.drawsFields() ? List.<Field>of() : fields) {
            out.gap();
            out.line("Field " + field.name() + ": "
                    + Digits.count(field.shape().size()) + " " + places(field.shape()) + " in "
                    + String.join(", ", field.shape().coordinateNames()));
            for (Field.Component component : field.components().stream()
                    .filter(one -> !Quantiles.isName(one.name()))
                    .limit(out.mostRows())
                    .toList()) {
                var range = Arrays.stream(component.values())
                        .filter(Double::isFinite)
                        .summaryStatistics();
                long missing = component.values().length - range.getCount();
                String known = range.getCount() == 0
                        ? ""
                        : " from " + Digits.significant(range.getMin(), 4) + " to "
                                + Digits.significant(range.getMax(), 4);
                out.line("  " + component.name() + known
                        + (missing == 0 ? "" : " (" + Digits.count(missing) + " unknown)"));
            }
        }
    }

    private static String places(Shape shape) {
        return shape instanceof Mesh mesh ? mesh.location().name().toLowerCase(Locale.ROOT) : "points";
    }

    private <T> void table(List<String> header, List<T> items, Function<T, List<String>> row) {
        if (items.isEmpty()) {
            return;
        }
        List<List<String>> rows = new ArrayList<>(List.of(header));
        items.subList(0, Math.min(items.size(), out.mostRows())).forEach(item -> rows.add(row.apply(item)));
        out.gap();
        out.table(rows);
        if (items.size() > out.mostRows()) {
            out.line("... and " + Digits.count(items.size() - out.mostRows()) + " more");
        }
    }

    /** A row's name, or else its formula, or else its columns. */
    public static String label(Settings probe) {
        Value title = probe.values().getOrDefault("name", probe.values().get("formula"));
        if (title != null) {
            return title.content().toString().replaceAll("\\p{Cntrl}", " ");
        }
        return probe.values().entrySet().stream()
                .map(column -> column.getKey() + " = "
                        + (column.getValue().content() instanceof Double number
                                ? Digits.brief(number)
                                : column.getValue().toString().replaceAll("\\p{Cntrl}", " ")))
                .collect(Collectors.joining(", "));
    }
}
