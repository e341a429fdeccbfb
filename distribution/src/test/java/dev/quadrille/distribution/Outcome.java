package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.launcher.Launcher;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a command did in a Felix of its own. */
record Outcome(int status, String out, String err) {
    static final Path BUNDLES = Path.of("target/bundles");

    static Outcome of(Object... arguments) {
        return withBundles(BUNDLES, arguments);
    }

    static Outcome withBundles(Path bundles, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = new Launcher(bundles, new PrintWriter(out), new PrintWriter(err), false)
                .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    /** The first number of that name in the JSON. */
    double number(String name) {
        Matcher field = Pattern.compile('"' + name + "\": ([-+.\\dE]+)").matcher(out);
        assertThat(field.find()).as("%s in %s", name, this).isTrue();
        return Double.parseDouble(field.group(1));
    }

    void assertFailed(int expected, String... words) {
        assertThat(err).startsWith("error: ").contains(words).doesNotContain("\tat ");
        assertThat(out).isEmpty();
        assertThat(status).isEqualTo(expected);
    }
}
