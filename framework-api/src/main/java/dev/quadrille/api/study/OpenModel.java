package dev.quadrille.api.study;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Simulator;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** A study's model, prepared for others to solve. It holds one revision of its plugin until it is closed. */
@ProviderType
public interface OpenModel extends AutoCloseable {
    /**
     * The model's own simulator, with its abilities. Its outputs are those of the data's probes, the predictions' and
     * the grid's, without the rows that are formulas.
     */
    Simulator simulator();

    /** The probe of each output. */
    List<Settings> probes();

    /** For each parameter, the values that the simulator was prepared for. Elsewhere it may be wrong without failing. */
    List<Interval> support();

    @Override
    void close();
}
