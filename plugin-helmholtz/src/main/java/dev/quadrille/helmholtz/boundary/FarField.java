package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.ComplexVector;
import java.util.Arrays;

/** F(e) = exp(i pi / 4) / sqrt(8 pi k) times the integral of (-i k (e . n) u - s) exp(-i k e . x) dt. */
final class FarField {
    /** Phases taken in one go: enough to vectorise, and few enough for the first-level cache. */
    private static final int BATCH = 512;

    private final double k;
    private final Curve curve;
    private final Trace trace;
    private final Complex weight;

    /** Takes one direction's k e and its exp(-i k e . x), which start at {@code from}. */
    private interface Visitor {
        void visit(int direction, double kx, double ky, ComplexVector phases, int from);
    }

    FarField(double k, Curve curve, Trace trace) {
        this.k = k;
        this.curve = curve;
        this.trace = trace;
        weight = new Complex(1, 1).times(curve.nodes.step / Math.sqrt(16 * Math.PI * k));
    }

    /** Equally spaced angles on which |F|^2 is integrated to rounding, since F's m-th coefficient falls like Jm(k r). */
    double[] allRound() {
        double size = k * curve.largestRadius();
        double[] angles = new double[2 * (int) (size + 5.5 * StrictMath.cbrt(size) + 4)];
        Arrays.setAll(angles, m -> 2 * Math.PI * m / angles.length);
        return angles;
    }

    ComplexVector at(double[] angles) {
        ComplexVector amplitudes = new ComplexVector(angles.length);
        forEach(angles, (direction, kx, ky, phases, from) -> amplitudes.set(direction, sum(kx, ky, phases, from)));
        return amplitudes;
    }

    private Complex sum(double kx, double ky, ComplexVector phases, int from) {
        double re = 0;
        double im = 0;
        for (int j = 0; j < curve.nodes.count; j++) {
            Complex part = source(j, kx * curve.nx[j] + ky * curve.ny[j]).times(phases.get(from + j));
            re += part.re();
            im += part.im();
        }
        return weight.times(new Complex(re, im));
    }

    private Complex source(int j, double along) {
        ComplexVector u = trace.value();
        ComplexVector s = trace.flux();
        return new Complex(along * u.im[j] - s.re[j], -along * u.re[j] - s.im[j]);
    }

    /** Adds the derivatives of Re(weights' times the amplitudes). */
    void differentiate(double[] angles, ComplexVector weights, Trace byTrace, Curve.Sensitivity by) {
        forEach(angles, (direction, kx, ky, phases, from) -> {
            Complex seed = weights.get(direction).times(weight);
            for (int j = 0; j < curve.nodes.count; j++) {
                double along = kx * curve.nx[j] + ky * curve.ny[j];
                Complex bySource = seed.times(phases.get(from + j));
                double byPhase = bySource.times(source(j, along)).im();
                double byAlong = bySource.times(trace.value().get(j)).im();
                byTrace.value().add(j, bySource.times(new Complex(0, -along)));
                byTrace.flux().add(j, bySource.times(-1));
                by.x[j] += kx * byPhase;
                by.y[j] += ky * byPhase;
                by.nx[j] += kx * byAlong;
                by.ny[j] += ky * byAlong;
            }
        });
    }

    private void forEach(double[] angles, Visitor visitor) {
        int n = curve.nodes.count;
        int together = Math.max(1, Math.min(angles.length, BATCH / n));
        ComplexVector directions = new ComplexVector(angles.length);
        directions.setPhases(angles);
        double[] exponents = new double[together * n];
        ComplexVector phases = new ComplexVector(together * n);
        for (int first = 0; first < angles.length; first += together) {
            int last = Math.min(angles.length, first + together);
            for (int m = first; m < last; m++) {
                project(-k * directions.re[m], -k * directions.im[m], exponents, (m - first) * n);
            }
            phases.setPhases(exponents);
            for (int m = first; m < last; m++) {
                visitor.visit(m, k * directions.re[m], k * directions.im[m], phases, (m - first) * n);
            }
        }
    }

    private void project(double kx, double ky, double[] exponents, int from) {
        for (int j = 0; j < curve.nodes.count; j++) {
            exponents[from + j] = kx * curve.x[j] + ky * curve.y[j];
        }
    }
}
