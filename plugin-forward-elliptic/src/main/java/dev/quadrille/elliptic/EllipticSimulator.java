package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.kernel.Combiner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One study's elliptic problem. The parameters are the coefficient's, then the source's, then the sides'. */
final class EllipticSimulator implements AdjointSimulator, BatchSimulator, FieldSimulator, MultilevelSimulator {
    private static final String COEFFICIENT = "coefficient";
    private static final String SOLUTION = "solution";

    private final Domain domain;
    private final CellCoefficient coefficient;
    private final BitSet fixed;
    private final Forcing forcing;
    private final Probes probes;
    private final EllipticLevels levels;
    private final List<Parameter> parameters;
    private final List<Interval> supports;
    private final Supplier<Solver> solvers;
    private final Queue<Workspace> idle = new ConcurrentLinkedQueue<>();

    /** Keeps the threads that solve at once to as many as half of the heap can hold. */
    private final Semaphore room;

    private double @Nullable [] magnitudes;

    /** What a thread writes to: u in each cell for a batch's points, and the {@link Solver}'s state for one. */
    private record Workspace(Solver solver, double[][] coefficients, double[] state) {}

    EllipticSimulator(Domain domain, FieldSettings fields, ModelSetup setup) {
        this(domain, fields, setup, domain::interpolate);
    }

    EllipticSimulator(
            Domain domain, FieldSettings fields, ModelSetup setup, BiPredicate<double[], Domain.Weights> reader) {
        this(domain, fields, setup, new Coefficient(setup.settings(), fields.coefficient, domain), reader);
    }

    EllipticSimulator(
            Domain domain,
            FieldSettings fields,
            ModelSetup setup,
            CellCoefficient coefficient,
            BiPredicate<double[], Domain.Weights> reader) {
        this.domain = domain;
        levels = new EllipticLevels(domain, fields, setup);
        Settings settings = setup.settings();
        Conditions conditions = new Conditions(domain, settings, settings.get(fields.boundary));
        fixed = conditions.fixed();
        probes = new Probes(domain, conditions, setup.probes(), reader);

        this.coefficient = coefficient;
        List<Forcing.Input> inputs = new ArrayList<>();
        inputs.add(new Forcing.Input(
                settings.get(fields.source), domain.sourceSites(), domain.sourceMeasures(), domain.loadOfSource()));
        inputs.addAll(conditions.inputs());
        forcing = new Forcing(conditions.forcingLength(), inputs, coefficient.terms());

        parameters = Parameter.numbered(forcing.parameterEnd());
        supports = setup.supportOf(parameters);
        coefficient.requirePositive(supports);
        solvers = domain.solvers(fixed, probes.probedNodes());
        room = new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() / 2.0 / domain.bytesPerSolve()));
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public List<Fact> facts() {
        return Stream.concat(coefficient.facts().stream(), forcing.facts().stream())
                .toList();
    }

    @Override
    public List<MeshLevel> levels() {
        return levels.list();
    }

    @Override
    public Simulator atLevel(int number) {
        return levels.at(number);
    }

    /** Points share the passes over the modes, which on a mesh are too small a part to be worth waiting for. */
    @Override
    public int lanes() {
        return domain.dimension() == 1 ? Combiner.SUMS : 1;
    }

    @Override
    public double[][] solveAll(double[][] points) {
        return solveAll(points, List.of());
    }

    private double[][] solveAll(double[][] points, List<String> fields) {
        room.acquireUninterruptibly();
        try {
            return solveInLanes(points, fields);
        } finally {
            room.release();
        }
    }

    private double[][] solveInLanes(double[][] points, List<String> fields) {
        Workspace work = workspace();
        double[][] outputs = new double[points.length][];
        for (int first = 0; first < points.length; first += lanes()) {
            double[][] batch = Arrays.copyOfRange(points, first, Math.min(points.length, first + lanes()));
            coefficient.evaluateAll(batch, work.coefficients);
            for (int p = 0; p < batch.length; p++) {
                double[] load = forcing.at(batch[p]);
                work.solver.factor(work.coefficients[p]);
                if (fields.contains(SOLUTION)) {
                    work.solver.solve(load, work.state);
                } else {
                    work.solver.solveForProbes(load, work.state);
                }
                outputs[first + p] = outputs(work.coefficients[p], load, work.state, fields);
            }
        }
        idle.add(work);
        return outputs;
    }

    private double[] outputs(double[] cells, double[] load, double[] state, List<String> fields) {
        double[] outputs = probes.outputs(cells, load, state);
        if (fields.isEmpty()) {
            return outputs;
        }
        int end = outputs.length;
        outputs = Arrays.copyOf(
                outputs, end + fields.stream().mapToInt(this::size).sum());
        for (String field : fields) {
            System.arraycopy(field.equals(SOLUTION) ? state : cells, 0, outputs, end, size(field));
            end += size(field);
        }
        return outputs;
    }

    private int size(String field) {
        return field.equals(SOLUTION) ? domain.network().nodes() : coefficient.cells();
    }

    @Override
    public List<Offer> fields() {
        return List.of(
                new Offer(COEFFICIENT, domain.shape(Mesh.Location.CELLS)),
                new Offer(SOLUTION, domain.shape(Mesh.Location.NODES)));
    }

    @Override
    public Simulator withFields(List<String> names) {
        return new WithFields(List.copyOf(names));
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
        return new Accuracy(domain.rounding(), domain.rounding() * magnitudes[output]);
    }

    /** For each probe, and then for q at each node. */
    private double[] typicalMagnitudes() {
        double[] point = new double[parameters.size()];
        // At 0 an unknown source or side could vanish.
        Arrays.setAll(point, j -> nearest(supports.get(j), j < coefficient.terms() ? 0 : 1));
        Workspace work = factored(point);
        double[] load = forcing.magnitudesAt(point);
        double[] state = work.state;
        work.solver.solve(load, state);
        int nodes = domain.network().nodes();
        fixed.stream()
                .forEach(node -> state[nodes + node] =
                        Math.abs(state[nodes + node]) + work.solver.stiffnessAt(node) * state[node]);
        double[] found = Arrays.copyOf(probes.magnitudes(load, state), probes.count() + nodes);
        System.arraycopy(state, 0, found, probes.count(), nodes);
        idle.add(work);
        return found;
    }

    private static double nearest(Interval support, double wanted) {
        return Math.max(support.lower(), Math.min(support.upper(), wanted));
    }

    private Workspace workspace() {
        Workspace work = idle.poll();
        return work != null
                ? work
                : new Workspace(solvers.get(), new double[lanes()][coefficient.cells()], new double[forcing.length()]);
    }

    /** A workspace with the point's coefficient as its first, factored. */
    private Workspace factored(double[] point) {
        Workspace work = workspace();
        coefficient.evaluateAll(new double[][] {point}, work.coefficients);
        work.solver.factor(work.coefficients[0]);
        return work;
    }

    private final class WithFields implements BatchSimulator {
        private final List<String> fields;

        WithFields(List<String> fields) {
            this.fields = fields;
        }

        @Override
        public List<Parameter> parameters() {
            return parameters;
        }

        @Override
        public int lanes() {
            return EllipticSimulator.this.lanes();
        }

        @Override
        public double[][] solveAll(double[][] points) {
            return EllipticSimulator.this.solveAll(points, fields);
        }

        @Override
        public Accuracy accuracy(int output) {
            int place = output - probes.count();
            for (int f = 0; place >= 0; place -= size(fields.get(f++))) {
                if (place < size(fields.get(f))) {
                    return fields.get(f).equals(SOLUTION)
                            ? EllipticSimulator.this.accuracy(probes.count() + place)
                            : coefficient.accuracy();
                }
            }
            return EllipticSimulator.this.accuracy(output);
        }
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
            outputs = probes.outputs(work.coefficients[0], load, work.state);
        }

        @Override
        public double[] outputs() {
            return outputs.clone();
        }

        /** The derivatives by the state, taken as a forcing, give those by the forcing as their state. */
        @Override
        public double[] adjoint(double[] weights) {
            double[] byCoefficient = new double[work.coefficients[0].length];
            double[] byState = new double[forcing.length()];
            double[] byForcing = new double[forcing.length()];
            probes.addDerivatives(weights, work.coefficients[0], work.state, byCoefficient, byForcing, byState);
            // The solver fills loads and values; probes read only the prescribed outflows after them.
            work.solver.solve(/* forcing= */ byState, /* state= */ byForcing);
            domain.network().subtractDerivative(byForcing, work.state, byCoefficient);
            double[] gradient = new double[point.length];
            coefficient.fillGradient(work.coefficients[0], byCoefficient, gradient);
            forcing.fillGradient(point, byForcing, gradient);
            return gradient;
        }
    }
}
