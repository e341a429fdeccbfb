package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.TimeStepper;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.lowrank.krylov.PowerMethod;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** A model and its prior, with the factorisations that the routes share. */
public final class Dynamics {
    final LinearEvolution model;
    final GaussianLaw prior;
    final List<Reading> data;
    final Work work;
    final int size;
    final int slices;
    final double[] priorMean;

    /** Of the prior's square root S. */
    final double priorNorm;

    private final Map<Double, LinearEvolution.Solver> solvers = new ConcurrentHashMap<>();

    public Dynamics(LinearEvolution model, GaussianLaw prior, int observations, Work work) {
        this.model = model;
        this.prior = prior;
        this.work = work;
        data = model.readings().subList(0, observations);
        size = model.unknown().domain().size();
        slices = model.unknown().slices();
        priorMean = prior.mean();
        priorNorm = PowerMethod.norm(prior::root, size);
    }

    public LinearEvolution model() {
        return model;
    }

    public GaussianLaw prior() {
        return prior;
    }

    public Work work() {
        return work;
    }

    /** About the largest prior standard deviation that a datum could have. */
    public double priorScale() {
        double sensor = 0;
        for (Reading reading : data) {
            sensor = Math.max(sensor, Vectors.norm(reading.weights()));
        }
        return priorNorm * sensor * (model.sourceIsUnknown() ? model.stepLength() * Math.sqrt(slices) : 1);
    }

    /** Of M + steps tau L, for any thread. */
    LinearEvolution.Solver factor(double steps) {
        return solvers.computeIfAbsent(steps, _ -> model.factor(steps * model.stepLength()));
    }

    /** The same for the run's own thread, with its solves counted. */
    LinearEvolution.Solver solver(double steps) {
        LinearEvolution.Solver solver = factor(steps);
        return (b, transposed) -> {
            work.solved(1);
            return solver.solve(b, transposed);
        };
    }

    /** Plain steps, for the data and then further readings. */
    public TimeStepper stepper(List<Reading> further) {
        return new TimeStepper(model, (b, transposed) -> solver(1).solve(b, transposed), dataAnd(further));
    }

    List<Reading> dataAnd(List<Reading> further) {
        List<Reading> all = new ArrayList<>(data);
        all.addAll(further);
        return all;
    }

    double[][] root(double[][] vectors, boolean transposed) {
        return work.inParallel(vectors.length, k -> prior.root(vectors[k], transposed))
                .toArray(double[][]::new);
    }

    /** The data's values for the unknown S z, by plain steps. */
    double[] stepData(IntFunction<double[]> standard) {
        work.begin();
        return stepper(List.of()).forward(slice -> prior.root(standard.apply(slice), false), (_, _) -> {});
    }
}
