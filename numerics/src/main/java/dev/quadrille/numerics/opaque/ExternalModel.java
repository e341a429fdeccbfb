package dev.quadrille.numerics.opaque;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Accuracy;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What a study says of a model that runs outside this JVM, and gives one list of numbers. */
public final class ExternalModel {
    public static final int MOST_OUTPUTS = 100_000_000;

    public static final Setting<Integer> OUTPUT =
            Setting.integer("output", "which of the model's numbers, counted from 1", 1, MOST_OUTPUTS);

    public static final Setting<Duration> TIMEOUT = Setting.positive("timeout", "the seconds that one solve may take")
            .orElse(3600)
            .map(seconds -> Duration.ofNanos((long) (Math.min(seconds, 1e9) * 1e9)));

    public static final Setting<Integer> CONCURRENCY =
            Setting.integer("concurrency", "how many solves are under way at once", 1, 1024);

    private static final Setting<Double> RELATIVE = error("relative", "a share of the output's size");
    private static final Setting<Double> ABSOLUTE = error("absolute", "in the output's units");

    public static final Setting<Accuracy> ACCURACY = Setting.table(
                    "accuracy", "the error of an output, below which no estimator refines", List.of(RELATIVE, ABSOLUTE))
            .orElse(Map.of())
            .map(table ->
                    new Accuracy(Math.max(table.get(RELATIVE), Accuracy.ROUNDING.relative()), table.get(ABSOLUTE)));

    private ExternalModel() {}

    private static Setting<Double> error(String key, String help) {
        return Setting.of(key, help, "number from 0", value -> {
                    if (value.number() < 0) {
                        throw value.mustBe("0 or more");
                    }
                    return value.number();
                })
                .orElse(0);
    }

    /** For each probe, its place among so many outputs, counted from 0. */
    public static int[] places(List<Settings> probes, int outputs) {
        int[] places = new int[probes.size()];
        for (int i = 0; i < places.length; i++) {
            int output = probes.get(i).get(OUTPUT);
            if (output > outputs) {
                throw probes.get(i).error(OUTPUT, "is " + output + ", but the model's outputs are 1 to " + outputs);
            }
            places[i] = output - 1;
        }
        return places;
    }

    /** The probes' values among all the outputs. */
    public static double[] pick(double[] outputs, int[] places) {
        return Arrays.stream(places).mapToDouble(place -> outputs[place]).toArray();
    }

    /** Why a solve was ended, with the cure. */
    public static String tookTooLong(Duration timeout) {
        return "took more than "
                + BigDecimal.valueOf(timeout.toNanos(), 9).stripTrailingZeros().toPlainString()
                + " s; if it needs longer, raise model.timeout";
    }

    /** Another program's words, without the control characters that a terminal would obey. */
    public static String printable(String text) {
        return text.replaceAll("\\x1B\\[[0-9;]*[A-Za-z]|[\\p{Cc}&&[^\\n\\t]]", "")
                .strip();
    }
}
