package dev.quadrille.api.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/** Takes the steps of a {@link LinearEvolution} one by one, holding a few fields at a time. Threads may share it. */
public final class TimeStepper {
    private final LinearEvolution model;
    private final LinearEvolution.Solver solver;
    private final List<Reading> readings;
    private final Map<Integer, List<Integer>> outputsByStep = new HashMap<>();
    private final int size;
    private final int lastRead;

    /** Steps with a solver of M + tau L. */
    public TimeStepper(LinearEvolution model, LinearEvolution.Solver solver, List<Reading> readings) {
        this.model = model;
        this.solver = solver;
        this.readings = readings;
        size = model.unknown().domain().size();
        int last = 0;
        for (int output = 0; output < readings.size(); output++) {
            Reading reading = readings.get(output);
            for (int step = reading.firstStep(); step <= reading.lastStep(); step++) {
                outputsByStep.computeIfAbsent(step, _ -> new ArrayList<>()).add(output);
            }
            last = Math.max(last, reading.lastStep());
        }
        lastRead = last;
    }

    /** {@link #forward(IntFunction, ObjIntConsumer)} for an unknown that is held whole. */
    public double[] forward(double[] point, ObjIntConsumer<double[]> snapshots) {
        return forward(slice -> Arrays.copyOfRange(point, slice * size, (slice + 1) * size), snapshots);
    }

    /**
     * The readings' values.
     *
     * @param slices gives the unknown's slices, counted from 0; they are not changed
     * @param snapshots is given the state and the step at each of the model's snapshots, and may keep the array
     */
    public double[] forward(IntFunction<double[]> slices, ObjIntConsumer<double[]> snapshots) {
        double[] outputs = new double[readings.size()];
        Set<Integer> shown = Set.copyOf(model.snapshots());
        int last = shown.isEmpty() ? lastRead : Math.max(lastRead, Collections.max(shown));
        double[] source = new double[size];
        double[] state = model.sourceIsUnknown() ? source : slices.apply(0);
        for (int step = 0; step <= last; step++) {
            if (step > 0) {
                if (model.sourceIsUnknown()) {
                    source = slices.apply(step - 1);
                    state = plus(state, model.stepLength(), source);
                }
                state = solver.solve(model.mass(state, false), false);
            }
            for (int output : outputsByStep.getOrDefault(step, List.of())) {
                Reading reading = readings.get(output);
                outputs[output] += reading.share(step) * reading.of(reading.ofSource() ? source : state);
            }
            if (shown.contains(step)) {
                snapshots.accept(state, step);
            }
        }
        return outputs;
    }

    /**
     * The gradient of a weighted sum of the readings.
     *
     * @param slices is given each slice of it, last first, and may keep the array; slices that it is not given are 0
     */
    public void adjoint(double[] weights, ObjIntConsumer<double[]> slices) {
        double[] costate = new double[size];
        for (int step = lastRead; step > 0; step--) {
            load(costate, weights, step, false);
            costate = model.mass(solver.solve(costate, true), true);
            if (model.sourceIsUnknown()) {
                double[] slice = plus(new double[size], model.stepLength(), costate);
                load(slice, weights, step, true);
                slices.accept(slice, step - 1);
            }
        }
        if (!model.sourceIsUnknown()) {
            load(costate, weights, 0, false);
            slices.accept(costate, 0);
        }
    }

    /** The last step that a reading needs. */
    public int lastRead() {
        return lastRead;
    }

    public boolean reads(int step) {
        return outputsByStep.containsKey(step);
    }

    /** Adds to a field the weighted readings of the source, or of the state, at one step. */
    public void load(double[] field, double[] weights, int step, boolean ofSource) {
        for (int output : outputsByStep.getOrDefault(step, List.of())) {
            Reading reading = readings.get(output);
            if (reading.ofSource() == ofSource) {
                reading.addTo(field, weights[output] * reading.share(step));
            }
        }
    }

    private static double[] plus(double[] a, double multiple, double[] b) {
        double[] sum = new double[a.length];
        for (int i = 0; i < sum.length; i++) {
            sum[i] = a[i] + multiple * b[i];
        }
        return sum;
    }
}
