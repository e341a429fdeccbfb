package dev.quadrille.parabolic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.testkit.Setups;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** A parabolic study written in code. Probes are pairs of t and x. */
record Study(int cells, int steps, double endTime, String source, String initial, Map<String, ?> coefficient) {
    static final Map<String, ?> BLOCKS = Map.of("terms", 64, "mean", 1, "mode", "0.9/j^2 * between(x, (j-1)/64, j/64)");

    ModelSetup setup(double[]... probes) {
        return Setups.model(
                Map.of(
                        "cells", cells,
                        "steps", steps,
                        "end-time", endTime,
                        "source", source,
                        "initial", initial,
                        "coefficient", coefficient),
                Stream.of(probes)
                        .map(probe -> Map.of("t", probe[0], "x", probe[1]))
                        .toList(),
                new Interval(-1, 1));
    }

    ParabolicSimulator prepare(double[]... probes) {
        return (ParabolicSimulator) new ParabolicModel().prepare(setup(probes));
    }

    /** Every pair of the given shares of the end time and places. */
    double[][] probes(double[] shares, double... places) {
        return Arrays.stream(shares)
                .boxed()
                .flatMap(share -> Arrays.stream(places).mapToObj(x -> new double[] {share * endTime, x}))
                .toArray(double[][]::new);
    }
}
