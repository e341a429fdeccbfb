package dev.quadrille.numerics.kernel;

/**
 * The sums of r, r a and r b over a range, each in {@link #PARTS} interleaved parts, which is how vectors of any width
 * can form them. Every implementation gives the same bits.
 */
public interface WeightedSums {
    int PARTS = 8;

    /** Plain loops. */
    WeightedSums PLAIN = (r, a, b, from, to, parts) -> {
        for (int part = 0; part < PARTS; part++) {
            double sum = 0;
            double withA = 0;
            double withB = 0;
            for (int i = from + part; i < to; i += PARTS) {
                sum += r[i];
                withA += r[i] * a[i];
                withB += r[i] * b[i];
            }
            parts[part] = sum;
            parts[PARTS + part] = withA;
            parts[2 * PARTS + part] = withB;
        }
    };

    /** The widest vectors of this machine, or {@link #PLAIN} on a host without the Vector API. */
    static WeightedSums widest() {
        try {
            return VectorWeightedSums.forHost();
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<WeightedSums> warmUp() {
        return new WarmUp<>(PLAIN, widest(), WeightedSums::rehearse);
    }

    /**
     * Sums over [from, to), whose length is a multiple of {@link #PARTS}.
     *
     * @param parts receives those of r, then those of r a, then those of r b
     */
    void sum(double[] r, double[] a, double[] b, int from, int to, double[] parts);

    private static double rehearse(WeightedSums sums) {
        double[] zeros = new double[32 * PARTS];
        long start = System.nanoTime();
        for (int length = PARTS; length <= zeros.length; length *= 2) {
            sums.sum(zeros, zeros, zeros, 0, length, zeros);
        }
        return (double) (System.nanoTime() - start);
    }
}
