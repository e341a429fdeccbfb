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

    /** Whether this is neither a comment, nor empty, nor a rule of dashes below a header. */
    boolean isRow() {
        List<String> filled = filled();
        return !comment && !filled.isEmpty() && !(filled.size() > 1 && isRule(filled));
    }

    private static boolean isRule(List<String> cells) {
        for (String cell : cells) {
            if (cell.isEmpty()
                    || "-_=".indexOf(cell.charAt(0)) < 0
                    || !cell.replace(cell.substring(0, 1), "").isEmpty()) {
                return false;
            }
        }
        return true;
    }

    long numbers() {
        return cells.stream().filter(Numerals::isNumber).count();
    }
}
