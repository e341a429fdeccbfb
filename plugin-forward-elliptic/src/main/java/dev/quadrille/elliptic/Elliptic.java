package dev.quadrille.elliptic;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.mesh.MeshSetting;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Steady diffusion with an unknown coefficient, source or boundary data. */
@Component
public final class Elliptic implements ForwardModel {
    private static final Setting<Integer> CELLS =
            Setting.integer("cells", "equal cells on (0, 1), in place of a mesh", 1, 10_000_000);

    @Override
    public String type() {
        return "elliptic";
    }

    @Override
    public String summary() {
        return "Steady diffusion, -div(u grad q) = source, on (0, 1) or a triangle mesh.";
    }

    @Override
    public List<Setting<?>> settings() {
        FieldSettings fields = new FieldSettings("x", "y");
        return List.of(
                CELLS.optional(),
                MeshSetting.MESH.optional(),
                fields.coefficient.optional(),
                NodalElliptic.UNKNOWN.optional(),
                fields.source,
                Conditions.DIRICHLET,
                fields.boundary);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return ProbeColumns.ALL;
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Settings settings = setup.settings();
        if (settings.has(CELLS) == settings.has(MeshSetting.MESH)) {
            throw settings.origin()
                    .error("must have either cells or mesh: cells = 256 for the interval (0, 1), or"
                            + " mesh = { square = 32 } or { file = \"plate.msh\" } in two dimensions");
        }
        return settings.has(CELLS)
                ? simulator(new IntervalDomain(settings.get(CELLS)), new FieldSettings("x"), setup)
                : simulator(new MeshDomain(settings.get(MeshSetting.MESH)), new FieldSettings("x", "y"), setup);
    }

    private static Simulator simulator(Domain domain, FieldSettings fields, ModelSetup setup) {
        return setup.settings().has(NodalElliptic.UNKNOWN)
                ? NodalElliptic.of(domain, fields, setup)
                : new EllipticSimulator(domain, fields, setup);
    }
}
