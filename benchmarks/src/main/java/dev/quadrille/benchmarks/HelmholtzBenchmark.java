package dev.quadrille.benchmarks;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.helmholtz.Helmholtz;
import dev.quadrille.testkit.Setups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The Helmholtz model per core and at 1e-9, from the parameters to the probes, beside the same method on as many nodes
 * in NumPy and SciPy. It needs those in the Python that the variable PYTHON names (/usr/bin/python3 if unset).
 */
public final class HelmholtzBenchmark {
    private static final String MODE = "0.15/j^2 * if(mod(j, 2) == 1, cos((j + 3)/2 * phi), sin((j + 2)/2 * phi))";
    private static final double[] POINT = {0.8, -0.5, 0.3, 0.9, -0.7, 0.4, -1, 0.6};

    private HelmholtzBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.printf(
                "%-36s %6s %10s %10s %9s %12s%n",
                "milliseconds a solve", "nodes", "Quadrille", "SciPy", "speed-up", "+ gradient");
        compare("dielectric, k r = 15, te (target 3)", 15, 1.5, 0, "te");
        compare("dielectric, k r = 15, tm (target 3)", 15, 1.5, 0, "tm");
        compare("dielectric, k r = 2, tm (target 3)", 2, 1.5, 0, "tm");
        compare("metal, k r = 2, te (target 3)", 2, 0.2, 3, "te");
        compare("dielectric, k r = 0.1, te", 0.1, 1.5, 0, "te");
        compare("dielectric, k r = 50, te", 50, 1.5, 0, "te");
    }

    private static void compare(String name, double k, double n, double kappa, String polarisation)
            throws IOException, InterruptedException {
        List<Map<String, ?>> probes = new ArrayList<>();
        for (int direction = 0; direction < 8; direction++) {
            probes.add(Map.of("quantity", "far-abs", "angle", 0.4 + 0.8 * direction));
        }
        probes.add(Map.of("quantity", "scattering-cross-section"));
        Map<String, ?> model = Map.of(
                "wavenumber",
                k,
                "boundary",
                "penetrable",
                "index",
                List.of(n, kappa),
                "polarisation",
                polarisation,
                "radius",
                Map.of("terms", POINT.length, "mean", 1, "mode", MODE));
        AdjointSimulator simulator =
                (AdjointSimulator) new Helmholtz().prepare(Setups.model(model, probes, new Interval(-1, 1)));
        int nodes = (int) simulator.facts().getFirst().value();

        String python = System.getenv().getOrDefault("PYTHON", "/usr/bin/python3");
        double[] peer = Peer.numbers(Stream.concat(
                        Stream.<Object>of(python, "benchmarks/peers/helmholtz.py", nodes, k, n, kappa, polarisation),
                        Arrays.stream(POINT).boxed())
                .map(Object::toString)
                .toList());
        double[] outputs = simulator.solve(POINT);
        for (int i = 0; i < outputs.length; i++) {
            if (!(Math.abs(peer[i] - outputs[i]) < 1e-9 * Math.max(outputs[0], outputs[i]))) {
                throw new IllegalStateException("the peer gives " + peer[i] + ", and we give " + outputs[i]);
            }
        }
        double theirs = peer[outputs.length];
        double ours = Timing.fastest(3, () -> simulator.solve(POINT));
        Linearisation linearisation = simulator.linearise(POINT);
        double gradient = Timing.fastest(1, () -> linearisation.adjoint(outputs));
        System.out.printf(
                "%-36s %6d %10.3f %10.3f %9.1f %12.3f%n",
                name, nodes, 1e3 * ours, 1e3 * theirs, theirs / ours, 1e3 * gradient);
    }
}
