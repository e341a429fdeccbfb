package dev.quadrille.engine.posterior;

import dev.quadrille.api.study.RunResult;
import dev.quadrille.engine.noise.NewNoise;
import dev.quadrille.engine.rows.Formulas;
import dev.quadrille.numerics.probability.Normal;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Marginals from samples. */
final class SampledMarginals implements Marginals {
    private static final int STRATA = 1024;

    private final Cloud cloud;

    /** A standard normal number for each sample. */
    private final double[] normals;

    SampledMarginals(Cloud cloud, RandomGenerator random) {
        this.cloud = cloud;
        double[] strata = new double[Math.min(STRATA, cloud.size())];
        Arrays.setAll(strata, k -> Normal.quantileOf((k + 0.5) / strata.length));
        // Even shares of the normal law leave little sampling error where the noise is most of a band.
        normals = Arrays.stream(shuffled(IntStream.range(0, cloud.size()).toArray(), random))
                .mapToDouble(i -> strata[(int) ((long) i * strata.length / cloud.size())])
                .toArray();
    }

    static int[] shuffled(int[] entries, RandomGenerator random) {
        for (int i = entries.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int entry = entries[i];
            entries[i] = entries[other];
            entries[other] = entry;
        }
        return entries;
    }

    @Override
    public double[] quantiles(int quantity, double[] levels) {
        return cloud.quantity(quantity).quantiles(levels);
    }

    /** Each sample gets its noise with both signs, so that chance does not shift the band. */
    @Override
    public double[] measured(int quantity, NewNoise noise, double[] levels) {
        Weighted both = new Weighted(new double[2 * cloud.size()], new double[2 * cloud.size()]);
        for (int i = 0; i < cloud.size(); i++) {
            double value = cloud.value(i, quantity);
            double error = cloud.noiseScale(i) * noise.deviationAt(value) * normals[i];
            both.values()[2 * i] = value + noise.mean() + error;
            both.values()[2 * i + 1] = value + noise.mean() - error;
            both.weights()[2 * i] = cloud.weights()[i] / 2;
            both.weights()[2 * i + 1] = cloud.weights()[i] / 2;
        }
        return both.quantiles(levels);
    }

    @Override
    public RunResult.Event chance(Formulas.Step event, int[] quantities, double[] slots) {
        Weighted holds = cloud.of(sample -> {
            for (int k = 0; k < quantities.length; k++) {
                slots[event.inputs()[k]] = cloud.value(sample, quantities[k]);
            }
            return event.formula().evaluate(slots);
        });
        double probability = Math.clamp(holds.mean(), 0, 1);
        double variance = 0;
        for (int i = 0; i < cloud.size(); i++) {
            variance += Math.pow(holds.weights()[i] * (holds.values()[i] - probability), 2);
        }
        // Where (nearly) all the weight agrees, the next sample might yet have differed.
        double error = Math.max(Math.sqrt(variance), 1 / cloud.effectiveSize());
        return new RunResult.Event(event.formula().toString(), probability, error);
    }
}
