package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The readings that share their nodes and weights c. Their rows of A are made of the vectors p_n = (T')^n c, where T
 * is one step.
 *
 * @param steps the n whose p_n they need
 */
record Sensor(Reading place, List<Integer> outputs, BitSet steps) {
    /** The sensors of the readings from the index {@code first} on, but for readings that are always 0. */
    static List<Sensor> of(List<Reading> readings, int first, boolean source) {
        List<Sensor> sensors = new ArrayList<>();
        for (int[] indices : Reading.sensors(readings.subList(first, readings.size()))) {
            Sensor sensor = new Sensor(readings.get(first + indices[0]), new ArrayList<>(), new BitSet());
            for (int index : indices) {
                Reading reading = readings.get(first + index);
                if (source ? reading.lastStep() > 0 : !reading.ofSource()) {
                    sensor.outputs.add(first + index);
                    if (reading.ofSource()) {
                        sensor.steps.set(0);
                    } else {
                        sensor.steps.set(source ? 1 : reading.firstStep(), reading.lastStep() + 1);
                    }
                }
            }
            if (!sensor.outputs.isEmpty() && Vectors.norm(sensor.place.weights()) > 0) {
                sensors.add(sensor);
            }
        }
        return sensors;
    }

    int last() {
        return steps.length() - 1;
    }
}
