package dev.quadrille.numerics.formula;

/** A compiled piece of a formula. */
abstract class Kernel {
    /** The kernels of operands too large to be written in place. */
    final Kernel[] parts;

    /** In a class that formulas share, this one's constants and the indices of its variables. */
    final double[] constants;

    final int[] indices;

    Kernel(Kernel[] parts, double[] constants, int[] indices) {
        this.parts = parts;
        this.constants = constants;
        this.indices = indices;
    }

    /** The value of this piece; one that continues a chain starts from {@code carry}, the result so far. */
    abstract double evaluate(double[] values, double carry);

    /** A chain cut into parts, each of which continues the one before. */
    static final class Sequence extends Kernel {
        Sequence(Kernel[] parts) {
            super(parts, new double[0], new int[0]);
        }

        @Override
        double evaluate(double[] values, double carry) {
            double result = carry;
            for (Kernel part : parts) {
                result = part.evaluate(values, result);
            }
            return result;
        }
    }
}
