package dev.quadrille.elliptic;

import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import java.util.Map;

/** Looks up the sides and regions that a study names. */
final class Names {
    private Names() {}

    /** A physical group without a name goes by its number, in quotes or not. */
    static String of(Value name) {
        return name.content() instanceof Number ? Long.toString(name.integer(0, Integer.MAX_VALUE)) : name.text();
    }

    /** The side's facets. */
    static int[] side(Domain domain, Value name) {
        if (domain.sides().size() == 1 && !domain.sides().containsKey(of(name))) {
            throw name.origin()
                    .error("names the unknown side " + name
                            + ", and the mesh has none but \"all\"; add a Physical Curve"
                            + " of that name, and do not save MSH 2.2 with Mesh.SaveAll, which drops the groups");
        }
        return members(domain.sides(), name, "side");
    }

    /** The region's cells. */
    static int[] region(Domain domain, Value name) {
        if (domain.regions().isEmpty()) {
            throw name.origin()
                    .error("names the region " + name + ", but the domain has none; use a box with x-min and x-max, or"
                            + " a Gmsh mesh with a Physical Surface of that name");
        }
        return members(domain.regions(), name, "region");
    }

    private static int[] members(Map<String, int[]> groups, Value name, String kind) {
        int[] members = groups.get(of(name));
        if (members == null) {
            throw name.origin()
                    .error("names the unknown " + kind + " " + name + "; " + Spelling.cure(of(name), groups.keySet()));
        }
        return members;
    }
}
