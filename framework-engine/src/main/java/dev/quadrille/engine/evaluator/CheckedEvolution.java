package dev.quadrille.engine.evaluator;

import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.SolveException;
import java.util.List;
import java.util.function.Supplier;

/** A linear evolution whose every call can be cancelled, and whose failures are reported as the model's. */
public final class CheckedEvolution implements LinearEvolution {
    private final LinearEvolution model;
    private final Runnable checkIn;
    private final List<Reading> readings;

    /** @param checkIn throws once the run is cancelled */
    public CheckedEvolution(LinearEvolution model, int probes, Runnable checkIn) {
        this.model = model;
        this.checkIn = checkIn;
        readings = List.copyOf(call(model::readings));
        if (readings.size() != probes) {
            throw new SolveException("the model has " + readings.size() + " readings for " + probes + " probes");
        }
        if (model.unknown().slices() != (model.sourceIsUnknown() ? model.steps() : 1)) {
            throw new SolveException(
                    "the model's unknown must have a slice for each step if it is the source, and else one");
        }
        for (Reading reading : readings) {
            if (!(reading.step() >= (reading.ofSource() ? 1 : 0) && reading.step() <= model.steps())) {
                throw new SolveException("the model has a reading at step " + reading.step() + ", outside its steps");
            }
        }
    }

    /** The same evolution with other outputs, such as sums of its own. */
    public CheckedEvolution(CheckedEvolution evolution, List<Reading> readings) {
        model = evolution.model;
        checkIn = evolution.checkIn;
        this.readings = readings;
    }

    private <T> T call(Supplier<T> method) {
        checkIn.run();
        try {
            return method.get();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new SolveException("the model failed: " + CheckedModel.reason(e), e);
        }
    }

    @Override
    public double[] mass(double[] x, boolean transposed) {
        return call(() -> model.mass(x, transposed));
    }

    @Override
    public double[] operator(double[] x, boolean transposed) {
        return call(() -> model.operator(x, transposed));
    }

    @Override
    public Solver factor(double shift) {
        Solver solver = call(() -> model.factor(shift));
        return (b, transposed) -> call(() -> solver.solve(b, transposed));
    }

    @Override
    public List<Reading> readings() {
        return readings;
    }

    @Override
    public NodalField unknown() {
        return model.unknown();
    }

    @Override
    public int steps() {
        return model.steps();
    }

    @Override
    public double stepLength() {
        return model.stepLength();
    }

    @Override
    public boolean sourceIsUnknown() {
        return model.sourceIsUnknown();
    }

    @Override
    public boolean symmetric() {
        return model.symmetric();
    }

    @Override
    public List<Integer> snapshots() {
        return model.snapshots();
    }
}
