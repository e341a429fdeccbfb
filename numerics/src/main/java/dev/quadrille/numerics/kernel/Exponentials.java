package dev.quadrille.numerics.kernel;

/** Exponentials in bulk. Every implementation gives the bits of {@link Loops#exp}. */
public interface Exponentials {
    /** Plain loops. */
    Exponentials PLAIN = Loops::exp;

    /** The widest vectors of this machine, or {@link #PLAIN} on a host without the Vector API. */
    static Exponentials widest() {
        try {
            return new VectorExponentials();
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<Exponentials> warmUp() {
        return new WarmUp<>(PLAIN, widest(), Exponentials::rehearse);
    }

    /** Replaces each value by its exponential. */
    void exp(double[] values);

    private static double rehearse(Exponentials exponentials) {
        double[] values = new double[257];
        long start = System.nanoTime();
        exponentials.exp(values);
        exponentials.exp(values);
        return (double) (System.nanoTime() - start);
    }
}
