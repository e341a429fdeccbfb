package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.TimeStepper;
import java.util.List;

/** Passes in plain steps: the cheapest route for many sensors and not too many steps. */
public final class SteppingRoute extends PassRoute {
    static final double ROUNDING = 1e-14;

    private final double accuracy;

    public SteppingRoute(Dynamics dynamics, double accuracy) {
        super(dynamics);
        this.accuracy = Math.max(accuracy, ROUNDING);
    }

    @Override
    public String name() {
        return "stepping";
    }

    @Override
    public double rounding() {
        return dynamics.slices == 1 ? 4 * Math.ulp(1.0) : ROUNDING;
    }

    @Override
    public boolean consistent() {
        return dynamics.slices == 1;
    }

    @Override
    Gradient adjoint(TimeStepper stepper, double[] weights) {
        Separated.Collector slices = new Separated.Collector(dynamics.size, dynamics.slices, accuracy);
        stepper.adjoint(weights, slices::add);
        Separated gradient = slices.result();
        if (consistent()) {
            return new Gradient(gradient, 0);
        }
        dynamics.work.end(true, gradient.rank(), 0);
        return new Gradient(gradient, accuracy > ROUNDING ? slices.error() * Math.sqrt(dynamics.slices) : 0);
    }

    @Override
    Values forward(TimeStepper stepper, List<Reading> readings, Separated unknown) {
        return new Values(stepper.forward(unknown::slice, (_, _) -> {}), 0);
    }
}
