package dev.quadrille.numerics.table;

import java.util.List;

/**
 * A line of a table file, or several where a quoted cell spans them.
 *
 * @param cells without their padding; a comment is split too, since NumPy writes its header as one
 */
record Line(int number, boolean comment, boolean beginsQuoted, List<String> cells) {
    /** The cells up to the last that holds anything. */
    List<String> filled() {
        int filled = cells.size();
        while (filled > 0 && cells.get(filled - 1).isEmpty()) {
            filled--;
        }
        return cells.subList(0, filled);
    }

    boolean isRow() {
        return !comment && !filled().isEmpty();
    }

    long numbers() {
        return cells.stream().filter(Numerals::isNumber).count();
    }
}
