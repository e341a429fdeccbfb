package dev.quadrille.numerics.mesh;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The {@code mesh} key, the same in every model. */
public final class MeshSetting {
    private static final Setting<Integer> SQUARE =
            Setting.integer("square", "the unit square in this many squares a side, each cut in two", 1, 2048);
    private static final Setting<Path> FILE = Setting.file("file", "a Gmsh file of triangles, MSH 2.2 or 4.1");

    private static final Setting<Settings> TABLE = Setting.table(
            "mesh",
            "a triangle mesh: { square = 32 } or { file = \"plate.msh\" }",
            List.of(SQUARE.optional(), FILE.optional()));

    /** Each reading of this setting builds the mesh, so a model reads it once. */
    public static final Setting<TriangleMesh> MESH = TABLE.map(MeshSetting::read);

    /** The squares along a side, if the mesh is the unit square. */
    public static final Setting<Optional<Integer>> SQUARES = TABLE.map(table -> table.get(SQUARE.optional()));

    private MeshSetting() {}

    private static TriangleMesh read(Settings table) {
        if (table.has(SQUARE) == table.has(FILE)) {
            throw table.origin().error("must have either square or file: { square = 32 } or { file = \"plate.msh\" }");
        }
        return table.has(SQUARE) ? TriangleMesh.square(table.get(SQUARE)) : GmshReader.read(table.get(FILE));
    }
}
