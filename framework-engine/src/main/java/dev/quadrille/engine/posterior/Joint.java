package dev.quadrille.engine.posterior;

import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.study.Sampling;
import dev.quadrille.engine.study.Views;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Correlations, densities and equally weighted draws, with bounded work however many quantities there are. */
final class Joint {
    private static final int MOST_SHOWN = 100;

    /** Of those, so many go to predictions before any parameter is taken. */
    private static final int KEPT_FOR_PREDICTIONS = 25;

    /** Writing draws as text is slow, so unless the study asks for more, wide tables get fewer rows. */
    private static final int USUAL_NUMBERS = 32_000;

    private static final int MOST_USUAL_DRAWS = 1000;
    private static final int LEAST_USUAL_DRAWS = 20;

    /**
     * A parameter or a predicted row.
     *
     * @param index in the cloud
     * @param interest the higher, the sooner it is shown
     */
    record Quantity(String name, int index, double interest) {}

    private Joint() {}

    static Sampling of(
            Cloud cloud, List<Quantity> parameters, List<Quantity> rows, Optional<Integer> draws, RunContext run) {
        List<Quantity> shown =
                new ArrayList<>(first(parameters, MOST_SHOWN - Math.min(rows.size(), KEPT_FOR_PREDICTIONS)));
        shown.addAll(first(rows, MOST_SHOWN - shown.size()));
        List<Weighted> columns =
                shown.stream().map(one -> cloud.quantity(one.index)).toList();
        Densities densities = new Densities();
        List<Quantity> all = Views.concat(parameters, rows);
        return new Sampling(
                cloud.size(),
                cloud.effectiveSize(),
                shown.stream().map(Quantity::name).toList(),
                correlations(columns, cloud.weights(), run),
                run.inParallel(shown.size(), q -> densities.of(shown.get(q).name, columns.get(q))).stream()
                        .flatMap(Optional::stream)
                        .toList(),
                draws(cloud, all, draws.orElse(usualDraws(all.size())), run));
    }

    private static int usualDraws(int columns) {
        return Math.max(LEAST_USUAL_DRAWS, Math.min(MOST_USUAL_DRAWS, USUAL_NUMBERS / Math.max(1, columns)));
    }

    /** The most interesting, in their own order. */
    private static List<Quantity> first(List<Quantity> all, int count) {
        return all.size() <= count
                ? all
                : IntStream.range(0, all.size())
                        .boxed()
                        .sorted(Comparator.comparingDouble(q -> -all.get(q).interest))
                        .limit(count)
                        .sorted()
                        .map(all::get)
                        .toList();
    }

    private static List<double[]> correlations(List<Weighted> columns, double[] weights, RunContext run) {
        double[] roots = Arrays.stream(weights).map(Math::sqrt).toArray();
        double[][] units = columns.stream().map(column -> unit(column, roots)).toArray(double[][]::new);
        List<double[]> lower = run.inParallel(units.length, q -> Vectors.dots(units, q + 1, units[q]));
        return Views.of(
                units.length,
                q -> IntStream.range(0, units.length)
                        .mapToDouble(p -> lower.get(Math.max(p, q))[Math.min(p, q)])
                        .map(correlation -> Math.rint(correlation * 1e4) / 1e4)
                        .toArray());
    }

    /** The deviations from the mean, weighted and scaled to length 1. */
    private static double[] unit(Weighted column, double[] roots) {
        double mean = column.mean();
        double[] deviations = new double[roots.length];
        for (int i = 0; i < roots.length; i++) {
            deviations[i] = roots[i] * (column.values()[i] - mean);
        }
        return Vectors.scale(deviations, 1 / Vectors.norm(deviations));
    }

    private static Table draws(Cloud cloud, List<Quantity> all, int wanted, RunContext run) {
        RandomGenerator random = run.random("result draws");
        // A sequence may be so regular that every tenth point of it is no fair sample, so it is shuffled first.
        int[] order = SampledMarginals.shuffled(IntStream.range(0, cloud.size()).toArray(), random);
        double[] weights =
                Arrays.stream(order).mapToDouble(i -> cloud.weights()[i]).toArray();
        int count = all.isEmpty() ? 0 : (int) Math.min(wanted, Math.round(cloud.effectiveSize()));
        int[] indices = all.stream().mapToInt(Quantity::index).toArray();
        List<double[]> rows = new ArrayList<>();
        for (int pick : SampledMarginals.shuffled(Draws.resample(weights, count, random), random)) {
            double[] row = new double[indices.length];
            Arrays.setAll(row, q -> cloud.value(order[pick], indices[q]));
            rows.add(row);
        }
        return new Table("samples", all.stream().map(Quantity::name).toList(), rows);
    }
}
