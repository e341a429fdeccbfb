package dev.quadrille.umbridge;

import dev.quadrille.api.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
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
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/** JSON as maps, lists, strings and booleans. A list of numbers is a {@code double[]}, and null is NaN. */
final class Json {
    static final int MOST_NESTING = 64;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_NESTING)
                    .build())
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    /** What Python writes for the numbers that JSON lacks. */
    private static final Pattern NOT_FINITE = Pattern.compile("(?<=[\\[, ])-?(nan|inf|NaN|Infinity)(?=\\s*[,\\]])");

    private Json() {}

    /** @throws IOException unless the bytes are one JSON object */
    static Map<String, Object> read(byte[] bytes) throws IOException {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new StreamReadException(parser, "it does not start with {");
            }
            Map<String, Object> object = object(parser);
            if (parser.nextToken() != null) {
                throw new StreamReadException(parser, "text follows the object");
            }
            return object;
        } catch (JacksonException e) {
            throw new IOException(e.getOriginalMessage(), e);
        }
    }

    /** Also reads Python's words for numbers that are not finite, as NaN. */
    static Map<String, Object> readReply(byte[] bytes) throws IOException {
        try {
            return read(bytes);
        } catch (IOException _) {
            String text = new String(bytes, StandardCharsets.UTF_8);
            return read(NOT_FINITE.matcher(text).replaceAll("null").getBytes(StandardCharsets.UTF_8));
        }
    }

    private static Map<String, Object> object(JsonParser parser) {
        Map<String, Object> object = new HashMap<>();
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            parser.nextToken();
            object.put(key, value(parser));
        }
        return object;
    }

    private static Object value(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> list(parser);
            case VALUE_STRING -> parser.getString();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> number(parser);
        };
    }

    private static double number(JsonParser parser) {
        return parser.hasToken(JsonToken.VALUE_NULL) ? Double.NaN : parser.getDoubleValue();
    }

    private static Object list(JsonParser parser) {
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
        try (JsonGenerator json = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(object, json);
        }
        return bytes.toByteArray();
    }

    private static void write(Object value, JsonGenerator json) {
        switch (value) {
            case Value written ->
                write(written.content() instanceof Double ? Double.valueOf(written.number()) : written.content(), json);
            case double[] vector -> json.writeArray(vector, 0, vector.length);
            case List<?> list -> {
                json.writeStartArray();
                list.forEach(entry -> write(entry, json));
                json.writeEndArray();
            }
            case Map<?, ?> map -> {
                json.writeStartObject();
                map.forEach((name, entry) -> write(entry, json.writeName(name.toString())));
                json.writeEndObject();
            }
            case Double number -> json.writeNumber(number);
            case Number whole -> json.writeNumber(whole.longValue());
            case Boolean flag -> json.writeBoolean(flag);
            default -> json.writeString(value.toString());
        }
    }
}
