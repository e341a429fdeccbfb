package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.ComplexLu;
import dev.quadrille.numerics.kernel.ComplexStrips;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The angles 2 pi j / count, and all that depends on their number alone. Threads may share this. */
public final class Nodes {
    final int count;
    final double step;
    final double[] cos;
    final double[] sin;

    /**
     * By |i - j|, Kress's weight for log(4 sin^2((t_i - t_j) / 2)), less the trapezoidal rule's term for it; at 0, that
     * weight alone.
     */
    final double[] corrections;

    /** For 1, cos t, sin t, cos 2t, ...: the values at the nodes, then the first derivatives, then the second. */
    final double[][] basis;

    private final WarmUp<ComplexStrips> kernels;

    /** Fresh memory would cost a large part of a solve. */
    private final Queue<Matrix> spareMatrices = new ConcurrentLinkedQueue<>();

    private @Nullable Panels panels;

    Nodes(int count, int coefficients, WarmUp<ComplexStrips> kernels) {
        this.count = count;
        this.kernels = kernels;
        step = 2 * Math.PI / count;
        cos = new double[count];
        sin = new double[count];
        corrections = new double[count];
        Arrays.setAll(cos, j -> StrictMath.cos(j * step));
        Arrays.setAll(sin, j -> StrictMath.sin(j * step));
        Arrays.setAll(corrections, d -> correction(Math.min(d, count - d)));
        basis = new double[Math.min(coefficients, count - 1)][];
        Arrays.setAll(basis, this::sampleBasis);
    }

    private double correction(int distance) {
        double sum = (distance % 2 == 0 ? 1.0 : -1.0) / count;
        for (int m = count / 2 - 1; m > 0; m--) {
            sum += cos[m * distance % count] / m;
        }
        double logarithm = distance == 0 ? 0 : StrictMath.log(2 * StrictMath.sin(distance * step / 2));
        return -2 * step * (sum + logarithm);
    }

    private double[] sampleBasis(int coefficient) {
        int m = (coefficient + 1) / 2;
        boolean sine = coefficient > 0 && coefficient % 2 == 0;
        double[] samples = new double[3 * count];
        for (int j = 0; j < count; j++) {
            int at = m * j % count;
            samples[j] = sine ? sin[at] : cos[at];
            samples[count + j] = m * (sine ? cos[at] : -sin[at]);
            samples[2 * count + j] = -m * m * samples[j];
        }
        return samples;
    }

    Matrix borrowMatrix(int fields) {
        Matrix spare = spareMatrices.poll();
        return spare != null && spare.lu.size() == fields * count
                ? spare
                : new Matrix(new ComplexLu(fields * count, kernels));
    }

    void giveBack(Matrix matrix) {
        spareMatrices.add(matrix);
    }

    synchronized Panels panels() {
        if (panels == null) {
            panels = new Panels(count);
        }
        return panels;
    }
}
