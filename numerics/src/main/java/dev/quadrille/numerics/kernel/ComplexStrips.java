package dev.quadrille.numerics.kernel;

/**
 * The bulk of a dense complex LU factorisation. A strip is eight rows, stored column after column: eight real parts,
 * then eight imaginary parts. A tile is four of its columns. Every implementation gives the same bits.
 */
public interface ComplexStrips {
    int ROWS = 8;
    int WIDTH = 4;

    /** The numbers in a strip's column, and in a tile. */
    int COLUMN = 2 * ROWS;

    int TILE = WIDTH * COLUMN;

    /** Plain loops. */
    ComplexStrips PLAIN = new PlainComplexStrips();

    /** The widest vectors of this machine, or {@link #PLAIN} on a host without the Vector API. */
    static ComplexStrips widest() {
        try {
            return VectorComplexStrips.fitHost() ? new VectorComplexStrips() : PLAIN;
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<ComplexStrips> warmUp() {
        return new WarmUp<>(PLAIN, widest(), ComplexStrips::rehearse);
    }

    /**
     * Adds L U to a tile of c. L is {@code depth} columns of a strip of l, and U is as many rows of the tiles of c at
     * {@code upper}, {@code upper + stride}, and so on. U may be the tile itself if L is strictly lower triangular.
     */
    void addProduct(double[] c, int tile, double[] l, int left, int upper, int stride, int depth);

    /**
     * One step of elimination in the {@code strips} strips at {@code at}, {@code at + stride}, and so on. The first of
     * their {@code columns} is multiplied by the first entry of the row at {@code pivot}. Each other column then gains
     * the first, times its own entry of that row.
     */
    void eliminate(double[] a, int at, int stride, int strips, int pivot, int columns);

    private static double rehearse(ComplexStrips kernel) {
        double[] zeros = new double[4 * TILE];
        long start = System.nanoTime();
        for (int count = 0; count <= 2; count++) {
            kernel.addProduct(zeros, 0, zeros, 0, 0, TILE, count * ROWS);
            kernel.eliminate(zeros, TILE, TILE, count, 0, 2 * count);
        }
        return (double) (System.nanoTime() - start);
    }
}
