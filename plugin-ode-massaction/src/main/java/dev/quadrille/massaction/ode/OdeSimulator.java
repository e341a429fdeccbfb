package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.SolveException;
import java.util.List;

/** Maps a point to the outputs of a system's experiments. Threads may share it. */
public final class OdeSimulator implements BatchSimulator, AdjointSimulator {
    private final List<Parameter> parameters;

    /** @throws IllegalArgumentException if a name has no value, or is defined by itself */
    public OdeSimulator(OdeSystem system, List<Experiment> experiments, List<Output> outputs, Tolerances tolerances) {
        parameters = List.copyOf(system.parameters());
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public double[][] solveAll(double[][] points) {
        throw new SolveException("there is no integrator yet");
    }

    @Override
    public Linearisation linearise(double[] point) {
        throw new SolveException("there is no integrator yet");
    }
}
