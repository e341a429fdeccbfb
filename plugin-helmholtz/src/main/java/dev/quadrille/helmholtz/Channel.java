package dev.quadrille.helmholtz;

import dev.quadrille.helmholtz.boundary.Curve;
import dev.quadrille.helmholtz.boundary.Equation;
import dev.quadrille.helmholtz.boundary.Scattering;
import dev.quadrille.helmholtz.boundary.Wave;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One wavenumber's probes and equation. Threads may share this. */
record Channel(Light light, Equation equation) {
    Scattering scatter(Curve curve) {
        List<Illumination> illuminations = light.illuminations();
        double[] incidences = new double[illuminations.size()];
        Arrays.setAll(incidences, i -> illuminations.get(i).incidence);
        return new Scattering(equation, curve, incidences);
    }

    /** Writes this wavenumber's outputs among the study's. */
    void read(Scattering scattering, Illumination.Sink outputs) {
        for (int i = 0; i < light.illuminations().size(); i++) {
            light.illuminations().get(i).read(scattering.wave(i), outputs);
        }
    }

    /** The derivative of this wavenumber's weighted outputs by the curve's Fourier coefficients. */
    double[] gradient(Scattering scattering, double[] weights) {
        List<Wave.Seed> seeds = new ArrayList<>();
        for (int i = 0; i < light.illuminations().size(); i++) {
            light.illuminations().get(i).seed(scattering.wave(i), weights).ifPresent(seeds::add);
        }
        return seeds.isEmpty() ? new double[0] : scattering.gradient(seeds);
    }

    List<Illumination.Probe> probes() {
        return light.illuminations().stream()
                .flatMap(illumination -> illumination.probes().stream())
                .toList();
    }

    List<Illumination.Point> points() {
        return light.illuminations().stream()
                .flatMap(illumination -> illumination.points().stream())
                .toList();
    }
}
