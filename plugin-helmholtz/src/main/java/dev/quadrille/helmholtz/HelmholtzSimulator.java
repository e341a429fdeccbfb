package dev.quadrille.helmholtz;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.helmholtz.Resolver.Resolved;
import dev.quadrille.helmholtz.boundary.Curve;
import dev.quadrille.helmholtz.boundary.Scattering;
import dev.quadrille.numerics.kernel.Loops;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A prepared study: one factorisation for each wavenumber, at the resolution chosen for it. */
final class HelmholtzSimulator implements AdjointSimulator, FieldSimulator, MultilevelSimulator {
    private static final int MOST_FINER_LEVELS = 6;
    private static final int MOST_LEVEL_NODES = 3300;

    private final int level;
    private final List<Parameter> parameters;
    private final Resolver resolver;
    private final Radius radius;
    private final List<Resolved> resolutions;
    private final double[] roundings;

    HelmholtzSimulator(List<Parameter> parameters, Resolver resolver, List<Resolved> resolutions, int level) {
        this.level = level;
        this.parameters = parameters;
        this.resolver = resolver;
        this.resolutions = resolutions;
        radius = resolver.discretisations.radius;
        roundings = new double
                [resolutions.stream().mapToInt(each -> each.roundings().length).sum()];
        for (Resolved resolved : resolutions) {
            List<Illumination.Probe> probes = resolved.channel().probes();
            for (int i = 0; i < probes.size(); i++) {
                roundings[probes.get(i).output()] = resolved.roundings()[i]
                        * Math.max(1, (double) Resolver.onLevel(resolved.nodes(), level) / resolved.nodes());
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
        int nodes = Resolver.onLevel(resolver.nodesAt(resolved, point, series), level);
        Curve curve = resolver.discretisations.curve(Math.min(nodes, MOST_LEVEL_NODES), series);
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

        return List.of(new Fact(
                "model.nodes",
                nodesOn(level).max().orElseThrow(),
                "The accuracy takes " + nameOf(level) + " on the boundary."));
    }

    @Override
    public List<MeshLevel> levels() {
        int coarser =
                resolutions.stream().mapToInt(Resolved::coarserLevels).min().orElse(0);
        return IntStream.rangeClosed(-coarser, resolutions.isEmpty() ? 0 : MOST_FINER_LEVELS)
                .takeWhile(number -> nodesOn(number).allMatch(nodes -> nodes <= MOST_LEVEL_NODES))
                .mapToObj(number -> new MeshLevel(number, nameOf(number), number == 0 ? 1 : work(number) / work(0)))
                .toList();
    }

    @Override
    public Simulator atLevel(int number) {
        return new HelmholtzSimulator(parameters, resolver, resolutions, number);
    }

    private IntStream nodesOn(int number) {
        return resolutions.stream().mapToInt(resolved -> Resolver.onLevel(resolved.nodes(), number));
    }

    private String nameOf(int number) {
        int least = nodesOn(number).min().orElse(0);
        int most = nodesOn(number).max().orElse(0);
        return (least == most ? "" : least + " to ") + most + " nodes";
    }

    /** Filling the matrix takes about as long as factorising it at a hundred nodes. */
    private double work(int number) {
        return nodesOn(number)
                .mapToDouble(nodes -> (100.0 + nodes) * nodes * nodes)
                .sum();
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
