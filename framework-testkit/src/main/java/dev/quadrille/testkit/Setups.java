package dev.quadrille.testkit;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.prior.PriorSetup;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Set-ups written in code, for tests of a model or prior on its own. */
public final class Setups {
    private Setups() {}

    private record OfModel(Settings settings, List<Settings> probes, Interval support) implements ModelSetup {
        @Override
        public List<Interval> supportOf(List<Parameter> parameters) {
            return Collections.nCopies(parameters.size(), support);
        }
    }

    private record OfPrior(Settings settings, int dimension) implements PriorSetup {}

    /** A set-up whose parameters all have the same support. */
    public static ModelSetup model(Map<String, ?> settings, List<? extends Map<String, ?>> probes, Interval support) {
        return new OfModel(
                Settings.of(settings), probes.stream().map(Settings::of).toList(), support);
    }

    public static PriorSetup prior(Map<String, ?> settings, int dimension) {
        return new OfPrior(Settings.of(settings), dimension);
    }
}
