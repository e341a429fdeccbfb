package dev.quadrille.report;

import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** JSON that may stand inside a script element. Arrays of numbers are packed, which is quicker and shorter than digits. */
final class JsonOut {
    private static final int LONGEST_TEXT = 120;

    private JsonOut() {}

    /** @param tree of maps, lists, text, numbers, booleans, and arrays of doubles or of chars */
    static byte[] of(Map<String, Object> tree) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(ObjectWriteContext.empty(), text)) {
            write(tree, json);
        }
        // Only a string can hold a <, and without one nothing can end the element.
        return text.toString().replace("<", "\\u003c").getBytes(StandardCharsets.UTF_8);
    }

    private static void write(Object node, JsonGenerator json) {
        switch (node) {
            case Map<?, ?> map -> {
                json.writeStartObject();
                map.forEach((name, entry) -> write(entry, json.writeName(name.toString())));
                json.writeEndObject();
            }
            case List<?> list -> {
                json.writeStartArray();
                list.forEach(entry -> write(entry, json));
                json.writeEndArray();
            }
            case double[] numbers -> {
                byte[] bytes = new byte[Double.BYTES * numbers.length];
                view(bytes).asDoubleBuffer().put(numbers);
                packed("float64", bytes, json);
            }
            case char[] indices -> {
                byte[] bytes = new byte[Character.BYTES * indices.length];
                view(bytes).asCharBuffer().put(indices);
                packed("uint16", bytes, json);
            }
            case Number number ->
                json.writeRawValue(Double.isFinite(number.doubleValue()) ? number.toString() : "null");
            case Boolean flag -> json.writeBoolean(flag);
            default -> json.writeString(Html.clipped(node.toString(), LONGEST_TEXT));
        }
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void packed(String type, byte[] bytes, JsonGenerator json) {
        json.writeStartObject();
        json.writeStringProperty("packed", type);
        json.writeName("bytes");
        json.writeRawValue('"' + Base64.getEncoder().encodeToString(bytes) + '"');
        json.writeEndObject();
    }
}
