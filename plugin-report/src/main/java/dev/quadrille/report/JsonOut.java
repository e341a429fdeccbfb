package dev.quadrille.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** JSON that may stand inside a script element. Arrays of numbers are packed, which is quicker and shorter than digits. */
final class JsonOut {
    private static final int LONGEST_TEXT = 120;

    private JsonOut() {}

    /** @param tree of maps, lists, text, numbers, booleans, and arrays of doubles or of chars */
    static byte[] of(Map<String, Object> tree) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            write(tree, json);
        }
        // Only a string can hold a <, and without one nothing can end the element.
        return text.toString().replace("<", "\\u003c").getBytes(StandardCharsets.UTF_8);
    }

    private static void write(Object node, JsonGenerator json) throws IOException {
        if (node instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else if (node instanceof List<?> list) {
            json.writeStartArray();
            for (Object entry : list) {
                write(entry, json);
            }
            json.writeEndArray();
        } else if (node instanceof double[] numbers) {
            byte[] bytes = new byte[Double.BYTES * numbers.length];
            view(bytes).asDoubleBuffer().put(numbers);
            packed("float64", bytes, json);
        } else if (node instanceof char[] indices) {
            byte[] bytes = new byte[Character.BYTES * indices.length];
            view(bytes).asCharBuffer().put(indices);
            packed("uint16", bytes, json);
        } else if (node instanceof Number number) {
            json.writeRawValue(Double.isFinite(number.doubleValue()) ? number.toString() : "null");
        } else if (node instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else {
            json.writeString(Html.clipped(node.toString(), LONGEST_TEXT));
        }
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static void packed(String type, byte[] bytes, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("packed", type);
        json.writeFieldName("bytes");
        json.writeRawValue('"' + Base64.getEncoder().encodeToString(bytes) + '"');
        json.writeEndObject();
    }
}
