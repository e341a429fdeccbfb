package dev.quadrille.helmholtz;

import dev.quadrille.helmholtz.boundary.Wave;
import dev.quadrille.numerics.complex.Complex;
import dev.quadrille.numerics.complex.ComplexVector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The probes of one plane wave. Those at one place share their work. Unchanged once the probes are read. */
final class Illumination {
    record Point(double x, double y) {}

    /** @param output its place among the study's outputs */
    record Probe(int output, Quantity quantity) {}

    /** Takes the value of one of the study's outputs. */
    interface Sink {
        void accept(int output, double value);
    }

    final double incidence;

    private final Map<Double, List<Probe>> far = new LinkedHashMap<>();
    private final Map<Point, List<Probe>> near = new LinkedHashMap<>();
    private final List<Probe> crossSections = new ArrayList<>();
    private final List<Probe> all = new ArrayList<>();

    Illumination(double incidence) {
        this.incidence = incidence;
    }

    void addFar(int output, Quantity quantity, double angle) {
        add(far.computeIfAbsent(angle, _ -> new ArrayList<>()), output, quantity);
    }

    void addNear(int output, Quantity quantity, Point point) {
        add(near.computeIfAbsent(point, _ -> new ArrayList<>()), output, quantity);
    }

    void addCrossSection(int output, Quantity quantity) {
        add(crossSections, output, quantity);
    }

    private void add(List<Probe> group, int output, Quantity quantity) {
        group.add(new Probe(output, quantity));
        all.add(new Probe(output, quantity));
    }

    List<Probe> probes() {
        return all;
    }

    Set<Point> points() {
        return near.keySet();
    }

    /** Writes these probes' outputs. */
    void read(Wave wave, Sink outputs) {
        ComplexVector amplitudes = wave.far(angles());
        int direction = 0;
        for (List<Probe> probes : far.values()) {
            read(probes, amplitudes.get(direction++), outputs);
        }
        near.forEach((point, probes) -> read(probes, wave.near(point.x, point.y), outputs));
        for (Probe probe : crossSections) {
            outputs.accept(
                    probe.output,
                    probe.quantity.scattered() * wave.scattering() + probe.quantity.absorbed() * wave.absorption());
        }
    }

    private static void read(List<Probe> probes, Complex field, Sink outputs) {
        for (Probe probe : probes) {
            outputs.accept(
                    probe.output, probe.quantity.selector(field).times(field).re());
        }
    }

    /** The sum of these probes' outputs, each times its weight; empty if all those weights are 0. */
    Optional<Wave.Seed> seed(Wave wave, double[] weights) {
        if (!matter(all, weights)) {
            return Optional.empty();
        }
        Wave.Seed seed = wave.seed();
        ComplexVector amplitudes = wave.far(angles());
        ComplexVector byAmplitudes = new ComplexVector(amplitudes.size());
        int direction = 0;
        for (List<Probe> probes : far.values()) {
            byAmplitudes.set(direction, weigh(probes, amplitudes.get(direction), weights));
            direction++;
        }
        seed.far(angles(), byAmplitudes);
        near.forEach((point, probes) -> {
            if (matter(probes, weights)) {
                seed.near(point.x, point.y, weigh(probes, wave.near(point.x, point.y), weights));
            }
        });
        for (Probe probe : crossSections) {
            seed.scattering(probe.quantity.scattered() * weights[probe.output]);
            seed.absorption(probe.quantity.absorbed() * weights[probe.output]);
        }
        return Optional.of(seed);
    }

    private static boolean matter(List<Probe> probes, double[] weights) {
        return probes.stream().anyMatch(probe -> weights[probe.output] != 0);
    }

    private static Complex weigh(List<Probe> probes, Complex field, double[] weights) {
        Complex sum = Complex.ZERO;
        for (Probe probe : probes) {
            sum = sum.plus(probe.quantity.selector(field).times(weights[probe.output]));
        }
        return sum;
    }

    private double[] angles() {
        return far.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    }
}
