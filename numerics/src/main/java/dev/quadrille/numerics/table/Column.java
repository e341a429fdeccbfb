package dev.quadrille.numerics.table;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The cells under one name: numbers, with NaN where a cell is text or empty. Equal texts are stored once. */
final class Column {
    private final String name;
    private double[] numbers = new double[16];
    private @Nullable String[] texts = new String[0];
    private final Map<String, String> distinct = new HashMap<>();

    Column(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    void set(int row, double number, String text) {
        if (row == numbers.length) {
            numbers = Arrays.copyOf(numbers, row + row / 2);
        }
        numbers[row] = number;
        if (Double.isNaN(number) && !text.isEmpty()) {
            if (row >= texts.length) {
                texts = Arrays.copyOf(texts, numbers.length);
            }
            texts[row] = distinct.computeIfAbsent(text, first -> first);
        }
    }

    /** NaN for text or an empty cell. */
    double number(int row) {
        return numbers[row];
    }

    /** A number, text, or null for an empty cell. */
    @Nullable
    Object get(int row) {
        if (!Double.isNaN(numbers[row])) {
            return numbers[row];
        }
        return row < texts.length ? texts[row] : null;
    }

    /** Each text that occurs. */
    Set<String> texts() {
        return distinct.keySet();
    }

    /** Empties the cells with such a text. */
    void erase(Predicate<String> unwanted) {
        if (distinct.keySet().removeIf(unwanted)) {
            Arrays.setAll(texts, row -> distinct.get(texts[row]));
        }
    }
}
