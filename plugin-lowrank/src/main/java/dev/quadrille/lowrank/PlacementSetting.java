package dev.quadrille.lowrank;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.Reading;
import dev.quadrille.numerics.dense.Matrices;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code place-sensors}: the places of the predictions are candidates, each to be read at the times listed for it. */
final class PlacementSetting {
    private static final int MOST_READINGS = 10_000;
    private static final Setting<Integer> COUNT = Setting.integer("count", "how many sensors to choose", 1, 1000);
    private static final Setting<Double> NOISE = Setting.positive("noise", "the standard deviation of a new reading");
    static final Setting<Optional<Settings>> PLACE_SENSORS = Setting.table(
                    "place-sensors",
                    "chooses among the places in [predict], each read at its times there, by expected information gain",
                    List.of(COUNT, NOISE))
            .optional();

    private final int count;
    private final double noise;
    private final List<Reading> readings;
    private final List<int[]> candidates;

    PlacementSetting(Settings table, List<Reading> predictions) {
        count = table.get(COUNT);
        noise = table.get(NOISE);
        readings = predictions;
        candidates = Reading.sensors(predictions).stream()
                .filter(outputs -> predictions.get(outputs[0]).nodes().length > 0)
                .toList();
        if (count > candidates.size()) {
            throw table.error(
                    COUNT,
                    "is " + count + ", but [predict] has only " + candidates.size()
                            + " places off the Dirichlet sides; list each candidate there, with the times at which it would be read");
        }
        if (predictions.size() > MOST_READINGS) {
            throw table.origin()
                    .error("can weigh at most " + MOST_READINGS + " readings, but [predict] has " + predictions.size()
                            + "; list fewer places or times");
        }
    }

    void choose(Posterior posterior, Estimate.Builder estimate) {
        double[][] covariance = Matrices.scale(posterior.covariance(readings), 1 / (noise * noise));
        Placement placement = new Placement(covariance, candidates, count, posterior.dynamics.work()::pause);
        double total = 0;
        for (Placement.Choice choice : placement.best()) {
            total += choice.gain();
            estimate.sensor(new Estimate.Sensor(
                    Arrays.stream(candidates.get(choice.candidate())).boxed().toList(), choice.gain()));
        }
        estimate.fact(
                new Fact(
                        "estimator.placement.expected-gain",
                        total,
                        String.format(
                                Locale.ROOT,
                                "The chosen sensors are expected to gain %.4g nats; %s.",
                                total,
                                placement.proven()
                                        ? "no other set of " + count + " gains more"
                                        : "the search ended early, so the best set may gain more, by a factor of at most 1.58")));
        estimate.fact(new Fact("estimator.placement.proven-best", placement.proven() ? 1 : 0, ""));
    }
}
