package dev.quadrille.numerics.complex;

import static dev.quadrille.numerics.kernel.ComplexStrips.COLUMN;
import static dev.quadrille.numerics.kernel.ComplexStrips.ROWS;
import static dev.quadrille.numerics.kernel.ComplexStrips.TILE;
import static dev.quadrille.numerics.kernel.ComplexStrips.WIDTH;

import dev.quadrille.numerics.kernel.ComplexStrips;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.List;

/**
 * A dense complex matrix that is filled, and then factorised in place with row pivoting. It may be filled again. One
 * thread uses it at a time. A singular matrix gives solutions that are not finite.
 *
 * <p>The factorisation looks left, so each tile is summed in registers and written once. L is kept negated.
 */
public final class ComplexLu {
    /** The distance in {@link #entries} from a real part to its imaginary part. */
    public static final int IMAGINARY = ROWS;

    /** Columns brought up to date together, so that a strip of L is read from memory once for all. */
    private static final int BLOCK = 32;

    /** Rows are exchanged only for a pivot whose square is this many times larger, since that is slow in strips. */
    private static final double PIVOT_GAIN = 16;

    private final WarmUp<ComplexStrips> kernels;
    private final int size;
    private final int padded;
    private final int stride;
    private final double[] a;
    private final int[] pivots;

    /** For each strip, the inverse of L's diagonal block, less the identity. */
    private final double[] inverses;

    public ComplexLu(int size, WarmUp<ComplexStrips> kernels) {
        this.kernels = kernels;
        this.size = size;
        padded = (size + ROWS - 1) / ROWS * ROWS;
        // One more tile keeps the strips out of each other's cache sets.
        stride = padded * COLUMN + TILE;
        a = new double[padded / ROWS * stride];
        pivots = new int[padded];
        inverses = new double[padded * COLUMN];
    }

    public int size() {
        return size;
    }

    /** The storage, to be filled through {@link #at}. */
    public double[] entries() {
        return a;
    }

    /** Where an entry's real part is. It is linear in the column, and in the row within each aligned group of eight. */
    public int at(int row, int column) {
        return (row >> 3) * stride + column * COLUMN + (row & 7);
    }

    public Complex get(int row, int column) {
        return read(a, at(row, column));
    }

    public void set(int row, int column, Complex value) {
        write(a, at(row, column), value);
    }

    public void factorise() {
        for (int extra = size; extra < padded; extra++) {
            for (int i = 0; i < padded; i++) {
                set(i, extra, Complex.ZERO);
                set(extra, i, Complex.real(i == extra ? 1 : 0));
            }
        }
        for (int from = 0; from < padded; from += BLOCK) {
            int to = Math.min(padded, from + BLOCK);
            update(0, from, from, to);
            for (int panel = from; panel < to; panel += ROWS) {
                update(from, panel, panel, panel + ROWS);
                factorisePanel(panel);
            }
            // About 0.6 ns for a complex multiply-add.
            kernels.worked((long) (to - from) * padded * padded / 5);
        }
    }

    /** Applies the finished columns [first, last) of L to the columns [from, to). */
    private void update(int first, int last, int from, int to) {
        ComplexStrips kernel = kernels.current();
        for (int row = first; row < padded && first < last; row += ROWS) {
            int depth = Math.min(row, last) - first;
            for (int column = from; column < to; column += WIDTH) {
                int tile = at(row, column);
                kernel.addProduct(a, tile, a, at(row, first), at(first, column), stride, depth);
                if (row < last) {
                    kernel.addProduct(a, tile, inverses, row * COLUMN, tile, stride, ROWS);
                }
            }
        }
    }

    private void factorisePanel(int panel) {
        ComplexStrips kernel = kernels.current();
        int end = panel + ROWS;
        for (int k = panel; k < end; k++) {
            pivots[k] = pivotRow(k);
            for (int column = 0; column < padded && pivots[k] != k; column++) {
                Complex kept = get(k, column);
                set(k, column, get(pivots[k], column));
                set(pivots[k], column, kept);
            }
            Complex scale = get(k, k).inverse().times(-1);
            set(k, k, scale);
            for (int row = k + 1; row < end; row++) {
                Complex multiplier = get(row, k).times(scale);
                set(row, k, multiplier);
                for (int column = k + 1; column < end; column++) {
                    set(row, column, get(row, column).plus(multiplier.times(get(k, column))));
                }
            }
            kernel.eliminate(a, at(end, k), stride, (padded - end) / ROWS, at(k, k), end - k);
        }
        invertDiagonalBlock(panel);
    }

    private int pivotRow(int k) {
        int best = k;
        double largest = PIVOT_GAIN * get(k, k).squaredAbs();
        for (int row = k + 1; row < padded; row++) {
            double square = get(row, k).squaredAbs();
            if (square > largest) {
                largest = square;
                best = row;
            }
        }
        return best;
    }

    private void invertDiagonalBlock(int panel) {
        for (int column = 0; column < ROWS; column++) {
            int at = (panel + column) * COLUMN;
            for (int row = column + 1; row < ROWS; row++) {
                write(inverses, at + row, get(panel + row, panel + column));
                for (int k = column + 1; k < row; k++) {
                    Complex product = get(panel + row, panel + k).times(read(inverses, at + k));
                    write(inverses, at + row, read(inverses, at + row).plus(product));
                }
            }
        }
    }

    /** Replaces each right-hand side b by the solution of A x = b, with the same bits as alone. */
    public void solve(List<ComplexVector> sides) {
        for (int from = 0; from < sides.size(); from += WIDTH) {
            solveTile(sides.subList(from, Math.min(sides.size(), from + WIDTH)));
        }
    }

    private void solveTile(List<ComplexVector> sides) {
        ComplexStrips kernel = kernels.current();
        double[] b = new double[padded / ROWS * TILE];
        for (int s = 0; s < sides.size(); s++) {
            for (int row = 0; row < size; row++) {
                exchange(sides.get(s), row);
                write(b, inTiles(row, s), sides.get(s).get(row));
            }
        }
        for (int row = 0; row < padded; row += ROWS) {
            int tile = inTiles(row, 0);
            kernel.addProduct(b, tile, a, at(row, 0), 0, TILE, row);
            kernel.addProduct(b, tile, inverses, row * COLUMN, tile, TILE, ROWS);
        }
        // U's diagonal holds minus its reciprocals, so this leaves -x, and the products subtract.
        for (int end = padded; end > 0; end -= ROWS) {
            int top = end - ROWS;
            kernel.addProduct(b, inTiles(top, 0), a, at(top, end), inTiles(end, 0), TILE, padded - end);
            for (int s = 0; s < sides.size(); s++) {
                for (int k = Math.min(size, end) - 1; k >= top; k--) {
                    Complex negated = read(b, inTiles(k, s)).times(get(k, k));
                    write(b, inTiles(k, s), negated);
                    sides.get(s).set(k, negated.times(-1));
                    for (int row = top; row < k; row++) {
                        write(
                                b,
                                inTiles(row, s),
                                read(b, inTiles(row, s)).plus(get(row, k).times(negated)));
                    }
                }
            }
        }
    }

    /** Replaces b by the solution of A' x = b, where A' is the transpose, not conjugated. */
    public void solveTransposed(ComplexVector b) {
        for (int k = 0; k < size; k++) {
            b.set(k, columnTimes(k, b, 0, k).minus(b.get(k)).times(get(k, k)));
        }
        for (int k = size - 1; k >= 0; k--) {
            b.add(k, columnTimes(k, b, k + 1, size));
        }
        for (int k = size - 1; k >= 0; k--) {
            exchange(b, k);
        }
    }

    private Complex columnTimes(int column, ComplexVector x, int from, int to) {
        double re = 0;
        double im = 0;
        for (int row = from; row < to; row++) {
            Complex product = get(row, column).times(x.get(row));
            re += product.re();
            im += product.im();
        }
        return new Complex(re, im);
    }

    private void exchange(ComplexVector b, int row) {
        Complex kept = b.get(row);
        b.set(row, b.get(pivots[row]));
        b.set(pivots[row], kept);
    }

    private static int inTiles(int row, int side) {
        return (row >> 3) * TILE + side * COLUMN + (row & 7);
    }

    private static Complex read(double[] values, int at) {
        return new Complex(values[at], values[at + IMAGINARY]);
    }

    private static void write(double[] values, int at, Complex z) {
        values[at] = z.re();
        values[at + IMAGINARY] = z.im();
    }
}
