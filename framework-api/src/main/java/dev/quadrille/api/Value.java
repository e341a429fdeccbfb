package dev.quadrille.api;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value in a study, before any setting has read it. Each accessor throws an {@link InputException} for a value of
 * another kind.
 *
 * @param content a {@code Long}, {@code Double}, {@code String} or {@code Boolean}, a {@code List} of values, or a
 *     {@code Map} from names to values in the order written
 */
public record Value(Object content, Origin origin) {
    /** Wraps numbers, strings, booleans, and lists and maps of them. */
    public static Value of(Object plain, Origin origin) {
        if (plain instanceof Value value) {
            return value;
        }
        if (plain instanceof Map<?, ?> map) {
            Map<String, Value> table = new LinkedHashMap<>();
            map.forEach((name, entry) -> table.put(name.toString(), of(entry, origin.child(name.toString()))));
            return new Value(Collections.unmodifiableMap(table), origin);
        }
        if (plain instanceof List<?> list) {
            return new Value(list.stream().map(entry -> of(entry, origin)).toList(), origin);
        }
        return new Value(plain instanceof Integer small ? Long.valueOf(small) : plain, origin);
    }

    /** A finite number. */
    public double number() {
        if (content instanceof Number number && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw mustBe(content instanceof Number ? "finite" : "a number");
    }

    /** A whole number in the given range; {@code 1e6} is one. */
    public long integer(long least, long most) {
        if (content instanceof Number number
                && number.doubleValue() == Math.rint(number.doubleValue())
                && number.longValue() >= least
                && number.longValue() <= most) {
            return number.longValue();
        }
        throw mustBe("a whole number from " + least + " to " + most);
    }

    public String text() {
        if (content instanceof String text) {
            return text;
        }
        throw mustBe("text in quotes");
    }

    public boolean flag() {
        if (content instanceof Boolean flag) {
            return flag;
        }
        throw mustBe("true or false");
    }

    @SuppressWarnings("unchecked") // by the contract of content
    public List<Value> list() {
        if (content instanceof List<?> list) {
            return (List<Value>) list;
        }
        throw mustBe("a list in [brackets]");
    }

    @SuppressWarnings("unchecked") // by the contract of content
    public Map<String, Value> table() {
        if (content instanceof Map<?, ?> table) {
            return (Map<String, Value>) table;
        }
        throw mustBe("a table of keys and values");
    }

    /** The error "KEY is VALUE; it must be ...". */
    public InputException mustBe(String requirement) {
        return origin.error("is " + this + "; it must be " + requirement);
    }

    /** The value as a message shows it. */
    @Override
    public String toString() {
        if (content instanceof String text) {
            return '"' + (text.length() > 80 ? text.substring(0, 77) + "..." : text) + '"';
        }
        if (content instanceof List<?> list) {
            return list.size() > 6 ? "a list of " + list.size() : list.toString();
        }
        return content instanceof Map ? "a table" : content.toString();
    }
}
