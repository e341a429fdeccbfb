package dev.quadrille.numerics.mesh;

import dev.quadrille.api.model.MeshLevel;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What models share whose levels halve their cells.
 *
 * <p>A field that jumps just beside a node looks the same from the cells' centres on many levels in a row, so that they
 * would agree on a wrong answer. So where a field may jump, every other level samples it just inside a cell's corner.
 */
public final class Halving {
    /** How far from a corner such a sample is, as a share of the cell. */
    public static final double INSET = 1e-6;

    private Halving() {}

    /** The study's own level, and its neighbours on both sides as far as they exist. */
    public static List<MeshLevel> levels(IntPredicate exists, IntFunction<String> name, IntToDoubleFunction cost) {
        int coarsest = 0;
        while (exists.test(coarsest - 1)) {
            coarsest--;
        }
        return IntStream.iterate(coarsest, level -> level <= 0 || exists.test(level), level -> level + 1)
                .mapToObj(level -> new MeshLevel(level, name.apply(level), cost.applyAsDouble(level)))
                .toList();
    }

    /** A count after so many doublings, or halvings if negative; rounded up, and at most the largest int. */
    public static int doubled(int count, int times) {
        return (int) Math.ceil(Math.scalb((double) count, times));
    }

    public static boolean samplesAtCorners(int level, boolean mayJump) {
        return mayJump && level % 2 != 0;
    }

    /** Where a cell on a line is sampled, in cell widths. Corners are the coarser level's nodes: still second order. */
    public static double site(int cell, boolean atCorners) {
        return cell + (!atCorners ? 0.5 : cell % 2 == 0 ? INSET : 1 - INSET);
    }
}
