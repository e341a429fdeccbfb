package dev.quadrille.engine;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.StudyTables;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Which estimator a study gets. A named one is checked before the model is prepared. */
final class EstimatorChoice {
    private final Settings settings;
    private final Plugins plugins;
    private final Optional<PosteriorEstimator> named;

    EstimatorChoice(Settings settings, Plugins plugins) {
        this.settings = settings;
        this.plugins = plugins;
        named = settings.has(Plugins.TYPE) && !settings.get(Plugins.TYPE).equals(StudyTables.AUTO)
                ? Optional.of(plugins.named(PosteriorEstimator.class, settings))
                : Optional.empty();
        named.ifPresent(estimator -> settings.only(Plugins.keysOf(estimator)));
    }

    /** The type as the study has it. */
    String type() {
        return named.map(Plugin::type).orElse(StudyTables.AUTO);
    }

    PosteriorEstimator of(PreparedProblem problem) {
        PosteriorEstimator estimator = named.orElseGet(() -> best(problem));
        settings.only(Plugins.keysOf(estimator));
        if (problem instanceof PreparedFieldProblem field
                && named.map(List::of).orElseGet(() -> plugins.all(PosteriorEstimator.class)).stream()
                        .noneMatch(one -> !one.type().equals(StudyTables.AUTO) && one.rank(field) > 0)) {
            field.requireLinearRows();
        }
        return estimator;
    }

    /** Keys of one estimator, such as a rule, choose that one even where the type is left open. */
    private PosteriorEstimator best(Problem problem) {
        List<PosteriorEstimator> installed = plugins.all(PosteriorEstimator.class);
        ToLongFunction<PosteriorEstimator> knownKeys =
                one -> Plugins.keysOf(one).stream().filter(settings::has).count();
        long most = installed.stream().mapToLong(knownKeys).max().orElse(0);
        List<PosteriorEstimator> best = Plugins.highest(
                installed.stream()
                        .filter(one -> knownKeys.applyAsLong(one) == most)
                        .toList(),
                one -> one.type().equals(StudyTables.AUTO) ? Integer.MAX_VALUE : one.rank(problem));
        if (best.isEmpty()) {
            throw settings.error(
                    Plugins.TYPE, "cannot be chosen, since no estimator is installed; add a bundle that provides one");
        }
        if (best.size() > 1
                || (best.getFirst().rank(problem) <= 0
                        && !best.getFirst().type().equals(StudyTables.AUTO)
                        && installed.stream().allMatch(one -> knownKeys.applyAsLong(one) == most))) {
            throw settings.error(
                    Plugins.TYPE,
                    "is left open, but no installed estimator stands out for this problem; name one of "
                            + best.stream().map(Plugin::type).collect(Collectors.joining(", ")));
        }
        return best.getFirst();
    }
}
