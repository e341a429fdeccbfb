package dev.quadrille.quadrature.cubature;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.Normal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Draws that show where the posterior lies, so that no box is taken for empty because its nodes miss a peak. */
final class Witnesses {
    static final int COUNT = 512;

    private static final double LOG_FAINTEST = -60;

    private final RunContext run;
    private final JointLaw prior;
    private final Box box;
    /** The highest known log of the likelihood times the standard variables' density. */
    private final double peak;

    private final List<Draw> draws;
    private final MomentSums sums;

    Witnesses(RunContext run, Approximation approximation) {
        this.run = run;
        prior = run.problem().prior();
        box = Box.of(prior, approximation.centres());
        List<Draw> sample = approximation.sample(COUNT, run, run.random("cubature witnesses"));
        List<Draw> densities = sample.stream()
                .map(draw -> new Draw(draw.standard(), draw.solution(), logDensity(draw.standard(), draw.solution())))
                .toList();
        peak = Math.max(-Double.MAX_VALUE, Draws.heaviest(densities).logWeight());
        draws = densities.stream().map(draw -> draw.scaled(-peak)).toList();
        MomentSums unit = Draws.sums(run.problem(), sample);
        sums = unit.empty().add(Math.exp(Draws.logMass(sample) - peak), unit);
    }

    private double logDensity(double[] standard, Solution solution) {
        double sum = -solution.misfit();
        for (int j = 0; j < standard.length; j++) {
            sum += prior.standard(j) == StandardVariable.NORMAL ? Normal.logDensity(standard[j]) : -Math.log(2);
        }
        return sum;
    }

    /** Solves at points, and weights each by its density over the peak's. */
    List<Draw> weigh(double[][] points) {
        List<Solution> solutions = run.evaluator().solve(Points.of(prior, points));
        return IntStream.range(0, points.length)
                .mapToObj(i -> new Draw(points[i], solutions.get(i), logDensity(points[i], solutions.get(i)) - peak))
                .toList();
    }

    /** Weighted as {@link #weigh} does. */
    List<Draw> draws() {
        return draws;
    }

    /** Their estimate of the integrals, relative to the peak. */
    MomentSums sums() {
        return sums;
    }

    /** The box about all draws that have any density to speak of, three times as wide as they lie. */
    Box surroundings() {
        List<Draw> dense =
                draws.stream().filter(draw -> draw.logWeight() > LOG_FAINTEST).toList();
        Box around = new Box(new double[prior.dimension()], new double[prior.dimension()]);
        for (int j = 0; j < prior.dimension(); j++) {
            int variable = j;
            DoubleSummaryStatistics range = dense.stream()
                    .mapToDouble(draw -> draw.standard()[variable])
                    .summaryStatistics();
            around.centre()[j] = (range.getMin() + range.getMax()) / 2;
            around.halfWidths()[j] = 1.5 * (range.getMax() - range.getMin());
        }
        return around;
    }

    double peak() {
        return peak;
    }

    Box box() {
        return box;
    }
}
