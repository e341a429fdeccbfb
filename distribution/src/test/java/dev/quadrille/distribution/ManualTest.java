package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.engine.study.StudyTables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's links and pieces of studies. The module release runs its commands. */
class ManualTest {
    private static final StudyRunner RUNNER = StudyRunner.load();

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.quadrille.distribution.Page#all")
    void linksLeadSomewhere(Page page) {
        for (String link : page.links()) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
            assertThat(target).as("%s in %s", link, page).exists();
            if (parts.length == 2) {
                assertThat(new Page(target).anchors())
                        .as("%s in %s", link, page)
                        .contains(parts[1]);
            }
        }
    }

    @Test
    void theIndexHasEveryPage() {
        assertThat(Path.of("../docs").toFile().list((_, name) -> name.endsWith(".md") && !name.equals("README.md")))
                .isSubsetOf(Page.named("README.md").links());
    }

    @ParameterizedTest
    @MethodSource("dev.quadrille.distribution.Page#all")
    void studiesFollowTheDeclarations(Page page) throws IOException {
        for (Page.Block block : page.blocks("toml")) {
            if (!block.marks().contains(LabProjectTest.class.getSimpleName())) {
                check(block.code());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "modle.cells = 4",
                "model.type = 'parabolik'",
                "model = { type = 'parabolic', cells = 1 }",
                "model.coefficient.term = 4",
                "prior.k = { type = 'uniform', std = 1 }",
                "estimator = { type = 'qmc', level = 2 }",
                "data.transform = 'ln'"
            })
    void aSlipWouldBeFound(String study) {
        assertThatThrownBy(() -> check(study)).isInstanceOf(InputException.class);
    }

    private void check(String study) throws IOException {
        Path file = Files.writeString(folder.resolve("piece.toml"), study);
        RUNNER.read(file, List.of()).tables().values().forEach(ManualTest::checkTable);
    }

    /** A piece that names no type must suit one of them. */
    private static void checkTable(String name, Value table) {
        Map<String, Value> own = new LinkedHashMap<>(table.table());
        if (name.equals("prior")) {
            table.table().forEach((parameter, law) -> {
                if (law.content() instanceof Map) {
                    checkTable(name, own.remove(parameter));
                }
            });
        }
        Description common = StudyTables.DESCRIPTIONS.stream()
                .filter(one -> one.type().equals(name))
                .findAny()
                .orElseThrow(() -> table.origin().error("is no table of a study"));
        List<Description> types = Stream.concat(Stream.of(common), RUNNER.list().stream())
                .filter(one -> one.equals(common) || one.kind().equals(name))
                .filter(one -> !own.containsKey("type")
                        || one.type().equals(own.get("type").text()))
                .toList();
        List<String> complaints = new ArrayList<>();
        for (Description type : types) {
            try {
                checkKeys(
                        new Settings(new Value(own, table.origin())),
                        Stream.concat(common.settings().stream(), type.settings().stream())
                                .toList());
                return;
            } catch (InputException e) {
                complaints.add(e.getMessage());
            }
        }
        throw table.origin().error("suits no type: " + complaints);
    }

    /** A piece may leave out required keys, and name files that do not exist. */
    private static void checkKeys(Settings table, List<Setting<?>> declared) {
        table.only(declared);
        for (Setting<?> setting : declared) {
            Value value = table.values().get(setting.key());
            if (value != null
                    && value.content() instanceof Map
                    && !setting.children().isEmpty()) {
                checkKeys(new Settings(value), setting.children());
            } else if (value != null && !setting.type().endsWith("file name")) {
                table.get(setting);
            }
        }
    }
}
