package dev.quadrille.api.model;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.prior.JointLaw;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.osgi.annotation.versioning.ProviderType;

/** What a study asks of its model. */
@ProviderType
public interface ModelSetup {
    /** The {@code [model]} table. */
    Settings settings();

    /** The data's probes, then the predictions'. A solve gives one output for each, in this order. */
    List<Settings> probes();

    /**
     * The values at which each of the model's parameters may be solved: the prior's support in a run, and a single
     * value in a single solve.
     *
     * @param parameters all of them, as {@link Simulator#parameters} will list them
     */
    List<Interval> supportOf(List<Parameter> parameters);

    /** The prior of all those parameters, for a model that must know how far it reaches; empty in a single solve. */
    default Optional<JointLaw> priorOf(List<Parameter> parameters) {
        return Optional.empty();
    }

    /**
     * The estimator's tolerance, which an iterative model's error should lie well below. It is empty in a single solve,
     * where a model should be accurate.
     */
    default OptionalDouble tolerance() {
        return OptionalDouble.empty();
    }
}
