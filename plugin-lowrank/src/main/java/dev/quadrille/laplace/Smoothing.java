package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.Leverage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes the variant of a mixture for quadrature. Overlapping charts make each other's weights rough, and a grid reaches
 * far into a chart's tails by itself. So a chart is needed only where the others are thin beyond that reach.
 */
final class Smoothing {
    /** A grid reaches points whose weight is up to this many times the mean: about 4.5 standard deviations out. */
    private static final double LOG_REACHED = 10;
    /** A part with less than this share of the tolerance, in mass times leverage, is left out. */
    private static final double NEGLIGIBLE = 0.03;

    /** Tails are tested at this input, and are heavy if the log weight has grown by that share of its square. */
    private static final double TAIL = 5;

    private static final double HEAVY = 0.14;
    private static final double STRETCH = 0.12;
    private static final int MOST_TESTED = 100;

    private Smoothing() {}

    /** @param draws of the mixture; empty if none could be afforded */
    static Approximation of(Mixture mixture, List<Draw> draws, RunContext run, Landscape landscape) {
        boolean prunes = mixture.charts() > 1
                && !draws.isEmpty()
                && landscape.remaining() >= (long) draws.size() * mixture.mostSolvesPerDraw();
        List<Chart> needed = prunes ? needed(mixture, draws, landscape, run) : mixture.parts();
        List<Chart> charts =
                needed.stream().map(chart -> smoothed(chart, run, landscape)).toList();
        if (charts.stream()
                .allMatch(chart -> IntStream.range(0, landscape.dimension()).noneMatch(chart::moves))) {
            return Approximation.prior(run.problem().prior());
        }
        return mixture.with(
                charts,
                needed.stream()
                        .mapToDouble(chart -> mixture.share(mixture.parts().indexOf(chart)))
                        .toArray());
    }

    /** Weights that grow like a Gaussian's inverse defeat polynomials, so inputs with such a tail are stretched. */
    private static Chart smoothed(Chart chart, RunContext run, Landscape landscape) {
        double[] stretches = new double[landscape.dimension()];
        Mixture plain = Mixture.of(run.problem(), chart.smooth(stretches.clone()));
        int[] moved = IntStream.range(0, stretches.length)
                .filter(j -> plain.moves(0, j))
                .limit(MOST_TESTED)
                .toArray();
        double[][] inputs = new double[1 + 2 * moved.length][stretches.length];
        if (landscape.remaining() >= (long) inputs.length * plain.mostSolvesPerDraw()) {
            for (int k = 0; k < moved.length; k++) {
                inputs[1 + 2 * k][moved[k]] = TAIL;
                inputs[2 + 2 * k][moved[k]] = -TAIL;
            }
            List<Draw> draws = plain.draw(0, inputs, run.evaluator());
            for (int k = 0; k < moved.length; k++) {
                double growth = Math.max(
                                draws.get(1 + 2 * k).logWeight(),
                                draws.get(2 + 2 * k).logWeight())
                        - draws.getFirst().logWeight();
                stretches[moved[k]] = growth > HEAVY * TAIL * TAIL ? STRETCH : 0;
            }
        }
        return chart.smooth(stretches);
    }

    private static List<Chart> needed(Mixture mixture, List<Draw> draws, Landscape landscape, RunContext run) {
        double logZ = Draws.logMass(draws);
        double[] weights = Draws.weights(draws);
        Leverage leverage = new Leverage(run, draws);
        double[][] points = draws.stream().map(Draw::standard).toArray(double[][]::new);
        List<double[]> densities = new ArrayList<>(mixture.parts().stream()
                .map(chart -> chart.logRatios(points, false, landscape))
                .toList());
        List<Chart> needed = new ArrayList<>(mixture.parts());
        for (int chart = needed.size() - 1; chart >= 0 && needed.size() > 1; chart--) {
            double[] own = densities.remove(chart);
            double lost = 0;
            for (int i = 0; i < points.length; i++) {
                int point = i;
                double others = densities.stream()
                        .mapToDouble(density -> density[point])
                        .max()
                        .orElseThrow();
                lost += -draws.get(i).solution().misfit() - others <= logZ + LOG_REACHED
                        ? 0
                        : weights[i] * leverage.at(points[i]);
            }
            if (lost < NEGLIGIBLE * run.goal().tolerance()) {
                needed.remove(chart);
            } else {
                densities.add(chart, own);
            }
        }
        return needed;
    }
}
