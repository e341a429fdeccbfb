package dev.quadrille.distribution.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.study.Provenance;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.Engine;
import dev.quadrille.report.HtmlReport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The report as a file. {@link BrowserTest} looks at it as a page. */
class ReportTest {
    private static final RunResult RUN = Reports.run(Reports.hostileStudy());

    @Test
    void itOpensWithTheVerdictAndRecordsTheRun() throws IOException {
        assertThat(Reports.html(RUN))
                .containsSubsequence(
                        "<h2>Converged",
                        "Next:",
                        "<td>constructor</td>",
                        "The seed is 77.",
                        "quantity = \"a + constructor*t\"")
                .containsPattern("dev\\.quadrille\\.plugin\\.quadrature \\d+\\.\\d+");
        assertThat(Reports.html(Reports.with(RUN, Map.of("stop", Estimate.Stop.BUDGET_SPENT))))
                .containsSubsequence("verdict failed", "NOT CONVERGED", "max-solves");
    }

    @Test
    void usersTextIsNeverMarkup() throws IOException {
        assertThat(Reports.html(RUN))
                .doesNotContain("<img src=x", "<!--")
                .contains("<h1>&lt;/script&gt;&lt;img", "&amp;amp;");
    }

    @Test
    void secretsInTheStudyAreHidden() throws IOException {
        Study study = Study.of(Map.of(
                "model",
                Map.of(
                        "url", "https://ada:s3cret@example.org/model?key=s3cret",
                        "config", Map.of("api_token", "s3cret", "level", 2),
                        "command", List.of("solver", "--password", "s3cret", "--token=s3cret", "--fine"))));
        assertThat(Reports.html(Reports.with(RUN, Map.of("provenance", new Provenance(study, List.of())))))
                .doesNotContain("s3cret")
                .contains("example.org/model", "level = 2", "--fine");
    }

    @Test
    void secretsThatAFailedProgramPrintedAreHidden() throws IOException {
        Fact failure = new Fact("failures.count", 1, "The first: bad usage: solver --token=s3cret --fine");
        assertThat(Reports.html(Reports.with(RUN, Map.of("facts", List.of(failure)))))
                .doesNotContain("s3cret")
                .contains("bad usage", "--fine");
    }

    @Test
    void aMillionDataAndUnknownsTakeUnderFiveMegabytesAndKeepTheirOutlier() throws IOException {
        String html = Reports.html(Reports.enlarged(RUN));
        assertThat(html.getBytes(StandardCharsets.UTF_8).length).isLessThan(5_000_000);
        Matcher packed = Pattern.compile("\"residual\":\\{\"packed\":\"float64\",\"bytes\":\"([^\"]+)")
                .matcher(html);
        assertThat(packed.find()).isTrue();
        DoubleBuffer residuals = ByteBuffer.wrap(Base64.getDecoder().decode(packed.group(1)))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer();
        assertThat(IntStream.range(0, residuals.limit())
                        .mapToDouble(residuals::get)
                        .toArray())
                .contains(50.0);
    }

    @Test
    void aWritersFaultCostsOnlyItsOwnFile(@TempDir Path folder) throws IOException {
        ResultWriter faulty = new ResultWriter() {
            @Override
            public String type() {
                return "faulty";
            }

            @Override
            public String summary() {
                return "Fails half way.";
            }

            @Override
            public List<Attachment> files(Result result) {
                return List.of(new Attachment("half.html", out -> {
                    out.write('<');
                    throw new OutOfMemoryError("on purpose");
                }));
            }
        };
        try (ResultFolder claimed = new Engine(List.of(faulty, new HtmlReport())).claimFolder(folder, false)) {
            assertThat(claimed.write(RUN))
                    .contains("report.html", "result.json")
                    .doesNotContain("half.html");
        }
        assertThat(folder.resolve("result.json")).content().contains("\"converged\"");
    }
}
