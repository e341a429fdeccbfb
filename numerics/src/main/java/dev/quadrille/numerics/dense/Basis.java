package dev.quadrille.numerics.dense;

import java.util.Arrays;

/** Orthonormal vectors, gained one at a time by Gram-Schmidt with reorthogonalisation. */
public final class Basis {
    private double[][] vectors = new double[16][];
    private int size;

    public int size() {
        return size;
    }

    public double[] get(int index) {
        return vectors[index];
    }

    /** The vectors themselves; do not change them. */
    public double[][] vectors() {
        return Arrays.copyOf(vectors, size);
    }

    /** The products of x with the vectors. */
    public double[] coordinates(double[] x) {
        return Vectors.dots(vectors, size, x);
    }

    /** Takes from x its part in the span, and returns that part's coordinates. */
    public double[] remove(double[] x) {
        double[] total = new double[size];
        // A pass that cancels little leaves x orthogonal to rounding (Daniel, Gragg, Kaufman and Stewart).
        for (int pass = 0; pass < 4 && size > 0; pass++) {
            double[] step = Vectors.scale(coordinates(x), -1);
            Vectors.addCombinations(new double[][] {x}, new double[][] {step}, vectors);
            Vectors.add(total, -1, step);
            if (Vectors.dot(x, x) >= Vectors.dot(step, step)) {
                break;
            }
        }
        return total;
    }

    /** Adds the direction of x, which is not zero and is orthogonal to the span. It is scaled in place, and kept. */
    public void append(double[] x) {
        if (size == vectors.length) {
            vectors = Arrays.copyOf(vectors, 2 * size);
        }
        vectors[size++] = Vectors.scale(x, 1 / Vectors.norm(x));
    }

    /**
     * Adds the new direction in x, which is used up, unless its length is negligible.
     *
     * @return the coordinates of x, one for each vector that there is afterwards
     */
    public double[] include(double[] x, double negligible) {
        double[] coordinates = remove(x);
        double length = Vectors.norm(x);
        if (!(length > negligible) || size == x.length) {
            return coordinates;
        }
        append(x);
        coordinates = Arrays.copyOf(coordinates, size);
        coordinates[size - 1] = length;
        return coordinates;
    }

    /**
     * Adds the directions of some vectors, longest first, until what is left of them is negligible in the Frobenius norm.
     * The vectors are not changed.
     */
    @SuppressWarnings("ReferenceEquality") // a vector that joins the basis does so in place
    public void includeAll(double[][] candidates, double negligible) {
        int length = candidates.length == 0 ? 0 : candidates[0].length;
        double[][] rest = Matrices.block(candidates, 0, candidates.length, 0, length);
        Vectors.addCombinations(rest, Matrices.scale(Vectors.dots(rest, vectors()), -1), vectors);
        for (int count = rest.length; count > 0 && size < length; ) {
            int longest = 0;
            double most = 0;
            double total = 0;
            for (int k = 0; k < count; k++) {
                double square = Vectors.dot(rest[k], rest[k]);
                total += square;
                if (square > most) {
                    most = square;
                    longest = k;
                }
            }
            if (!(total > negligible * negligible)) {
                return;
            }
            double[] next = rest[longest];
            rest[longest] = rest[--count];
            if (include(next, 1e-3 * Math.sqrt(most)).length > 0 && vectors[size - 1] == next) {
                double[] along = Vectors.dots(rest, count, next);
                for (int k = 0; k < count; k++) {
                    Vectors.add(rest[k], -along[k], next);
                }
            }
        }
    }
}
