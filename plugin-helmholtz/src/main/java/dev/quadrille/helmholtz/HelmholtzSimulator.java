package dev.quadrille.helmholtz;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.helmholtz.Resolver.Resolved;
import dev.quadrille.helmholtz.boundary.Curve;
import dev.quadrille.helmholtz.boundary.Scattering;
import dev.quadrille.numerics.kernel.Loops;
import java.util.ArrayList;
import java.util.List;

/** A prepared study: one factorisation for each wavenumber, at the resolution chosen for it. */
final class HelmholtzSimulator implements AdjointSimulator, FieldSimulator {
    private final List<Parameter> parameters;
    private final Resolver resolver;
    private final Radius radius;
    private final List<Resolved> resolutions;
    private final double[] roundings;

    HelmholtzSimulator(List<Parameter> parameters, Resolver resolver, List<Resolved> resolutions) {
        this.parameters = parameters;
        this.resolver = resolver;
        this.resolutions = resolutions;
        radius = resolver.discretisations.radius;
        roundings = new double
                [resolutions.stream().mapToInt(each -> each.roundings().length).sum()];
        for (Resolved resolved : resolutions) {
            List<Illumination.Probe> probes = resolved.channel().probes();
            for (int i = 0; i < probes.size(); i++) {
                roundings[probes.get(i).output()] = resolved.roundings()[i];
            }
        }
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public double[] solve(double[] point) {
        double[] series = radius.series(point);
        double[] outputs = new double[roundings.length];
        for (Resolved resolved : resolutions) {
            try (Scattering scattering = scatter(resolved, point, series)) {
                resolved.channel().read(scattering, (output, value) -> outputs[output] = value);
            }
        }
        return outputs;
    }

    @Override
    public Linearisation linearise(double[] point) {
        double[] series = radius.series(point);
        double[] outputs = new double[roundings.length];
        List<Scattering> scatterings = new ArrayList<>();
        for (Resolved resolved : resolutions) {
            Scattering scattering = scatter(resolved, point, series);
            resolved.channel().read(scattering, (output, value) -> outputs[output] = value);
            scatterings.add(scattering);
        }
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return outputs;
            }

            @Override
            public double[] adjoint(double[] weights) {
                double[] bySeries = new double[series.length];
                for (int i = 0; i < scatterings.size(); i++) {
                    double[] part = resolutions.get(i).channel().gradient(scatterings.get(i), weights);
                    Loops.addMultiple(bySeries, part, 1, 0, part.length);
                }
                return radius.gradient(bySeries);
            }
        };
    }

    private Scattering scatter(Resolved resolved, double[] point, double[] series) {
        Curve curve = resolver.discretisations.curve(resolver.nodesAt(resolved, point, series), series);
        if (!curve.isValid()) {
            throw new SolveException("the radius is not positive and finite all round; stay within the prior's range");
        }
        return resolved.channel().scatter(curve);
    }

    @Override
    public Accuracy accuracy(int output) {
        return new Accuracy(0, roundings[output]);
    }

    @Override
    public List<Fact> facts() {
        if (resolutions.isEmpty()) {
            return List.of();
        }
        int least = resolutions.stream().mapToInt(Resolved::nodes).min().orElseThrow();
        int most = resolutions.stream().mapToInt(Resolved::nodes).max().orElseThrow();
        return List.of(new Fact(
                "model.nodes",
                most,
                "The boundary has " + (least == most ? "" : least + " to ") + most
                        + " nodes, and finer solves confirm the accuracy."));
    }

    @Override
    public List<Offer> fields() {
        return List.of(new Offer("radius", Outline.shape(radius)));
    }

    @Override
    public Simulator withFields(List<String> names) {
        return names.isEmpty() ? this : new Outline(this, roundings.length, radius);
    }
}
