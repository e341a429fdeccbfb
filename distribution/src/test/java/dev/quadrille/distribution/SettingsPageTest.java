package dev.quadrille.distribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.engine.study.StudyTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes docs/settings.md from the declarations, and fails if the page says anything else. */
class SettingsPageTest {
    private static final String HEAD = """
        # Settings

        Every key and option, as the code declares it. `./quadrille describe NAME` and `./quadrille COMMAND --help` print the same.
        Do not edit this page: `./mvnw verify -Psettings` writes it.

        [Tables](#tables) · [Models](#models) · [Priors](#priors) · [Estimators](#estimators) · [Rules](#rules) ·
        [Commands](#commands) · [In the shell](#in-the-shell)
        """;

    private final StringBuilder page = new StringBuilder(HEAD);

    @Test
    void thePageIsUpToDate(@TempDir Path folder) throws IOException {
        List<Description> plugins = StudyRunner.load().list();
        section("Tables", StudyTables.DESCRIPTIONS, "table");
        section("Models", plugins, "model");
        section("Priors", plugins, "prior");
        section("Estimators", plugins, "estimator");
        paragraph("## Rules");
        paragraph("| `estimator.rule` | is |\n| --- | --- |");
        plugins.stream()
                .filter(one -> one.kind().equals("rule"))
                .forEach(rule -> row("`" + rule.type() + "`", text(rule.summary())));
        commands(folder.resolve("script"));

        Path file = Page.named("settings.md").file();
        if (Boolean.getBoolean("settings.update")) {
            Files.writeString(file, page);
        }
        assertThat(file).as("renew it by ./mvnw verify -Psettings").hasContent(page.toString());
    }

    private void section(String title, List<Description> descriptions, String kind) {
        paragraph("## " + title);
        if (kind.equals("estimator")) {
            paragraph("Each also takes the keys of the [`estimator` table](#estimator-table).");
        }
        descriptions.stream().filter(one -> one.kind().equals(kind)).forEach(one -> {
            paragraph("### `" + one.type() + "` " + kind);
            String summary = one.summary();
            paragraph(text(Character.toUpperCase(summary.charAt(0))
                    + summary.substring(1).replaceFirst("\\.?$", ".")));
            table(
                    "key",
                    one.settings().stream()
                            .filter(key -> kind.equals("table") || !Goal.SETTINGS.contains(key))
                            .toList());
            table("column", one.probeColumns());
            if (one.acceptsOtherColumns()) {
                paragraph("Probes may have further columns, of any name.");
            }
        });
    }

    private void table(String heading, List<Setting<?>> settings) {
        if (!settings.isEmpty()) {
            paragraph("| " + heading + " | value | default | meaning |\n| --- | --- | --- | --- |");
            rows("", settings);
        }
    }

    private void rows(String prefix, List<Setting<?>> settings) {
        for (Setting<?> setting : settings) {
            String fallback = setting.defaultText()
                    .filter(_ -> setting.children().isEmpty())
                    .map(value -> "`" + value + "`")
                    .orElse(setting.required() ? "required" : "");
            row("`" + prefix + setting.key() + "`", text(setting.type()), fallback, text(setting.help()));
            rows(prefix + setting.key() + ".", setting.children());
        }
    }

    private void commands(Path script) throws IOException {
        paragraph("## Commands");
        for (String name : namesIn(output("--help"))) {
            paragraph("### `" + name + "` command");
            paragraph("```text\n" + output(name, "--help") + "```");
        }
        paragraph("## In the shell");
        String helps = namesIn(output("shell", Files.writeString(script, "help"))).stream()
                .map(name -> "help " + name)
                .collect(joining("\n"));
        paragraph("```text\n"
                + output("shell", Files.writeString(script, helps)).replace("\nUsage:", "\n\nUsage:") + "```");
    }

    private static String output(Object... words) {
        Outcome outcome = Outcome.of(words);
        assertThat(outcome.status()).as("%s", outcome).isZero();
        return outcome.out().replace(System.lineSeparator(), "\n");
    }

    private static List<String> namesIn(String help) {
        return Pattern.compile("(?m)^  ([a-z-]+) ")
                .matcher(help)
                .results()
                .map(name -> name.group(1))
                .toList();
    }

    private void paragraph(String text) {
        page.append('\n').append(text).append('\n');
    }

    private void row(String... cells) {
        page.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    private static String text(String plain) {
        return plain.replaceAll("[|*<]", "\\\\$0");
    }
}
