package dev.quadrille.elliptic;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The columns of a probe, and which of them each quantity takes. */
final class ProbeColumns {
    enum Quantity {
        STATE,
        MEAN,
        FLUX
    }

    static final Setting<Quantity> QUANTITY = Setting.choice(
                    "quantity",
                    "q at a point, its mean over a region or box, or the outward flux through a side",
                    Quantity.class)
            .orElse("state");
    static final Setting<Value> REGION = Setting.of("region", "the mesh's region of a mean", "name", name -> name);
    static final Setting<Value> SIDE = Setting.of("side", "the side of a flux", "name", name -> name);
    static final List<Setting<Double>> POINT = perAxis("", "the point's ");
    static final List<Setting<Double>> LOWER = perAxis("-min", "for a mean, the box's least ");
    static final List<Setting<Double>> UPPER = perAxis("-max", "for a mean, the box's greatest ");

    static final List<Setting<?>> ALL = Stream.<Setting<?>>concat(
                    Stream.of(QUANTITY),
                    Stream.of(POINT, List.of(REGION), LOWER, UPPER, List.of(SIDE))
                            .flatMap(List::stream)
                            .map(Setting::optional))
            .toList();

    private ProbeColumns() {}

    /** Refuses a column that the probe's quantity would ignore. */
    static void requireFitting(Settings probe, int dimension) {
        List<Setting<?>> fitting = new ArrayList<>();
        switch (probe.get(QUANTITY)) {
            case STATE -> fitting.addAll(POINT.subList(0, dimension));
            case FLUX -> fitting.add(SIDE);
            case MEAN -> {
                if (probe.has(REGION)) {
                    fitting.add(REGION);
                } else {
                    fitting.addAll(LOWER.subList(0, dimension));
                    fitting.addAll(UPPER.subList(0, dimension));
                }
            }
        }
        List<String> keys = fitting.stream().map(Setting::key).toList();
        for (Setting<?> column : ALL.subList(1, ALL.size())) {
            if (probe.has(column) && !keys.contains(column.key())) {
                throw probe.error(
                        column,
                        "does not belong in this probe, which in " + dimension + "D takes " + String.join(", ", keys)
                                + "; remove it, or set quantity = \"state\", \"mean\" or \"flux\" to suit it");
            }
        }
    }

    private static List<Setting<Double>> perAxis(String suffix, String help) {
        return List.of(Setting.number("x" + suffix, help + "x"), Setting.number("y" + suffix, help + "y"));
    }
}
