package dev.quadrille.massaction.ode;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.kernel.Tapes;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps a point to the outputs of a system's experiments. Threads may share it. */
public final class OdeSimulator implements BatchSimulator, AdjointSimulator {
    /** Points are taken in blocks of this many, which keeps the lanes full and the memory bounded. */
    private static final int BLOCK = 256;
    /** The relative distance of the point whose steps guide those of the derivatives. */
    private static final double NUDGE = 1e-2;

    final Equations equations;
    final Plan plan;

    private final List<Parameter> parameters;
    private final int lanes = Tapes.widest().lanes();
    private @Nullable Accuracies accuracies;
    private @Nullable Adjoint adjoint;

    /**
     * Compiles the system.
     *
     * @throws IllegalArgumentException if a name has no value or is defined by itself, or the system is too large
     */
    public OdeSimulator(OdeSystem system, List<Experiment> experiments, List<Output> outputs, Tolerances tolerances) {
        this(system, experiments, outputs, tolerances, Tapes.warmUp());
    }

    OdeSimulator(
            OdeSystem system,
            List<Experiment> experiments,
            List<Output> outputs,
            Tolerances tolerances,
            WarmUp<Tapes> tapes) {
        parameters = List.copyOf(system.parameters());
        Translation translation = new Translation(system, experiments, outputs);
        equations = translation.equations;
        plan = new Plan(
                new Integrator(equations, tolerances, tapes),
                Stream.concat(translation.equilibrations.stream(), translation.experiments.stream())
                        .toList(),
                translation.readouts,
                outputs.size());
    }

    private OdeSimulator(OdeSimulator original, List<Parameter> parameters) {
        this.parameters = List.copyOf(parameters);
        equations = original.equations;
        plan = original.plan;
    }

    /** The same map, with its parameters under other names than those in the system's expressions. */
    public OdeSimulator renamed(List<Parameter> shown) {
        return new OdeSimulator(this, shown);
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public int lanes() {
        return lanes;
    }

    @Override
    public double[][] solveAll(double[][] points) {
        double[][] outputs = new double[points.length][];
        for (int first = 0; first < points.length; first += BLOCK) {
            List<Solve> solves = new ArrayList<>();
            for (int k = first; k < Math.min(points.length, first + BLOCK); k++) {
                solves.add(new Solve(plan, points[k], List.of()));
            }
            plan.integrate(solves);
            for (int k = 0; k < solves.size(); k++) {
                outputs[first + k] = solves.get(k).outputs();
            }
        }
        return outputs;
    }

    @Override
    public synchronized Accuracy accuracy(int output) {
        if (accuracies == null) {
            accuracies = new Accuracies(
                    plan, parameters.stream().mapToDouble(Parameter::nominal).toArray());
        }
        return accuracies.of(output);
    }

    /**
     * {@inheritDoc}
     *
     * <p>The steps that suffice for the states may be too long for their derivatives, as when the system rests at this
     * very point. So the derivatives come from steps that also suit a point nearby.
     */
    @Override
    public Linearisation linearise(double[] point) {
        double[] outputs = solve(point);
        Solve traced = plan.trace(point.clone(), guides(point));
        Adjoint backwards = adjoint();
        return new Linearisation() {
            @Override
            public double[] outputs() {
                return outputs;
            }

            @Override
            public double[] adjoint(double[] weights) {
                return backwards.gradient(traced, weights);
            }
        };
    }

    private List<Trace> guides(double[] point) {
        SplittableRandom random = new SplittableRandom(0);
        double[] nearby = new double[point.length];
        Arrays.setAll(nearby, j -> point[j] + NUDGE * random.nextDouble(0.5, 1) * (point[j] == 0 ? 1 : -point[j]));
        try {
            return plan.trace(nearby, Trace.free(plan.protocols().size())).guides(1);
        } catch (SolveException _) {
            return Trace.free(plan.protocols().size());
        }
    }

    private synchronized Adjoint adjoint() {
        if (adjoint == null) {
            adjoint = new Adjoint(plan, equations);
        }
        return adjoint;
    }
}
