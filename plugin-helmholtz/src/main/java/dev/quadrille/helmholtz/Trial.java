package dev.quadrille.helmholtz;

import dev.quadrille.helmholtz.boundary.Curve;
import dev.quadrille.helmholtz.boundary.Scattering;
import dev.quadrille.helmholtz.boundary.Wave;
import dev.quadrille.numerics.complex.ComplexVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A solve that is made to be compared: the outputs in the order of {@link Channel#probes}, then the far field in some
 * more directions, so that two solves cannot agree by chance.
 *
 * @param sizes what each value's relative error refers to
 * @param roundings a little above the rounding error of each, where the equation is well conditioned
 */
record Trial(double[] values, double[] sizes, double[] roundings) {
    private static final double[] WITNESSES = {0.1, 1.3, 2.3, 3.2, 4.4, 5.4};

    static Trial of(Channel channel, Curve curve, int nodes) {
        List<Illumination> illuminations = channel.light().illuminations();
        int probe = 0;
        int witness = channel.probes().size();
        int count = witness + 2 * WITNESSES.length * illuminations.size();
        Trial trial = new Trial(new double[count], new double[count], new double[count]);
        if (!curve.isValid()) {
            Arrays.fill(trial.values, Double.NaN);
            return trial;
        }
        double k = channel.light().wavenumber();
        double rounding = (64 + 2 * nodes) * Math.ulp(1.0);
        try (Scattering scattering = channel.scatter(curve)) {
            Map<Integer, Double> outputs = new HashMap<>();
            channel.read(scattering, outputs::put);
            for (int i = 0; i < illuminations.size(); i++) {
                Wave wave = scattering.wave(i);
                double amplitude = Math.sqrt(wave.scattering() / (2 * Math.PI));
                // A weak scatterer's far field is what remains of terms of this size.
                double farRounding = rounding * (amplitude + k * curve.perimeter() / Math.sqrt(8 * Math.PI * k) / 8);
                double powerRounding = 2 * Math.PI * farRounding * (2 * amplitude + farRounding)
                        + (channel.equation().absorbs() ? rounding * curve.perimeter() : 0);
                for (Illumination.Probe each : illuminations.get(i).probes()) {
                    double value = Objects.requireNonNull(outputs.get(each.output()));
                    if (each.quantity().isFar()) {
                        trial.set(probe++, value, amplitude, farRounding);
                    } else if (each.quantity().isNear()) {
                        double size = Math.max(1, Math.abs(value));
                        trial.set(probe++, value, size, rounding * size);
                    } else {
                        double size = wave.scattering() + each.quantity().absorbed() * Math.abs(wave.absorption());
                        trial.set(probe++, value, size, powerRounding);
                    }
                }
                ComplexVector far = wave.far(WITNESSES);
                for (int m = 0; m < far.size(); m++) {
                    trial.set(witness++, far.re[m], amplitude, farRounding);
                    trial.set(witness++, far.im[m], amplitude, farRounding);
                }
            }
        }
        return trial;
    }

    private void set(int i, double value, double size, double rounding) {
        values[i] = value;
        sizes[i] = size;
        roundings[i] = rounding;
    }

    /** The largest relative error of another solve that rounding does not explain, if this one is right; or NaN. */
    double errorOf(Trial other) {
        double error = 0;
        for (int i = 0; i < values.length; i++) {
            double excess = Math.abs(other.values[i] - values[i]) - roundings[i];
            error = excess <= 0 ? error : Math.max(error, excess / sizes[i]);
        }
        return error;
    }
}
