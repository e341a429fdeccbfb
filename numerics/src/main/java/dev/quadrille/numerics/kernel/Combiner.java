package dev.quadrille.numerics.kernel;

/** Linear combinations of the same rows for several sets of weights. Every implementation gives the same bits. */
public interface Combiner {
    /** How many sums are formed at once. */
    int SUMS = 4;

    /** Plain loops. */
    Combiner PLAIN = (sums, rows, weights, count, from, to) -> {
        for (int s = 0; s < SUMS; s++) {
            Loops.addCombination(sums[s], rows, weights[s], count, from, to);
        }
    };

    /** The widest vectors of this machine, or {@link #PLAIN} on a host without the Vector API. */
    static Combiner widest() {
        try {
            return new VectorCombiner();
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<Combiner> warmUp() {
        return new WarmUp<>(PLAIN, widest(), Combiner::rehearse);
    }

    /** Does what {@link Loops#addCombination} does, for each of {@link #SUMS} sums and its weights. */
    void add(double[][] sums, double[][] rows, double[][] weights, int count, int from, int to);

    private static double rehearse(Combiner combiner) {
        double[][] zeros = new double[SUMS][33];
        long start = System.nanoTime();
        for (int count = 1; count <= SUMS; count++) {
            combiner.add(zeros, zeros, zeros, count, 0, 33);
        }
        return (double) (System.nanoTime() - start);
    }
}
