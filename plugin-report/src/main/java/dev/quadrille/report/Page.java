package dev.quadrille.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.text.Digits;
import dev.quadrille.api.text.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;

/** The whole file. Its text needs no script, so that a mail program's preview shows the verdict and the tables. */
record Page(RunResult run) implements Attachment.Content {
    private static final List<String> SCRIPTS =
            List.of("echarts.min.js", "plot.js", "parameters.js", "courses.js", "maps.js", "figures.js");

    /** The browser itself refuses any request that the page might make. */
    private static final String HEAD = """
        <!DOCTYPE html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
        <meta name="viewport" content="width=1060">
        <link rel="icon" href="data:,">
        """;

    @Override
    public void write(OutputStream out) throws IOException {
        String title = Html.element("title", run.provenance().study().name() + ": Quadrille report");
        out.write((HEAD + title + "<style>\n").getBytes(UTF_8));
        copy("page.css", out);
        out.write(("</style>\n" + body() + "<script id=\"figures-data\" type=\"application/json\">").getBytes(UTF_8));
        out.write(Figures.json(run));
        for (String script : SCRIPTS) {
            out.write("</script>\n<script>".getBytes(UTF_8));
            copy(script, out);
        }
        out.write("</script>\n</html>\n".getBytes(UTF_8));
    }

    private static void copy(String resource, OutputStream out) throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream(resource), resource)) {
            in.transferTo(out);
        }
    }

    private String body() {
        HtmlSheet summary = new HtmlSheet();
        new Summary(summary).print(run);
        String mood = !run.converged() ? " failed" : summary.warns() ? " doubtful" : "";
        return "<body>\n<header>" + Html.element("h1", run.provenance().study().name()) + Html.element("p", subject())
                + "</header>\n<div class=\"verdict" + mood + "\">\n" + summary.verdict() + "<p><b>Next:</b> "
                + Html.text(next(summary.warns())) + "</p>\n</div>\n"
                + "<div id=\"figures\"><noscript><p>The charts need JavaScript.</p></noscript></div>\n"
                + "<section><h2>Numbers</h2>\n" + summary.numbers() + "</section>\n" + provenance();
    }

    private String subject() {
        Value model = run.provenance().study().tables().values().get("model");
        Value type = model == null ? null : model.table().get("type");
        int parameters = run.parameters().size();
        return "Quadrille report" + (type == null ? "" : " · " + type.content() + " model")
                + (parameters == 0
                        ? ""
                        : " · " + Digits.count(parameters) + (parameters == 1 ? " parameter" : " parameters"))
                + " · " + (run.observations() == 0 ? "no" : Digits.count(run.observations()))
                + (run.observations() == 1 ? " datum" : " data") + missing();
    }

    private String missing() {
        for (Fact fact : run.facts()) {
            if (fact.name().equals("data.missing")) {
                return ", and " + Digits.count((long) fact.value()) + " missing";
            }
        }
        return "";
    }

    private String next(boolean warns) {
        String provisional = "Treat every figure below as provisional. ";
        return switch (run.stop()) {
            case TOLERANCE_MET -> {
                if (warns) {
                    yield "Settle the warning before you use the figures. The posterior is computed well, but it is only"
                            + " as good as the model and the stated noise.";
                }
                yield run.observations() == 0
                        ? "Use the figures as the prior's predictions, or add [data] to learn the parameters."
                        : "Use the figures. They hold for the model, prior and noise as" + " the study states them.";
            }
            case BUDGET_SPENT ->
                provisional + "Run again with a higher estimator.max-solves, or a looser estimator.tolerance.";
            case LIMIT_REACHED -> provisional + "Follow the advice above, or loosen estimator.tolerance.";
            case STOPPED -> provisional + "Run again with --resume to go on.";
            case UNSUITED -> provisional + "Run again with another estimator.type.";
        };
    }

    private String provenance() {
        StringBuilder html = new StringBuilder("<section><h2>Study</h2>\n")
                .append(Html.element(
                        "p",
                        "As it was run, with any overrides. The seed is "
                                + run.goal().seed() + "."))
                .append(Html.element("pre", StudyText.of(run.provenance().study())))
                .append("<h3>Bundles</h3>\n<ul class=\"versions\">\n");
        for (String bundle : new TreeSet<>(run.provenance().bundles())) {
            html.append(Html.element("li", bundle));
        }
        return html.append(Html.element("li", "Java " + Runtime.version()))
                .append("</ul></section>\n")
                .toString();
    }
}
