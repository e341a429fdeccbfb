package dev.quadrille.distribution.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Opens reports in headless Chromium, with -Pbrowser. Each leaves a screenshot in target/reports. */
@EnabledIfSystemProperty(named = "browser", matches = ".+")
class BrowserTest {
    private static final Path KEPT = Path.of("target/reports").toAbsolutePath();

    @TempDir
    Path profile;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        curve-fit      |                         | Prior and posterior, Data and fit, Predictions, Pairs of parameters, Importance of each parameter, Convergence
        parabolic      | estimator.max-solves=300 | Prior and posterior, Field: coefficient, Data and fit, Convergence
        particle-shape |                         | Shape: radius, Data and fit
        gold-wire      |                         | Predictions on the grid, Shape: radius
        plate          |                         | Fields, Data and fit
        plume          |                         | Fields, Data and fit, Spectrum
        enzyme         |                         | Time courses, Pairs of parameters
        """)
    void eachModelsChartsAreDrawn(String example, String override, String sections) throws Exception {
        Study study = Reports.ENGINE.read(
                Path.of("../examples", example + ".toml"), override == null ? List.of() : List.of(override));
        List<String> findings = open(example, Reports.run(study));
        assertThat(findings)
                .containsAll(Stream.of(sections.split(", "))
                        .map(title -> "section " + title)
                        .toList());
        assertThat(findings.contains("label not converged")).isEqualTo(override != null);
    }

    @Test
    void hostileTextStaysTextInLabelsAndTooltips() throws Exception {
        List<String> findings = open("hostile", Reports.run(Reports.hostileStudy()));
        assertThat(findings).contains("title " + Reports.HOSTILE);
        assertThat(findings)
                .anyMatch(
                        finding -> finding.startsWith("label ") && finding.contains(Reports.HOSTILE.substring(0, 47)));
        assertThat(findings).anyMatch(finding -> finding.startsWith("tooltip ") && finding.contains(Reports.HOSTILE));
    }

    @Test
    void aMillionValuesAreDrawnAndPrint() throws Exception {
        assertThat(open("million", Reports.enlarged(Reports.run(Reports.hostileStudy()))))
                .contains(
                        "section Fields",
                        "section Predictions on the grid",
                        "section Field: line",
                        "section Data and fit");
        Path pdf = KEPT.resolve("million.pdf");
        chromium(KEPT.resolve("million.html"), "--print-to-pdf=" + pdf);
        assertThat(Files.size(pdf)).isGreaterThan(100_000);
    }

    /** What inspect.js finds in a report that has no faults. */
    private List<String> open(String name, RunResult run) throws Exception {
        Path page = Files.createDirectories(KEPT).resolve(name + ".html");
        try (InputStream script = BrowserTest.class.getResourceAsStream("/report/inspect.js")) {
            Files.writeString(
                    page,
                    Reports.html(run) + "<script>" + new String(script.readAllBytes(), StandardCharsets.UTF_8)
                            + "</script>");
        }
        Matcher found = Pattern.compile("data-findings=\"([^\"]*)\"")
                .matcher(chromium(page, "--dump-dom", "--screenshot=" + KEPT.resolve(name + ".png")));
        assertThat(found.find()).as("the inspection ran").isTrue();
        List<String> findings = URLDecoder.decode(found.group(1), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertThat(findings).noneMatch(finding -> finding.startsWith("fault"));
        return findings;
    }

    /** The page's policy turns any attempt at a request into a console message, and there must be none. */
    private String chromium(Path page, String... tasks) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("browser"),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--enable-logging=stderr",
                "--window-size=1080,4000",
                "--user-data-dir=" + profile.resolve("data")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.addAll(List.of(tasks));
        command.add(page.toUri().toString());
        Process browser = new ProcessBuilder(command)
                .redirectOutput(profile.resolve("out").toFile())
                .redirectError(profile.resolve("log").toFile())
                .start();
        try {
            assertThat(browser.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            browser.destroyForcibly();
        }
        assertThat(Files.readAllLines(profile.resolve("log"), StandardCharsets.ISO_8859_1))
                .noneMatch(line -> line.contains(":CONSOLE"));
        return Files.readString(profile.resolve("out"));
    }
}
