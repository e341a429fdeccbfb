package dev.quadrille.convection;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.mesh.Groups;
import dev.quadrille.numerics.mesh.MeshSetting;
import dev.quadrille.numerics.mesh.TriangleMesh;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** q_t - diffusion laplace(q) + wind . grad q = f, by linear triangles and backward Euler steps. */
@Component
public final class ConvectionDiffusionModel implements ForwardModel {
    enum Unknown {
        INITIAL_STATE,
        SOURCE
    }

    static final Setting<Double> DIFFUSION =
            Setting.positive("diffusion", "the diffusion coefficient").orElse(1.0);
    static final Setting<Optional<List<Value>>> DIRICHLET = Setting.of(
                    "dirichlet",
                    "the sides where q = 0, by default the whole boundary; no diffusive flux crosses the others",
                    "side names",
                    name -> name)
            .list()
            .optional();
    static final Setting<Double> END_TIME =
            Setting.positive("end-time", "the time after the last step").orElse(1.0);
    static final Setting<Integer> STEPS = Setting.integer("steps", "equal backward Euler steps", 1, 1_000_000);
    static final Setting<Unknown> UNKNOWN = Setting.choice(
                    "unknown", "the field to infer; the other is 0", Unknown.class)
            .orElse("initial-state");
    static final Setting<List<Value>> SNAPSHOTS = Setting.of(
                    "snapshots",
                    "the times, each taken to its nearest step, at which whole fields are written",
                    "times",
                    time -> time)
            .list()
            .orElse(List.of());

    @Override
    public String type() {
        return "convection-diffusion";
    }

    @Override
    public String summary() {
        return "The heat equation, or convection and diffusion, on a 2D mesh, with an unknown initial state or source.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                MeshSetting.MESH,
                DIFFUSION,
                Transport.WIND,
                Transport.STABILISATION,
                DIRICHLET,
                END_TIME,
                STEPS,
                UNKNOWN,
                SNAPSHOTS);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return Probes.COLUMNS;
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Settings settings = setup.settings();
        Clock clock = new Clock(settings.get(END_TIME), settings.get(STEPS));
        boolean source = settings.get(UNKNOWN) == Unknown.SOURCE;
        List<Integer> snapshots = settings.get(SNAPSHOTS).stream()
                .map(time -> (int) Math.round(clock.stepAt(time)))
                .sorted()
                .distinct()
                .toList();
        TriangleMesh mesh = settings.get(MeshSetting.MESH);
        Domain domain = domain(mesh, settings);
        if (source && (long) domain.size() * clock.steps() > 2_000_000_000) {
            throw settings.error(
                    STEPS,
                    "gives the source more than 2,000,000,000 values on this mesh; take fewer steps or a coarser mesh");
        }
        List<Reading> readings = new Probes(mesh, domain, clock, source).readings(setup.probes());
        NodalField unknown =
                source ? new NodalField("source", domain, clock.steps()) : new NodalField("initial-state", domain, 1);
        return new Evolution(
                unknown, source, clock, Transport.of(domain, settings.get(DIFFUSION), settings), readings, snapshots);
    }

    private static Domain domain(TriangleMesh mesh, Settings settings) {
        BitSet free = new BitSet();
        free.set(0, mesh.nodes());
        for (int[] side : settings.get(DIRICHLET)
                .map(names -> names.stream()
                        .map(name -> Groups.side(Groups.sidesOf(mesh), name))
                        .toList())
                .orElseGet(() -> List.of(mesh.boundary()))) {
            for (int edge : side) {
                free.clear(mesh.start(edge));
                free.clear(mesh.end(edge));
            }
        }
        if (free.isEmpty()) {
            throw settings.error(
                    MeshSetting.MESH, "has no node off its Dirichlet sides, so nothing is unknown; refine it");
        }
        return new Domain(mesh.shape(Mesh.Location.NODES), free.stream().toArray());
    }
}
