package dev.quadrille.api.model;

import java.nio.Buffer;
import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An output of a {@link LinearEvolution}: a weighted sum of nodal values, linear in time between steps.
 *
 * @param nodes places among the free nodes; outputs with the same nodes and weights are one sensor
 * @param step the time over the step length: from 0 for the state, from 1 for the source
 * @param ofSource whether it reads the source, not the state
 */
public record Reading(int[] nodes, double[] weights, double step, boolean ofSource) {
    /** For each sensor, in the order of their first readings, the indices of its readings. */
    public static List<int[]> sensors(List<Reading> readings) {
        Map<List<Buffer>, IntStream.Builder> sensors = new LinkedHashMap<>();
        for (int i = 0; i < readings.size(); i++) {
            Reading reading = readings.get(i);
            sensors.computeIfAbsent(
                            List.of(IntBuffer.wrap(reading.nodes), DoubleBuffer.wrap(reading.weights)),
                            _ -> IntStream.builder())
                    .add(i);
        }
        return sensors.values().stream()
                .map(indices -> indices.build().toArray())
                .toList();
    }

    public int firstStep() {
        return (int) Math.floor(step);
    }

    public int lastStep() {
        return (int) Math.ceil(step);
    }

    /** The weight of {@link #firstStep} or {@link #lastStep}. */
    public double share(int whole) {
        return 1 - Math.abs(step - whole);
    }

    /** The weighted sum of a field's values. */
    public double of(double[] field) {
        double sum = 0;
        for (int k = 0; k < nodes.length; k++) {
            sum += weights[k] * field[nodes[k]];
        }
        return sum;
    }

    /** The transpose of {@link #of}: adds a multiple of the weights to a field. */
    public void addTo(double[] field, double multiple) {
        for (int k = 0; k < nodes.length; k++) {
            field[nodes[k]] += multiple * weights[k];
        }
    }
}
