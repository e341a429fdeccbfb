package dev.quadrille.report;

import dev.quadrille.api.Value;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Grid;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.field.Shape;
import dev.quadrille.api.study.Quantiles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fields at a bounded resolution: those on triangles as maps, and the others as tables. */
final class Fields {
    static final List<String> QUANTILES =
            List.of(Quantiles.MEDIAN, Quantiles.LOWER, Quantiles.UPPER, Quantiles.NEW_LOWER, Quantiles.NEW_UPPER);
    private static final List<String> MOMENTS = List.of("mean", "std");
    private static final int MOST_FIELDS = 12;

    /** A curve has no more points than a chart has pixels. */
    private static final int MOST_ALONG_AN_AXIS = 600;

    private final int mostPoints;

    /** Fields that share a mesh share its arrays. */
    private final IdentityHashMap<int[], Integer> meshNumbers = new IdentityHashMap<>();

    private final List<Surface> surfaces = new ArrayList<>();

    Fields(int mostPoints) {
        this.mostPoints = mostPoints;
    }

    void addTo(Map<String, Object> tree, List<Field> fields) {
        List<Object> maps = new ArrayList<>();
        List<Object> grids = new ArrayList<>();
        for (int f : Thinning.evenly(fields.size(), MOST_FIELDS)) {
            Field field = fields.get(f);
            boolean planar = field.shape() instanceof Mesh mesh && mesh.dimension() == 2;
            Map<String, Object> figure = planar ? map(field, (Mesh) field.shape()) : table(field);
            figure.put("name", field.name());
            figure.put("byProduct", field.byProduct());
            figure.put("points", field.shape().size());
            (planar ? maps : grids).add(figure);
        }
        List<Object> meshes = new ArrayList<>();
        for (Surface surface : surfaces) {
            meshes.add(surface.tree());
        }
        tree.putAll(Map.of("maps", maps, "meshes", meshes, "grids", grids, "fieldCount", fields.size()));
    }

    private Map<String, Object> map(Field field, Mesh mesh) {
        Integer number = meshNumbers.get(mesh.corners());
        if (number == null) {
            number = surfaces.size();
            meshNumbers.put(mesh.corners(), number);
            surfaces.add(new Surface(mesh, mostPoints));
        }
        Surface surface = surfaces.get(number);
        Map<String, Object> figure = new LinkedHashMap<>();
        figure.put("mesh", number);
        figure.put("reduced", surface.isReduced());
        figure.put("onCells", mesh.location() == Mesh.Location.CELLS && !surface.isReduced());
        for (Field.Component component : field.components()) {
            if (MOMENTS.contains(component.name())) {
                figure.put(component.name(), surface.values(component.values(), mesh.location()));
            }
        }
        return figure;
    }

    private Map<String, Object> table(Field field) {
        Shape shape = field.shape();
        int[] points = shape instanceof Grid grid
                ? subgrid(grid)
                : Thinning.evenly(shape.size(), Math.min(mostPoints, MOST_ALONG_AN_AXIS));
        RowTables.Rows table = new RowTables.Rows(points.length);
        List<String> names = shape.coordinateNames();
        for (int k = 0; k < points.length; k++) {
            List<Value> coordinates = shape.coordinates(points[k]);
            for (int a = 0; a < names.size(); a++) {
                table.place(k, names.get(a), coordinates.get(a));
            }
        }
        for (Field.Component component : field.components()) {
            boolean drawn = MOMENTS.contains(component.name()) || QUANTILES.contains(component.name());
            for (int k = 0; drawn && k < points.length; k++) {
                table.put(k, component.name(), component.values()[points[k]]);
            }
        }
        Map<String, Object> figure = table.tree();
        figure.put("reduced", points.length < shape.size());
        return figure;
    }

    /** The points of a grid whose longest axes are thinned until it is small enough. */
    private int[] subgrid(Grid grid) {
        // An outline is known by its equal angles, so a lone axis keeps more.
        int longest = grid.axes().size() == 1 ? 2 * MOST_ALONG_AN_AXIS : MOST_ALONG_AN_AXIS;
        while (longest > 1 && size(grid, longest) > mostPoints / 2.0) {
            longest = longest * 9 / 10;
        }
        int[] points = {0};
        for (Grid.Axis axis : grid.axes()) {
            int[] kept = Thinning.evenly(axis.values().size(), longest);
            int[] next = new int[points.length * kept.length];
            for (int i = 0; i < next.length; i++) {
                next[i] = points[i / kept.length] * axis.values().size() + kept[i % kept.length];
            }
            points = next;
        }
        return points;
    }

    private static double size(Grid grid, int longest) {
        double size = 1;
        for (Grid.Axis axis : grid.axes()) {
            size *= Math.min(longest, axis.values().size());
        }
        return size;
    }
}
