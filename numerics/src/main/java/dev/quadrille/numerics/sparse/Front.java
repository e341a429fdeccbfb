package dev.quadrille.numerics.sparse;

import java.util.List;

/**
 * The dense matrix in which one part of the dissection is eliminated. Its rows are the part's own nodes, the pivots,
 * and then the later nodes that these touch, the border. Each kind is padded to whole tiles of 4 by 4.
 *
 * <p>The panel, its columns of the factor, is kept row of tiles after row of tiles, so that products read it in
 * sequence. The update, its lower triangle among the border, is kept column of tiles after column of tiles until the
 * parent has taken it. Within a tile, entry (r, c) is at 4 c + r.
 *
 * @param pivots how many there are before padding
 * @param rows for each row, its position in the order of elimination
 * @param slots where the matrix's entries below the diagonal go in the panel
 * @param links which link each of those entries is
 * @param panelAt the panel's start in the factor
 * @param stack which stack holds the update; the other holds the children's
 * @param updateAt the update's start in the stack
 */
record Front(
        int pivots, int[] rows, int[] slots, int[] links, List<Child> children, int panelAt, int stack, int updateAt) {
    /**
     * @param rows for each row of the child's border, the parent's row; ascending, and padded with the last
     * @param amongPivots how many of those are the parent's pivots
     */
    record Child(int updateAt, int[] rows, int amongPivots) {}

    static int padded(int count) {
        return (count + 3) & -4;
    }

    /** Where a row starts in a panel of the given padded width; each column adds 4. */
    static int panelRow(int row, int width) {
        return (row & -4) * width + (row & 3);
    }

    /** What a row adds to {@link #updateColumn}. */
    static int updateRow(int row) {
        return 4 * (row & -4) + (row & 3);
    }

    /** Where a column would start in an update of the given padded size, if it had the rows above its diagonal tile. */
    static int updateColumn(int column, int size) {
        int before = column & -4;
        return before * size - before * (before + 4) / 2 + 4 * (column & 3);
    }

    static int updateLength(int size) {
        return size * (size + 4) / 2;
    }

    int width() {
        return padded(pivots);
    }

    /** Where the row of tiles that begins with the given row starts in the factor. */
    int strip(int row) {
        return panelAt + row * width();
    }

    int border() {
        return rows.length - width();
    }
}
