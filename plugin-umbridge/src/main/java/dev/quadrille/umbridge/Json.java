package dev.quadrille.umbridge;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import dev.quadrille.api.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** JSON as maps, lists, strings and booleans. A list of numbers is a {@code double[]}, and null is NaN. */
final class Json {
    static final int MOST_NESTING = 64;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_NESTING)
                    .build())
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    /** What Python writes for the numbers that JSON lacks. */
    private static final Pattern NOT_FINITE = Pattern.compile("(?<=[\\[, ])-?(nan|inf|NaN|Infinity)(?=\\s*[,\\]])");

    private Json() {}

    /** @throws JsonProcessingException unless the bytes are one JSON object */
    static Map<String, Object> read(byte[] bytes) throws IOException {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "it does not start with {");
            }
            Map<String, Object> object = object(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "text follows the object");
            }
            return object;
        }
    }

    /** Also reads Python's words for numbers that are not finite, as NaN. */
    static Map<String, Object> readReply(byte[] bytes) throws IOException {
        try {
            return read(bytes);
        } catch (JsonProcessingException e) {
            String text = new String(bytes, StandardCharsets.UTF_8);
            return read(NOT_FINITE.matcher(text).replaceAll("null").getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Map<String, Object> object(JsonParser parser) throws IOException {
        Map<String, Object> object = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            object.put(key, value(parser));
        }
        return object;
    }

    private static Object value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> list(parser);
            case VALUE_STRING -> parser.getText();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> number(parser);
        };
    }

    private static double number(JsonParser parser) throws IOException {
        return parser.hasToken(JsonToken.VALUE_NULL) ? Double.NaN : parser.getDoubleValue();
    }

    private static Object list(JsonParser parser) throws IOException {
        DoubleStream.Builder numbers = DoubleStream.builder();
        while (parser.nextToken().isNumeric() || parser.hasToken(JsonToken.VALUE_NULL)) {
            numbers.add(number(parser));
        }
        if (parser.hasToken(JsonToken.END_ARRAY)) {
            return numbers.build().toArray();
        }
        List<Object> list = new ArrayList<>(numbers.build().boxed().toList());
        do {
            list.add(value(parser));
        } while (parser.nextToken() != JsonToken.END_ARRAY);
        return list;
    }

    /** The vectors of a list laid end to end, if they have these sizes. */
    static Optional<double[]> joined(@Nullable Object list, int... sizes) {
        if (!(list instanceof List<?> vectors) || vectors.size() != sizes.length) {
            return Optional.empty();
        }
        double[] all = new double[Arrays.stream(sizes).sum()];
        for (int k = 0, end = 0; k < sizes.length; end += sizes[k++]) {
            if (!(vectors.get(k) instanceof double[] vector) || vector.length != sizes[k]) {
                return Optional.empty();
            }
            System.arraycopy(vector, 0, all, end, vector.length);
        }
        return Optional.of(all);
    }

    /** Also takes the values of a study. */
    static byte[] write(Map<String, ?> object) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
            write(object, json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(Object value, JsonGenerator json) throws IOException {
        if (value instanceof Value written) {
            write(written.content() instanceof Double ? Double.valueOf(written.number()) : written.content(), json);
        } else if (value instanceof double[] vector) {
            json.writeArray(vector, 0, vector.length);
        } else if (value instanceof List<?> list) {
            json.writeStartArray();
            for (Object entry : list) {
                write(entry, json);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else {
            json.writeObject(value);
        }
    }
}
