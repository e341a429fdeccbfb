package dev.quadrille.numerics.kernel;

/**
 * The bulk of a dense Cholesky factorisation, on tiles of 4 by 4 whose entry (r, c) is at 4 c + r. A strip is a row of
 * tiles, one after another. Every implementation gives the same bits.
 */
public interface Tiles {
    /** How many values an array must hold after its last strip. They are read, and have no effect. */
    int MARGIN = 4;

    /** Plain loops. */
    Tiles PLAIN = new PlainTiles();

    /** Vectors, or {@link #PLAIN} on a host without the Vector API. */
    static Tiles widest() {
        try {
            return VectorTiles.forHost();
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<Tiles> warmUp() {
        return new WarmUp<>(PLAIN, widest(), Tiles::rehearse);
    }

    /**
     * For each i below {@code count}, subtracts strip i of a times the transpose of strip 0 from tile i of c.
     *
     * @param depth how many columns of the strips take part
     */
    void subtractProducts(double[] c, int cAt, int cStride, double[] a, int aAt, int aStride, int depth, int count);

    /**
     * Of {@code count} tiles, multiplies all but the first by the inverse of the first's transpose. That is lower
     * triangular, with reciprocals in place of its diagonal.
     */
    void divide(double[] a, int at, int stride, int count);

    private static double rehearse(Tiles tiles) {
        double[] zeros = new double[256];
        long start = System.nanoTime();
        for (int count = 1; count <= 6; count++) {
            tiles.subtractProducts(zeros, 0, 16, zeros, 0, 16, 4 * count, count);
            tiles.divide(zeros, 0, 16, count);
        }
        return (double) (System.nanoTime() - start);
    }
}
