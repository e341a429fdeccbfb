package dev.quadrille.helmholtz;

import dev.quadrille.api.Value;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.expansion.SampledExpansion;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A simulator's outputs, followed by the radius at equally spaced angles. */
final class Outline implements Simulator {
    private static final int LEAST_ANGLES = 120;
    private static final int MOST_ANGLES = 720;

    private final Simulator probed;
    private final int probes;
    private final SampledExpansion field;

    Outline(Simulator probed, int probes, Radius radius) {
        this.probed = probed;
        this.probes = probes;
        field = radius.expansion.at(angles(radius));
    }

    static Shape shape(Radius radius) {
        List<Value> angles = Arrays.stream(angles(radius))
                .mapToObj(angle -> Value.of(angle, radius.expansion.origin()))
                .toList();
        return new Grid(List.of(new Grid.Axis("phi", angles)));
    }

    /** At least four to the shortest wave, up to the limit. */
    private static double[] angles(Radius radius) {
        int count = Math.min(MOST_ANGLES, LEAST_ANGLES * (1 + 2 * radius.coefficients() / LEAST_ANGLES));
        return IntStream.range(0, count)
                .mapToDouble(i -> 2 * Math.PI * i / count)
                .toArray();
    }

    @Override
    public List<Parameter> parameters() {
        return probed.parameters();
    }

    @Override
    public double[] solve(double[] point) {
        double[] outputs = Arrays.copyOf(probed.solve(point), probes + field.size());
        System.arraycopy(field.evaluate(point), 0, outputs, probes, field.size());
        return outputs;
    }

    @Override
    public Accuracy accuracy(int output) {
        return output < probes ? probed.accuracy(output) : field.accuracy();
    }
}
