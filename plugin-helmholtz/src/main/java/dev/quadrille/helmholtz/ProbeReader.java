package dev.quadrille.helmholtz;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads the probes, and groups them by wavenumber and then by incidence. */
final class ProbeReader {
    static final Setting<Optional<Double>> WAVENUMBER = Setting.positive(
                    "wavenumber", "k outside the particle; a probe's own replaces the model's")
            .optional();
    static final Setting<Optional<Double>> WAVELENGTH = Setting.positive(
                    "wavelength", "2 pi / k, in the unit of the radius, in place of wavenumber")
            .optional();
    static final Setting<Double> INCIDENCE =
            angle("incidence", "the direction in which the plane wave travels").orElse(0);

    private static final Setting<Quantity> QUANTITY = Setting.choice("quantity", "what is read", Quantity.class);
    private static final Setting<Double> ANGLE = angle("angle", "a far field's direction");
    private static final Setting<Double> X = Setting.number("x", "a near field's place, from the particle's centre");
    private static final Setting<Double> Y = Setting.number("y", "that place's other coordinate");

    static final List<Setting<?>> COLUMNS =
            List.of(QUANTITY, ANGLE.optional(), X.optional(), Y.optional(), WAVENUMBER, WAVELENGTH, INCIDENCE);

    /** Beyond this many radians, rounding spoils a phase. */
    private static final double MOST_PHASE = 1e6;

    private ProbeReader() {}

    private static Setting<Double> angle(String key, String help) {
        return Setting.of(key, help + ", in radians from the x axis", "number", value -> {
            if (Math.abs(value.number()) > MOST_PHASE) {
                throw value.mustBe("within a million radians of 0");
            }
            return value.number();
        });
    }

    static List<Light> read(Settings model, List<Settings> probes) {
        Optional<Light> common = lightOf(model);
        Map<Double, Light> lights = new LinkedHashMap<>();
        Map<List<Double>, Illumination> illuminations = new HashMap<>();
        for (int output = 0; output < probes.size(); output++) {
            Settings probe = probes.get(output);
            Light written = lightOf(probe)
                    .or(() -> common)
                    .orElseThrow(() -> probe.error(
                            WAVENUMBER, "is missing; give wavenumber or wavelength in [model], or in every probe"));
            Light light = lights.computeIfAbsent(written.wavenumber(), _ -> written);
            double incidence = (probe.has(INCIDENCE) ? probe : model).get(INCIDENCE);
            Illumination illumination = illuminations.computeIfAbsent(List.of(light.wavenumber(), incidence), _ -> {
                Illumination first = new Illumination(incidence);
                light.illuminations().add(first);
                return first;
            });
            add(probe, output, light.wavenumber(), illumination);
        }
        return List.copyOf(lights.values());
    }

    private static Optional<Light> lightOf(Settings table) {
        if (table.has(WAVENUMBER) && table.has(WAVELENGTH)) {
            throw table.error(WAVELENGTH, "is given beside wavenumber; keep one of them");
        }
        Value written = table.values().get((table.has(WAVELENGTH) ? WAVELENGTH : WAVENUMBER).key());
        return table.get(WAVENUMBER)
                .or(() -> table.get(WAVELENGTH).map(length -> 2 * Math.PI / length))
                .map(k -> new Light(k, Objects.requireNonNull(written).origin(), new ArrayList<>()));
    }

    private static void add(Settings probe, int output, double wavenumber, Illumination illumination) {
        Quantity quantity = probe.get(QUANTITY);
        for (Setting<Double> column : List.of(ANGLE, X, Y)) {
            boolean far = column.equals(ANGLE);
            if (probe.has(column) && !(far ? quantity.isFar() : quantity.isNear())) {
                throw probe.error(
                        column,
                        "belongs to the " + (far ? "far" : "near") + " field, not to "
                                + probe.values().get(QUANTITY.key()) + "; remove it, or leave its cell empty");
            }
        }
        if (quantity.isFar()) {
            illumination.addFar(output, quantity, probe.get(ANGLE));
        } else if (!quantity.isNear()) {
            illumination.addCrossSection(output, quantity);
        } else if (wavenumber * Math.hypot(probe.get(X), probe.get(Y)) > MOST_PHASE) {
            throw probe.origin().error("has k times its distance above the limit of a million; use the far field");
        } else {
            illumination.addNear(output, quantity, new Illumination.Point(probe.get(X), probe.get(Y)));
        }
    }
}
