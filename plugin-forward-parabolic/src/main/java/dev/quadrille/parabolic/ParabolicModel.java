package dev.quadrille.parabolic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.FormulaSetting;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/**
 * q_t - (u q_x)_x = source on (0, 1), with q = 0 at both ends: linear elements with consistent mass, u at the cells'
 * midpoints, two-point Gauss loads and backward Euler steps.
 */
@Component
public final class ParabolicModel implements ForwardModel {
    static final int MOST_CELLS = 1 << 20;
    static final int MOST_STEPS = 1 << 22;

    static final Setting<Integer> CELLS = Setting.integer("cells", "equal cells on (0, 1)", 2, MOST_CELLS);
    static final Setting<Integer> STEPS = Setting.integer("steps", "equal backward Euler steps", 1, MOST_STEPS);
    static final Setting<Double> END_TIME =
            Setting.positive("end-time", "the time after the last step").orElse(1.0);
    static final Setting<Formula> SOURCE =
            FormulaSetting.of("source", "the right-hand side", "t", "x").orElse(0);
    static final Setting<Formula> INITIAL =
            FormulaSetting.of("initial", "the state at t = 0", "x").orElse(0);
    static final Setting<Expansion> COEFFICIENT = Expansion.setting("coefficient", "the diffusion coefficient u", "x");

    static final Setting<Double> T = Setting.number("t", "the time, from 0 to end-time");
    static final Setting<Double> X = Setting.number("x", "the place, from 0 to 1");

    @Override
    public String type() {
        return "parabolic";
    }

    @Override
    public String summary() {
        return "Diffusion in time on (0, 1), q_t - (u q_x)_x = source, with an unknown coefficient u.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(CELLS, STEPS, END_TIME, SOURCE, INITIAL, COEFFICIENT);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of(T, X);
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Settings settings = setup.settings();
        Grid grid = new Grid(settings.get(CELLS), settings.get(STEPS), settings.get(END_TIME), false);
        if (grid.endTime() < 1e-100 || grid.endTime() > 1e100) {
            throw settings.error(
                    END_TIME, "is " + grid.endTime() + "; it must be from 1e-100 to 1e100, so change the unit of time");
        }
        return prepare(setup, grid);
    }

    static Simulator prepare(ModelSetup setup, Grid grid) {
        Settings settings = setup.settings();
        Probes probes = new Probes(grid, setup.probes());
        Expansion expansion = settings.get(COEFFICIENT);
        List<Parameter> parameters = Parameter.numbered(expansion.terms());
        List<Interval> supports = setup.supportOf(parameters);
        SampledExpansion coefficient = expansion.at(grid.midpoints());
        coefficient.requirePositive(supports);
        Forcing forcing = new Forcing(grid, probes.lastStep(), settings);
        return new ParabolicSimulator(
                parameters,
                coefficient,
                typicalPoint(supports),
                grid,
                forcing,
                probes,
                new ParabolicLevels(grid, setup));
    }

    /** A fixed point of the supports, off their centre, where the coefficient is often unusually simple. */
    private static double[] typicalPoint(List<Interval> supports) {
        double[] point = new double[supports.size()];
        for (int j = 0; j < point.length; j++) {
            Interval support = supports.get(j);
            double offset = j % 2 == 0 ? -0.5 : 0.5;
            point[j] = support.isBounded()
                    ? (support.lower() * (1 - offset) + support.upper() * (1 + offset)) / 2
                    : Math.max(support.lower(), Math.min(support.upper(), offset));
        }
        return point;
    }
}
