package dev.quadrille.helmholtz.boundary;

import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.ComplexVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The solution for one incidence, and what can be read from it. One thread uses it at a time. */
public final class Wave {
    final PlaneWave incident;
    final ComplexVector unknowns;

    private final Equation equation;
    private final Curve curve;
    private final Trace trace;
    private final FarField far;
    private @Nullable NearField near;
    private @Nullable ComplexVector pattern;

    Wave(Equation equation, Curve curve, PlaneWave incident, ComplexVector unknowns) {
        this.equation = equation;
        this.curve = curve;
        this.incident = incident;
        this.unknowns = unknowns;
        int fields = equation.fields();
        trace = new Trace(curve.nodes.count);
        for (int j = 0; j < curve.nodes.count; j++) {
            trace.value().set(j, unknowns.get(fields * j).times(fields - 1));
            trace.flux().set(j, unknowns.get(fields * j + fields - 1).times(equation.balance));
        }
        far = new FarField(equation.wavenumber(), curve, trace);
    }

    public ComplexVector far(double[] angles) {
        return far.at(angles);
    }

    /** The total field at a point, inside or outside. */
    public Complex near(double x, double y) {
        return nearField().at(x, y);
    }

    /** The integral of |F|^2. */
    public double scattering() {
        ComplexVector amplitudes = pattern();
        double sum = 0;
        for (int m = 0; m < amplitudes.size(); m++) {
            sum += amplitudes.get(m).squaredAbs();
        }
        return 2 * Math.PI * sum / amplitudes.size();
    }

    /**
     * The power that flows in, -Im(integral of conj(u) du/dn) / k. Unlike the forward amplitude, whose real part is
     * tiny for a small particle, it loses no digits.
     */
    public double absorption() {
        double sum = 0;
        for (int j = 0; j < curve.nodes.count && equation.absorbs(); j++) {
            sum -= trace.value().get(j).conjugate().times(trace.flux().get(j)).im();
        }
        return sum * curve.nodes.step / equation.wavenumber();
    }

    private ComplexVector pattern() {
        if (pattern == null) {
            pattern = far.at(far.allRound());
        }
        return pattern;
    }

    private NearField nearField() {
        if (near == null) {
            near = new NearField(equation, curve, incident, trace);
        }
        return near;
    }

    public Seed seed() {
        return new Seed();
    }

    /** A number that is linear in this wave's readings, for {@link Scattering#gradient}. */
    public final class Seed {
        final Wave wave = Wave.this;

        private final List<BiConsumer<Trace, Curve.Sensitivity>> parts = new ArrayList<>();
        private final List<NearField.Reading> nearReadings = new ArrayList<>();
        private double byScattering;
        private double byAbsorption;

        /** Adds Re(weights' times the far field at the angles). */
        public void far(double[] angles, ComplexVector weights) {
            parts.add((byTrace, by) -> far.differentiate(angles, weights, byTrace, by));
        }

        /** Adds Re(weight times the field at the point). */
        public void near(double x, double y, Complex weight) {
            nearReadings.add(new NearField.Reading(x, y, weight));
        }

        public void scattering(double weight) {
            byScattering += weight;
        }

        public void absorption(double weight) {
            byAbsorption += weight;
        }

        /** Adds the direct derivatives by the curve, and gives those by the unknowns. */
        ComplexVector pullBack(Curve.Sensitivity by) {
            Trace byTrace = new Trace(curve.nodes.count);
            parts.forEach(part -> part.accept(byTrace, by));
            if (!nearReadings.isEmpty()) {
                nearField().differentiate(nearReadings, byTrace, by);
            }
            if (byScattering != 0) {
                ComplexVector weights = new ComplexVector(pattern().size());
                for (int m = 0; m < weights.size(); m++) {
                    weights.set(m, pattern().get(m).conjugate().times(4 * Math.PI * byScattering / weights.size()));
                }
                far.differentiate(far.allRound(), weights, byTrace, by);
            }
            Complex inflow =
                    new Complex(0, equation.absorbs() ? byAbsorption * curve.nodes.step / equation.wavenumber() : 0);
            int fields = equation.fields();
            ComplexVector byUnknowns = new ComplexVector(unknowns.size());
            for (int j = 0; j < curve.nodes.count; j++) {
                Complex byValue = byTrace.value()
                        .get(j)
                        .minus(inflow.times(trace.flux().get(j).conjugate()));
                Complex byFlux = byTrace.flux()
                        .get(j)
                        .plus(inflow.times(trace.value().get(j).conjugate()));
                byUnknowns.set(fields * j, byValue);
                byUnknowns.set(fields * j + fields - 1, byFlux.times(equation.balance));
            }
            return byUnknowns;
        }
    }
}
