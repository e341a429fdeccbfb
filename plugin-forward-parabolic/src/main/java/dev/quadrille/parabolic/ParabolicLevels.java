package dev.quadrille.parabolic;

import dev.quadrille.api.Settings;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.formula.Jumps;
import dev.quadrille.numerics.mesh.Halving;
import java.util.List;
import java.util.Locale;

/** Each level has twice the cells and four times the steps, so that both parts of the error tau + h^2 fall alike. */
record ParabolicLevels(Grid own, ModelSetup setup) {
    private static final int LEAST_CELLS = 4;
    private static final int LEAST_STEPS = 4;

    /** Bounds the cells times the steps of a level that is solved step by step: about two seconds a solve. */
    private static final long MOST_STEPPED = 1L << 30;

    List<MeshLevel> list() {
        Settings settings = setup.settings();
        settings.get(ParabolicModel.COEFFICIENT).requireSameOnEveryMesh();
        // A sum of products is solved with low rank in time, at a cost that hardly depends on the steps.
        boolean separable = Separation.of(
                        settings.get(ParabolicModel.SOURCE).expression(), new double[] {own.endTime()}, own.midpoints())
                .isPresent();
        return Halving.levels(
                level -> level < 0
                        ? cells(level) >= LEAST_CELLS && steps(level) >= LEAST_STEPS
                        : cells(level) <= ParabolicModel.MOST_CELLS
                                && steps(level) <= ParabolicModel.MOST_STEPS
                                && (separable || (long) cells(level) * steps(level) <= MOST_STEPPED),
                level -> String.format(Locale.ROOT, "%,d cells and %,d steps", cells(level), steps(level)),
                level -> (double) cells(level) / own.cells() * (separable ? 1 : (double) steps(level) / own.steps()));
    }

    Simulator at(int level) {
        Settings settings = setup.settings();
        boolean mayJump = settings.get(ParabolicModel.COEFFICIENT).mayJump()
                || Jumps.mayOccur(settings.get(ParabolicModel.SOURCE), List.of("x"));
        return ParabolicModel.prepare(
                setup, new Grid(cells(level), steps(level), own.endTime(), Halving.samplesAtCorners(level, mayJump)));
    }

    private int cells(int level) {
        return Halving.doubled(own.cells(), level);
    }

    private int steps(int level) {
        return Halving.doubled(own.steps(), 2 * level);
    }
}
