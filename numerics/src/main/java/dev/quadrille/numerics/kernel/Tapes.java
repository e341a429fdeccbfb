package dev.quadrille.numerics.kernel;

import java.util.Arrays;

/**
 * Runs straight-line arithmetic for several points at once. Every implementation gives a point the same bits.
 *
 * <p>Memory holds slot s of a lane at {@code offset() + s * lanes() + lane}. An instruction is one or more words of {@link
 * #operands}, then one of {@link #result}. Each method runs the instructions in {@code code[from..to)}, in order.
 */
public interface Tapes {
    /** One lane, in plain loops. */
    Tapes PLAIN = new PlainTapes();

    /** Two of this machine's widest vectors, or {@link #PLAIN} on a host without the Vector API. */
    static Tapes widest() {
        try {
            return new VectorTapes(0);
        } catch (LinkageError _) {
            return PLAIN;
        }
    }

    /** The choice between the two for one run. */
    static WarmUp<Tapes> warmUp() {
        return new WarmUp<>(PLAIN, widest(), Tapes::rehearse);
    }

    /** The word for the slots a and b. */
    static long operands(int a, int b) {
        return (long) b << 32 | a;
    }

    /** The word for the slots of the result and of a third operand c. Only such a word is negative. */
    static long result(int slot, int c) {
        return operands(c, slot) | Long.MIN_VALUE;
    }

    /** The a or c of a word. */
    static int low(long word) {
        return (int) word;
    }

    /** The b or result of a word. */
    static int high(long word) {
        return (int) (word >>> 32) & Integer.MAX_VALUE;
    }

    int lanes();

    /** Less than {@link #lanes}. */
    int offset();

    /** This kernel with the offset at which it runs fastest on an array of four slots or more, which it overwrites. */
    Tapes fittedTo(double[] memory);

    /** Each result is c times the sum of a b over its words, by fused multiply-adds from the left. */
    void sums(long[] code, int from, int to, double[] memory);

    /** Each result is a / b. */
    void quotients(long[] code, int from, int to, double[] memory);

    /** Each result is |a|. */
    void magnitudes(long[] code, int from, int to, double[] memory);

    /** Each result is exp(a), as in {@link Loops#exp}. */
    void exponentials(long[] code, int from, int to, double[] memory);

    private static double rehearse(Tapes tapes) {
        long[] code = new long[64];
        Arrays.setAll(code, k -> k % 2 == 0 || (k > 16 && k % 8 == 5) ? operands(0, 1) : result(2, 1));
        double[] memory = new double[3 * tapes.lanes()];
        Arrays.fill(memory, 1);
        long start = System.nanoTime();
        for (int round = 0; round < 8; round++) {
            tapes.sums(code, 0, code.length, memory);
            tapes.quotients(code, 0, 8, memory);
            tapes.magnitudes(code, 0, 8, memory);
            tapes.exponentials(code, 0, 8, memory);
        }
        return (double) (System.nanoTime() - start) / tapes.lanes();
    }
}
