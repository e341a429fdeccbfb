package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One study's elliptic problem. The parameters are the coefficient's, then the source's, then the sides'. */
final class EllipticSimulator implements AdjointSimulator {
    private final Domain domain;
    private final SampledExpansion coefficientField;
    private final int coefficientTerms;
    private final boolean affine;
    private final BitSet fixed;
    private final Forcing forcing;
    private final Probes probes;
    private final List<Parameter> parameters;
    private final List<Interval> supports;
    private final Supplier<Solver> solvers;
    private final Queue<Workspace> idle = new ConcurrentLinkedQueue<>();
    private double @Nullable [] magnitudes;

    /** What one solve writes to: u for each cell, and the {@link Solver}'s state, which starts with q for each node. */
    record Workspace(Solver solver, double[] coefficient, double[] state) {}

    EllipticSimulator(Domain domain, FieldSettings fields, ModelSetup setup) {
        this.domain = domain;
        Settings settings = setup.settings();
        Conditions conditions = new Conditions(domain, settings, settings.get(fields.boundary));
        fixed = conditions.fixed();
        probes = new Probes(domain, conditions, setup.probes());

        Expansion expansion = settings.get(fields.coefficient);
        coefficientField = expansion.at(domain.cellCentres());
        coefficientTerms = expansion.terms();
        affine = !expansion.isLog();
        List<Forcing.Input> inputs = new ArrayList<>();
        inputs.add(new Forcing.Input(settings.get(fields.source), domain.sourceSites(), domain.loadOfSource()));
        inputs.addAll(conditions.inputs());
        forcing = new Forcing(conditions.forcingLength(), inputs, coefficientTerms);

        parameters = Parameter.numbered(forcing.parameterEnd());
        supports = setup.supportOf(parameters);
        coefficientField.requirePositive(supports.subList(0, coefficientTerms));
        solvers = domain.solvers(fixed, probes.probedNodes());
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public double[] solve(double[] point) {
        Workspace work = factored(point);
        double[] load = forcing.at(point);
        work.solver.solveForProbes(load, work.state);
        double[] outputs = probes.outputs(work.coefficient, load, work.state);
        idle.add(work);
        return outputs;
    }

    @Override
    public Solution linearise(double[] point) {
        return new Solution(point.clone());
    }

    /**
     * Rounding is relative to the output, and where its terms cancel, relative to their magnitudes. One solve with all
     * loads and values taken positive finds those, at a point typical of the support.
     */
    @Override
    public synchronized Accuracy accuracy(int output) {
        if (magnitudes == null) {
            magnitudes = typicalMagnitudes();
        }
        double rounding = domain.rounding() + probes.rounding(output);
        return new Accuracy(rounding, rounding * magnitudes[output]);
    }

    private double[] typicalMagnitudes() {
        double[] point = new double[parameters.size()];
        // At 0 an unknown source or side could vanish.
        Arrays.setAll(point, j -> nearest(supports.get(j), j < coefficientTerms ? 0 : 1));
        Workspace work = factored(point);
        double[] load = forcing.magnitudesAt(point);
        double[] state = work.state;
        work.solver.solveForProbes(load, state);
        int nodes = domain.network().nodes();
        fixed.stream()
                .forEach(node -> state[nodes + node] =
                        Math.abs(state[nodes + node]) + work.solver.stiffnessAt(node) * state[node]);
        double[] found = probes.magnitudes(load, state);
        idle.add(work);
        return found;
    }

    private static double nearest(Interval support, double wanted) {
        return Math.max(support.lower(), Math.min(support.upper(), wanted));
    }

    private Workspace factored(double[] point) {
        Workspace work = idle.poll();
        if (work == null) {
            work = new Workspace(solvers.get(), new double[coefficientField.size()], new double[forcing.length()]);
        }
        coefficientField.evaluate(Arrays.copyOf(point, coefficientTerms), work.coefficient);
        for (int cell = 0; affine && cell < work.coefficient.length; cell++) {
            if (!(work.coefficient[cell] > 0)) {
                throw new SolveException("the coefficient falls to " + work.coefficient[cell]
                        + ", and it must be positive; stay within the prior's range, or set log = true");
            }
        }
        work.solver.factor(work.coefficient);
        return work;
    }

    /** The whole solution at one point, with the factorisation that its adjoints share. */
    final class Solution implements Linearisation {
        private final double[] point;
        private final Workspace work;
        private final double[] outputs;

        private Solution(double[] point) {
            this.point = point;
            work = factored(point);
            double[] load = forcing.at(point);
            work.solver.solve(load, work.state);
            outputs = probes.outputs(work.coefficient, load, work.state);
        }

        /** u at each of {@link Domain#cellCentres}. */
        double[] coefficient() {
            return work.coefficient.clone();
        }

        /** q at each of {@link Domain#nodes}. */
        double[] state() {
            return Arrays.copyOf(work.state, domain.network().nodes());
        }

        @Override
        public double[] outputs() {
            return outputs.clone();
        }

        /** The derivatives by the state, taken as a forcing, give those by the forcing as their state. */
        @Override
        public double[] adjoint(double[] weights) {
            double[] byCoefficient = new double[work.coefficient.length];
            double[] byState = new double[forcing.length()];
            double[] byForcing = new double[forcing.length()];
            probes.addDerivatives(weights, work.coefficient, work.state, byCoefficient, byForcing, byState);
            // The solver fills loads and values; probes read only the prescribed outflows after them.
            work.solver.solve(/* forcing= */ byState, /* state= */ byForcing);
            domain.network().subtractDerivative(byForcing, work.state, byCoefficient);
            double[] gradient = Arrays.copyOf(coefficientField.gradient(work.coefficient, byCoefficient), point.length);
            forcing.fillGradient(point, byForcing, gradient);
            return gradient;
        }
    }
}
