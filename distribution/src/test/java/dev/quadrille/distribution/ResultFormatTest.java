package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** A program that reads the stored sample of format 1 must be able to read today's result. */
class ResultFormatTest {
    private static final Path STORED = Path.of("src/test/resources/stored");

    /** Each place that holds a value, without list indices, with the kind of that value. */
    private static Set<String> places(String json) throws IOException {
        Set<String> places = new TreeSet<>();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token.isScalarValue() && token != JsonToken.VALUE_NULL) {
                    String place = parser.streamReadContext().pathAsPointer().toString();
                    places.add(place.replaceAll("/\\d+\\b", "/*") + (token.isNumeric() ? ": number" : ""));
                }
            }
        }
        return places;
    }

    @Test
    void formatOneKeepsEveryKey(@TempDir Path folder) throws IOException {
        Outcome today = Outcome.of("run", STORED.resolve("result-1.toml"), "--json", "--out", folder);
        assertThat(today.number("format")).isOne();
        assertThat(today.number("mean")).isCloseTo(0.4, within(1e-3));
        assertThat(places(today.out())).containsAll(places(Files.readString(STORED.resolve("result-1.json"))));
    }
}
