package dev.quadrille.elliptic;

import dev.quadrille.api.Settings;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.mesh.Halving;
import dev.quadrille.numerics.mesh.MeshSetting;
import dev.quadrille.numerics.mesh.TriangleMesh;
import dev.quadrille.numerics.mesh.UniformRefinement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A study's problem on halved and doubled meshes. A Gmsh mesh has only finer levels. */
record EllipticLevels(Domain own, FieldSettings fields, ModelSetup setup) {
    private static final int LEAST_ACROSS = 4;
    private static final int MOST_SEGMENTS = 1 << 21;
    private static final int MOST_TRIANGLES = 1 << 21;

    /** On coarser levels a {@link SteadyReader} would magnify the cubic's own error. */
    private static final int COARSEST_STEADY = -2;

    /** The sparse factorisation's time grows like this power of the cells, at the sizes that occur. */
    private static final double COST_EXPONENT = 1.15;

    /** A level's mesh, modes and factor take about this much for each cell, and a double for each term. */
    private static final int BYTES_PER_CELL = 700;

    List<MeshLevel> list() {
        expansions().forEach(Expansion::requireSameOnEveryMesh);
        boolean line = own.dimension() == 1;
        return Halving.levels(
                level -> level < 0
                        ? across(level).orElse(0) >= LEAST_ACROSS
                        : cells(level) <= (line ? MOST_SEGMENTS : MOST_TRIANGLES),
                level -> String.format(Locale.ROOT, "%,d %s", cells(level), line ? "cells" : "triangles"),
                level -> Math.pow((double) cells(level) / cells(0), line ? 1 : COST_EXPONENT));
    }

    Simulator at(int level) {
        int terms = expansions().mapToInt(Expansion::terms).sum();
        // The coarser levels are kept too.
        if (level > 0
                && 2.0 * cells(level) * (BYTES_PER_CELL + Double.BYTES * terms)
                        > Runtime.getRuntime().maxMemory()) {
            throw setup.settings().origin().error("on " + cells(level) + " cells would not fit in Java's memory");
        }
        boolean mayJump = expansions().anyMatch(Expansion::mayJump);
        boolean atCorners = Halving.samplesAtCorners(level, mayJump);
        Domain domain = own.dimension() == 1
                ? new IntervalDomain(across(level).orElseThrow(), atCorners)
                : new MeshDomain(mesh(level), atCorners);
        boolean steady = !mayJump && level >= COARSEST_STEADY && across(level).orElse(0) >= LEAST_ACROSS;
        return new EllipticSimulator(
                domain,
                fields,
                setup,
                steady
                        ? new SteadyReader(
                                own, across(0).orElseThrow(), across(level).orElseThrow())
                        : domain::interpolate);
    }

    private TriangleMesh mesh(int level) {
        return across(level)
                .map(TriangleMesh::square)
                .orElseGet(() -> level == 0 ? ((MeshDomain) own).mesh() : UniformRefinement.of(mesh(level - 1)));
    }

    /** The cells along the interval, or along a side of the square. */
    private Optional<Integer> across(int level) {
        return (own.dimension() == 1
                        ? Optional.of(ownCells())
                        : setup.settings().get(MeshSetting.SQUARES))
                .map(count -> Halving.doubled(count, level));
    }

    private long cells(int level) {
        return across(level)
                .map(count -> own.dimension() == 1 ? count : 2L * count * count)
                .orElseGet(() -> (long) ownCells() << (2 * level));
    }

    private int ownCells() {
        return own.cellCentres()[0].length;
    }

    private Stream<Expansion> expansions() {
        Settings settings = setup.settings();
        return Stream.concat(
                Stream.of(settings.get(fields.coefficient), settings.get(fields.source)),
                settings.get(fields.boundary).stream().map(FieldSettings.Prescribed::field));
    }
}
