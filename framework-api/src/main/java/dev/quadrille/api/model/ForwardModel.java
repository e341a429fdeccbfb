package dev.quadrille.api.model;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A kind of simulator, chosen by {@code [model] type}.
 *
 * <pre>{@code
 * @Component
 * public final class Decay implements ForwardModel {
 *     private static final Setting<Double> T = Setting.number("t", "the time of the reading");
 *
 *     public String type() { return "decay"; }
 *     public String summary() { return "exp(-k t) with an unknown rate k."; }
 *     public List<Setting<?>> probeColumns() { return List.of(T); }
 *
 *     public Simulator prepare(ModelSetup setup) {
 *         double[] times = setup.probes().stream().mapToDouble(probe -> probe.get(T)).toArray();
 *         return Simulator.of(
 *                 List.of(new Parameter("k", 1)),
 *                 point -> Arrays.stream(times).map(t -> Math.exp(-point[0] * t)).toArray());
 *     }
 * }
 * }</pre>
 */
@ConsumerType
public interface ForwardModel extends Plugin {
    /** The coordinates that a probe may have. */
    List<Setting<?>> probeColumns();

    /** Whether probes may have columns of the study's own naming as well. The model then refuses those it cannot use. */
    default boolean acceptsOtherColumns() {
        return false;
    }

    /**
     * Does the work that all solves of a study share.
     *
     * @throws InputException for a setting, probe or prior that the model cannot take; say so here, not in a solve
     */
    Simulator prepare(ModelSetup setup);

    /**
     * Tables of a study that the model's own files bring, by name, such as {@code data} and {@code prior}. A table that
     * the study writes takes the place of the implied one. Only a {@code [prior]} without a type changes it key by key.
     *
     * @param settings the {@code [model]} table
     */
    default Map<String, Value> impliedTables(Settings settings) {
        return Map.of();
    }

    /** Those of the {@link #settings} that change no output, such as a time-out. Saved solves outlast a change in them. */
    default List<Setting<?>> incidentalSettings() {
        return List.of();
    }

    /**
     * The files that the model reads or runs besides those that its settings name, such as files named within those.
     * Saved solves are refused once one changes, and a cluster is sent them all.
     */
    default List<Path> files(Settings settings) {
        return List.of();
    }
}
