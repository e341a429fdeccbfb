package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.TimeStepper;
import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Each product is an adjoint and a forward pass through time. Between them, an unknown source is held in low rank. */
abstract class PassRoute implements Route {
    /** @param error bounds the Frobenius norm of the error */
    record Gradient(Separated slices, double error) {}

    /** @param error bounds each one's error */
    record Values(double[] outputs, double error) {}

    final Dynamics dynamics;

    PassRoute(Dynamics dynamics) {
        this.dynamics = dynamics;
    }

    /** A' w. */
    abstract Gradient adjoint(TimeStepper stepper, double[] weights);

    /** A u. */
    abstract Values forward(TimeStepper stepper, List<Reading> readings, Separated unknown);

    @Override
    public double[] dataOf(IntFunction<double[]> standard) {
        return dynamics.stepData(standard);
    }

    @Override
    public Outputs with(List<Reading> further) {
        TimeStepper dataAlone = dynamics.stepper(List.of());
        TimeStepper all = dynamics.stepper(further);
        List<Reading> readings = dynamics.dataAnd(further);
        return new Outputs() {
            @Override
            public Response respond(double[] weights, boolean outputsWanted) {
                TimeStepper stepper = weights.length == readings.size() ? all : dataAlone;
                dynamics.work.begin();
                Gradient gradient = adjoint(stepper, weights);
                Separated slices = gradient.slices.orthonormalInTime(new Basis());
                double[][] standard = dynamics.root(slices.space(), true);
                double norm = Vectors.norm(standard);
                Separated unknown = slices.withSpace(dynamics.root(standard, false));
                Values values = new Values(new double[0], 0);
                if (outputsWanted) {
                    dynamics.work.begin();
                    values = forward(stepper, readings.subList(0, weights.length), unknown);
                }
                return new Response(
                        values.outputs, norm * norm, dynamics.priorNorm * gradient.error, values.error, unknown::slice);
            }

            @Override
            public Response atPriorMean() {
                double[] ones = new double[dynamics.slices];
                Arrays.fill(ones, 1);
                Separated mean = new Separated(
                        new double[][] {dynamics.priorMean}, new double[][] {ones}, dynamics.size, ones.length);
                Values values = new Values(new double[readings.size()], 0);
                if (Vectors.norm(dynamics.priorMean) > 0) {
                    dynamics.work.begin();
                    values = forward(all, readings, mean);
                }
                return new Response(values.outputs, 0, 0, values.error, mean::slice);
            }
        };
    }
}
