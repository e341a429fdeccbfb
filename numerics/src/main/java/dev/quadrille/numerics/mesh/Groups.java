package dev.quadrille.numerics.mesh;

import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import java.util.Map;

/** Looks up the sides and regions that a study names. */
public final class Groups {
    /** The side that is the whole boundary, unless the mesh has its own of this name. */
    public static final String WHOLE_BOUNDARY = "all";

    private Groups() {}

    /** A physical group without a name goes by its number, in quotes or not. */
    public static String name(Value name) {
        return name.content() instanceof Number ? Long.toString(name.integer(0, Integer.MAX_VALUE)) : name.text();
    }

    /** The edges of each side that a study may name. */
    public static Map<String, int[]> sidesOf(TriangleMesh mesh) {
        Map<String, int[]> sides = mesh.sides();
        sides.putIfAbsent(WHOLE_BOUNDARY, mesh.boundary());
        return sides;
    }

    /** The facets of one of the sides, which include {@link #WHOLE_BOUNDARY}. */
    public static int[] side(Map<String, int[]> sides, Value name) {
        if (sides.size() == 1 && !sides.containsKey(name(name))) {
            throw name.origin()
                    .error("names the unknown side " + name
                            + ", and the mesh has none but \"all\"; add a Physical Curve"
                            + " of that name, and do not save MSH 2.2 with Mesh.SaveAll, which drops the groups");
        }
        return members(sides, name, "side");
    }

    /** The cells of one of the regions. */
    public static int[] region(Map<String, int[]> regions, Value name) {
        return members(regions, name, "region");
    }

    private static int[] members(Map<String, int[]> groups, Value name, String kind) {
        int[] members = groups.get(name(name));
        if (members == null) {
            throw name.origin()
                    .error("names the unknown " + kind + " " + name + "; "
                            + Spelling.cure(name(name), groups.keySet()));
        }
        return members;
    }
}
