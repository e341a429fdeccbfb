package dev.quadrille.parabolic;

import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.expansion.SampledExpansion;
import dev.quadrille.numerics.kernel.Sweeps;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Solves with low rank in time where that is accurate and cheaper, and step by step elsewhere. */
final class ParabolicSimulator implements BatchSimulator, FieldSimulator, MultilevelSimulator {
    private static final int LANES = 8;
    /** About what the plain kernels take to solve a tridiagonal system. */
    private static final long NANOSECONDS_A_CELL = 2;
    /** Beyond this, a thread's vector arrays would take more than 50 MB. */
    private static final int MOST_CELLS_IN_LANES = 1 << 17;

    private final List<Parameter> parameters;
    private final SampledExpansion coefficient;
    private final Grid grid;
    private final Forcing forcing;
    private final Probes probes;
    private final ParabolicLevels levels;
    private final Optional<LowRankSolver> lowRank;
    private final Scale scale;
    private final WarmUp<Sweeps> kernels = Sweeps.warmUp();
    private final Queue<Lanes> idlePlain = new ConcurrentLinkedQueue<>();
    private final Queue<Lanes> idleWide = new ConcurrentLinkedQueue<>();

    ParabolicSimulator(
            List<Parameter> parameters,
            SampledExpansion coefficient,
            double[] typicalPoint,
            Grid grid,
            Forcing forcing,
            Probes probes,
            ParabolicLevels levels) {
        this.parameters = parameters;
        this.coefficient = coefficient;
        this.grid = grid;
        this.forcing = forcing;
        this.probes = probes;
        this.levels = levels;
        double[] typical = coefficient.evaluate(typicalPoint);
        for (int cell = 0; cell < typical.length; cell++) {
            // An overflow is for a solve to report, with its point.
            typical[cell] = Math.clamp(typical[cell], 1e-100, 1e100);
        }
        scale = new Scale(grid, probes, forcing, typical);
        lowRank = forcing.products()
                .flatMap(products -> LowRankSolver.plan(grid, probes, products, scale.negligible(), typical));
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public List<MeshLevel> levels() {
        return levels.list();
    }

    @Override
    public Simulator atLevel(int number) {
        return levels.at(number);
    }

    @Override
    public int lanes() {
        return LANES;
    }

    @Override
    public Accuracy accuracy(int output) {
        return scale.accuracy(output);
    }

    @Override
    public List<Fact> facts() {
        return coefficient.facts();
    }

    @Override
    public List<Offer> fields() {
        return List.of(new Offer("coefficient", Mesh.unitInterval(grid.cells(), Mesh.Location.CELLS)));
    }

    @Override
    public Simulator withFields(List<String> names) {
        return names.isEmpty() ? this : new WithCoefficient(this, probes.size(), coefficient);
    }

    /** Whether solves try the low rank first. */
    boolean isLowRank() {
        return lowRank.isPresent();
    }

    @Override
    public double[][] solveAll(double[][] points) {
        double[][] outputs = new double[points.length][];
        for (int from = 0; from < points.length; ) {
            boolean together = points.length - from > 1 && grid.cells() <= MOST_CELLS_IN_LANES;
            Sweeps sweeps = together ? kernels.current() : Sweeps.PLAIN;
            int count = Math.min(sweeps.lanes(), points.length - from);
            double[][] solved = solveWith(sweeps, Arrays.copyOfRange(points, from, from + count), together);
            System.arraycopy(solved, 0, outputs, from, count);
            from += count;
        }
        return outputs;
    }

    /**
     * Solves at most one point for each of the kernels' lanes.
     *
     * @param inBatch whether vectors could have served, so that the work counts towards warming them up
     */
    double[][] solveWith(Sweeps sweeps, double[][] points, boolean inBatch) {
        Queue<Lanes> idle = sweeps.lanes() == 1 ? idlePlain : idleWide;
        Lanes lanes = idle.poll();
        if (lanes == null) {
            lanes = new Lanes(sweeps, grid.cells());
        }
        long solvedBefore = lanes.systemsSolved();
        coefficient.evaluateAll(points, lanes.fields);
        lanes.setCoefficients(points.length);
        double[][] readings = new double[points.length][probes.readings()];
        for (int lane = 0; lane < points.length; lane++) {
            probes.read(0, forcing.initial(), 1, 0, readings[lane]);
        }
        boolean[] unsolved = new boolean[points.length];
        Arrays.fill(unsolved, true);
        step(lanes, lowRank.isPresent() ? lowRank.get().solve(lanes, readings) : unsolved, readings);
        if (inBatch) {
            kernels.worked(NANOSECONDS_A_CELL * grid.cells() * (lanes.systemsSolved() - solvedBefore));
        }
        idle.add(lanes);
        for (int lane = 0; lane < points.length; lane++) {
            readings[lane] = probes.interpolate(readings[lane]);
        }
        return readings;
    }

    /** Takes every step, and reads the chosen lanes. */
    private void step(Lanes lanes, boolean[] chosen, double[][] readings) {
        boolean any = false;
        for (boolean lane : chosen) {
            any |= lane;
        }
        if (!any) {
            return;
        }
        lanes.factor(grid.conductance(grid.tau()));
        Arrays.fill(lanes.state, 0);
        double[] load = new double[grid.cells() + 1];
        for (int k = 1; k < probes.steps.length; k++) {
            for (int step = probes.steps[k - 1] + 1; step <= probes.steps[k]; step++) {
                forcing.load(step, load);
                lanes.step(load);
            }
            for (int lane = 0; lane < chosen.length; lane++) {
                if (chosen[lane]) {
                    probes.read(k, lanes.state, lanes.width, lane, readings[lane]);
                }
            }
        }
    }
}
