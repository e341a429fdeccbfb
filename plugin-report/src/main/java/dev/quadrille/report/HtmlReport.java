package dev.quadrille.report;

import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.RunResult;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Writes {@code report.html} for each run. */
@Component
public final class HtmlReport implements ResultWriter {
    @Override
    public String type() {
        return "report";
    }

    @Override
    public String summary() {
        return "One HTML file with a run's verdict, charts and tables, which works offline.";
    }

    @Override
    public List<Attachment> files(Result result) {
        return result instanceof RunResult run ? List.of(new Attachment("report.html", new Page(run))) : List.of();
    }
}
