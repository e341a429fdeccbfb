package dev.quadrille.helmholtz;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.helmholtz.boundary.Equation;
import dev.quadrille.helmholtz.boundary.Solver;
import dev.quadrille.numerics.complex.Complex;
import java.util.List;
import java.util.Optional;

/** What the particle is made of. */
final class Material {
    enum Boundary {
        SOUND_SOFT,
        PENETRABLE
    }

    enum Polarisation {
        TM,
        TE
    }

    static final Setting<Boundary> BOUNDARY =
            Setting.choice("boundary", "whether the wave vanishes on the particle or enters it", Boundary.class);
    static final Setting<Optional<RefractiveIndex>> INDEX = Setting.of(
                    "index",
                    "a penetrable particle's refractive index over that of its surroundings; imaginary > 0 absorbs",
                    "[real, imaginary], or { file = \"name.csv\" } or { rows = [...] } with wavelength, n and k",
                    RefractiveIndex::read)
            .optional();
    static final Setting<Optional<Polarisation>> POLARISATION = Setting.choice(
                    "polarisation",
                    "which field lies along a penetrable particle's axis: tm the electric, te the magnetic",
                    Polarisation.class)
            .optional();

    private final Optional<RefractiveIndex> index;
    private final boolean te;

    Material(Settings model) {
        boolean penetrable = model.get(BOUNDARY) == Boundary.PENETRABLE;
        for (Setting<?> setting : List.<Setting<?>>of(INDEX, POLARISATION)) {
            if (model.has(setting) != penetrable) {
                throw model.error(
                        setting,
                        penetrable
                                ? "is missing; add it: " + setting.help() + " (" + setting.type() + ")"
                                : "has no meaning for a sound-soft particle; remove it, or set boundary = \"penetrable\"");
            }
        }
        index = model.get(INDEX);
        te = model.get(POLARISATION).equals(Optional.of(Polarisation.TE));
    }

    Equation equation(Solver solver, Light light, double radius) {
        if (index.isEmpty()) {
            return solver.soundSoft(light.wavenumber(), radius);
        }
        Complex n = index.get().at(2 * Math.PI / light.wavenumber(), light.origin());
        if (te && n.times(n).plus(1).abs() < 1e-6) {
            throw light.origin()
                    .error(
                            "meets an index of [0, 1], at which te scattering has no solution; give the index a real part");
        }
        return solver.penetrable(light.wavenumber(), radius, n, te ? n.times(n) : Complex.ONE);
    }
}
