package dev.quadrille.lowrank;

import dev.quadrille.api.Setting;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.Simulator;
import java.util.Arrays;
import java.util.List;

/** A lab's smallest linear model: each node of a line decays by itself, and halves in every step. */
final class DecayModel implements ForwardModel {
    private static final Setting<Integer> NODES = Setting.integer("nodes", "how many", 2, 1000);
    private static final Setting<Integer> NODE = Setting.integer("node", "which is read", 0, 1000);
    private static final Setting<Integer> STEP = Setting.integer("step", "when", 0, 3);

    @Override
    public String type() {
        return "decay";
    }

    @Override
    public String summary() {
        return "Nodes that decay.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(NODES);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of(NODE, STEP);
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Domain line = new Domain(Mesh.unitInterval(setup.settings().get(NODES) - 1, Mesh.Location.NODES));
        return new Decay(
                new NodalField("amount", line, 1),
                setup.probes().stream()
                        .map(probe ->
                                new Reading(new int[] {probe.get(NODE)}, new double[] {1}, probe.get(STEP), false))
                        .toList());
    }

    private record Decay(NodalField unknown, List<Reading> readings) implements LinearEvolution {
        @Override
        public int steps() {
            return 3;
        }

        @Override
        public double stepLength() {
            return 1;
        }

        @Override
        public boolean sourceIsUnknown() {
            return false;
        }

        @Override
        public double[] mass(double[] x, boolean transposed) {
            return x.clone();
        }

        @Override
        public double[] operator(double[] x, boolean transposed) {
            return x.clone();
        }

        @Override
        public Solver factor(double shift) {
            return (b, _) -> Arrays.stream(b).map(value -> value / (1 + shift)).toArray();
        }
    }
}
