package dev.quadrille.api;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Instructions;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Has bnd compare the API with that of the last release. With -Dbaseline.update, an API that passes is recorded. */
class BaselineTest {
    private static final Path RELEASED = Path.of("baseline.txt");
    private static ApiText built;

    @BeforeAll
    static void readBundle() throws Exception {
        try (Jar bundle = new Jar(new File("target/classes"))) {
            built = ApiText.of(bundle);
        }
    }

    @Test
    void eachPackagesVersionCoversItsChanges() throws Exception {
        assertThat(faults(built, new ApiText(Files.readAllLines(RELEASED)))).isEmpty();
        if (Boolean.getBoolean("baseline.update")) {
            Files.write(RELEASED, built.lines());
        }
    }

    @Test
    void aRemovedMethodNeedsAMajorVersion() throws Exception {
        ApiText lacking = edited(built, ".*METHOD \\w+ \\w+ probeColumns\\(.*", "");
        assertThat(faults(lacking, built)).anySatisfy(fault -> assertThat(fault).contains("api.model", "probeColumns"));
        assertThat(faults(edited(lacking, "(VERSION \\w+ \\w+) [\\d.]+", "$1 99.0.0"), built))
                .isEmpty();
    }

    @Test
    void aNewMethodForPluginsToImplementNeedsAMajorVersion() throws Exception {
        ApiText first = edited(built, "(VERSION \\w+ \\w+) [\\d.]+", "$1 1.0.0");
        ApiText minor = edited(built, "(VERSION \\w+ \\w+) [\\d.]+", "$1 1.1.0");
        assertThat(faults(minor, edited(first, ".*METHOD \\w+ \\w+ prepare\\(.*", "")))
                .singleElement()
                .asString()
                .contains("2.0.0");
        assertThat(faults(minor, edited(first, ".*METHOD \\w+ \\w+ claimFolder\\(.*", "")))
                .isEmpty();
    }

    private static ApiText edited(ApiText api, String regex, String replacement) {
        return new ApiText(api.lines().stream()
                .map(line -> line.replaceAll(regex, replacement))
                .filter(line -> !line.isEmpty())
                .toList());
    }

    @SuppressWarnings("FormatString") // A Diff is Formattable at run time, and # has it show only what changed.
    private static List<String> faults(ApiText newer, ApiText older) throws Exception {
        try (Processor reporter = new Processor()) {
            return new Baseline(reporter, new DiffPluginImpl())
                    .baseline(newer.tree(), newer.exports(), older.tree(), older.exports(), new Instructions()).stream()
                            .filter(info -> info.mismatch || info.packageDiff.getDelta() == Delta.REMOVED)
                            .map(info -> info.mismatch
                                    ? "%s has changed; undo that, or raise its @Version to %s:%n%#2S"
                                            .formatted(info.packageName, info.suggestedVersion, info.packageDiff)
                                    : info.packageName + " is gone; in a major release, delete it from " + RELEASED)
                            .toList();
        }
    }
}
