package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.TimeStepper;
import dev.quadrille.lowrank.krylov.PowerMethod;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Passes that solve for all steps at once in low rank, so that work and memory grow like n_x + n_t. */
public final class AmenRoute extends PassRoute {
    private final Amen amen;
    private final double massNorm;

    /** @param accuracy the relative residual at which a solve stops */
    public AmenRoute(Dynamics dynamics, double accuracy, double gmresTolerance) {
        super(dynamics);
        amen = new Amen(dynamics, accuracy, gmresTolerance);
        massNorm = PowerMethod.norm(dynamics.model::mass, dynamics.size);
    }

    @Override
    public String name() {
        return "amen";
    }

    @Override
    public double rounding() {
        return Amen.ROUNDING;
    }

    @Override
    public boolean consistent() {
        return false;
    }

    /** The costate runs backwards: its column j belongs to the step last - j. */
    @Override
    Gradient adjoint(TimeStepper stepper, double[] weights) {
        int last = stepper.lastRead();
        boolean source = dynamics.model.sourceIsUnknown();
        double scale = source ? dynamics.model.stepLength() : 1;
        Amen.Solution costate = amen.solve(loads(last, j -> load(stepper, weights, last - j, false)), true);
        Separated evolved = costate.states()
                .mapSpace(x -> dynamics.model.mass(x, true))
                .mapTime(dynamics.slices, backwards -> {
                    double[] slices = new double[dynamics.slices];
                    Arrays.setAll(slices, slice -> slice < last ? scale * backwards[last - 1 - slice] : 0);
                    return slices;
                });
        Separated direct = loads(dynamics.slices, slice -> load(stepper, weights, source ? slice + 1 : 0, source));
        return new Gradient(evolved.plus(direct), scale * massNorm * Math.sqrt(dynamics.slices) * costate.error());
    }

    private double[] load(TimeStepper stepper, double[] weights, int step, boolean ofSource) {
        if (!stepper.reads(step)) {
            return new double[0];
        }
        double[] field = new double[dynamics.size];
        stepper.load(field, weights, step, ofSource);
        return field;
    }

    private Separated loads(int count, IntFunction<double[]> load) {
        Separated.Collector loads = new Separated.Collector(dynamics.size, count, 8 * Math.ulp(1.0));
        for (int j = 0; j < count; j++) {
            loads.add(load.apply(j), j);
        }
        return loads.result();
    }

    @Override
    Values forward(TimeStepper stepper, List<Reading> readings, Separated unknown) {
        int last = stepper.lastRead();
        boolean source = dynamics.model.sourceIsUnknown();
        double scale = source ? dynamics.model.stepLength() : 1;
        Separated loads = unknown.mapSpace(x -> dynamics.model.mass(x, false))
                .mapTime(last, slices -> Vectors.scale(Arrays.copyOf(slices, last), scale));
        Amen.Solution states = amen.solve(loads, false);
        double[] outputs = new double[readings.size()];
        double sensor = 0;
        for (int i = 0; i < outputs.length; i++) {
            Reading reading = readings.get(i);
            sensor = Math.max(sensor, Vectors.norm(reading.weights()));
            for (int step = reading.firstStep(); step <= reading.lastStep(); step++) {
                if (step > 0) {
                    outputs[i] += reading.share(step)
                            * (reading.ofSource() ? unknown : states.states()).read(reading, step - 1);
                } else if (!source) {
                    outputs[i] += reading.share(step) * unknown.read(reading, 0);
                }
            }
        }
        return new Values(outputs, sensor * states.error());
    }
}
