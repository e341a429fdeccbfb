package dev.quadrille.api.estimator;

import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A law close to the posterior that can be drawn from, with exact importance weights. Immutable.
 *
 * <p>It is a mixture of <em>charts</em>. A chart maps independent standard inputs, one for each variable, to a point of
 * the prior's standard variables. With w the weight of a draw, the prior mean of exp(-Phi) f is the sum over the charts
 * of their share times the mean of w f over their inputs. So any rule for the inputs, random or not, gives the posterior.
 */
@ConsumerType
public interface Approximation {
    /** What to tell the user of an approximation that is not complete. */
    String INCOMPLETE =
            "The search for the posterior's modes ended before it was sure of all, for lack of solves or because there are very many.";

    int charts();

    /** The shares sum to 1. */
    double share(int chart);

    /** Whether a chart moves a variable. If so its input is standard normal; if not, the input is the variable itself. */
    boolean moves(int chart, int variable);

    /** The variables, first those on which the weights depend most. */
    int[] byImportance(int chart);

    /** Points of high posterior density, in the standard variables; the best comes first. */
    List<double[]> centres();

    /** False if the search gave up while it was still finding parts of the posterior. No result is then to be trusted. */
    boolean isComplete();

    /** Whether it was {@linkplain Approximator.Search#FITTED fitted} to its own draws. */
    default boolean isFitted() {
        return false;
    }

    /** A bound on the solves that one draw takes. */
    int mostSolvesPerDraw();

    /**
     * Maps inputs through a chart and solves there. Many threads may call this at once.
     *
     * @param inputs they become the draws' standard variables, in place
     */
    List<Draw> draw(int chart, double[][] inputs, Evaluator evaluator);

    /** As {@link #draw}, with a chart for each input. An implementation does well to make one batch of all the solves. */
    default List<Draw> drawEach(int[] charts, double[][] inputs, Evaluator evaluator) {
        List<Iterator<Draw>> byChart = IntStream.range(0, charts())
                .mapToObj(chart -> {
                    double[][] own = IntStream.range(0, charts.length)
                            .filter(i -> charts[i] == chart)
                            .mapToObj(i -> inputs[i])
                            .toArray(double[][]::new);
                    return (own.length == 0 ? List.<Draw>of() : draw(chart, own, evaluator)).iterator();
                })
                .toList();
        return Arrays.stream(charts)
                .mapToObj(chart -> byChart.get(chart).next())
                .toList();
    }

    /** A variant for quadrature. It gives up safe tails and weak tilts for smooth weights and few moved variables. */
    Approximation smooth();

    /** The law of a chart's input. */
    default StandardVariable input(JointLaw prior, int chart, int variable) {
        return moves(chart, variable) ? StandardVariable.NORMAL : prior.standard(variable);
    }

    /** Whether this is the prior itself. */
    default boolean isPrior(JointLaw prior) {
        return charts() == 1 && IntStream.range(0, prior.dimension()).noneMatch(j -> moves(0, j));
    }

    /** About so many random draws in opposite pairs, from each chart by its share. The sum of their weights estimates Z. */
    default List<Draw> sample(int count, RunContext run, RandomGenerator random) {
        JointLaw prior = run.problem().prior();
        List<Draw> draws = new ArrayList<>();
        for (int chart = 0; chart < charts(); chart++) {
            double[][] inputs = new double[(int) Math.ceil(count * share(chart))][prior.dimension()];
            for (int i = 0; i < inputs.length; i++) {
                for (int j = 0; j < prior.dimension(); j++) {
                    inputs[i][j] = i % 2 == 1
                            ? -inputs[i - 1][j]
                            : input(prior, chart, j) == StandardVariable.NORMAL
                                    ? random.nextGaussian()
                                    : random.nextDouble(-1, 1);
                }
            }
            double logShare = Math.log(share(chart) / inputs.length);
            for (Draw draw : draw(chart, inputs, run.evaluator())) {
                draws.add(draw.scaled(logShare));
            }
        }
        return draws;
    }

    /** The one that an enclosing estimator has made, or else a new one by an installed {@link Approximator}, or else the prior. */
    static Approximation of(RunContext run) {
        return run.approximation().orElseGet(() -> of(run, List.of(), Approximator.Search.THOROUGH));
    }

    /** A new one; see {@link Approximator#approximate}. */
    static Approximation of(RunContext run, List<double[]> starts, Approximator.Search search) {
        return Approximator.in(run)
                .map(approximator -> approximator.approximate(run, starts, search))
                .orElseGet(() -> prior(run.problem().prior()));
    }

    /** The prior as an approximation. */
    static Approximation prior(JointLaw prior) {
        return new PriorApproximation(prior);
    }
}
