package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.quadrature.grid.Scout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * The estimator {@code laplace-smolyak}: Smolyak quadrature in the inputs of each chart of an {@link Approximation}
 * (Schillings and Schwab, 2016; Chen, Villa and Ghattas, 2017).
 */
@Component
public final class RecentredSmolyak implements PosteriorEstimator {
    private final Smolyak smolyak = new Smolyak();

    @Override
    public String type() {
        return "laplace-smolyak";
    }

    @Override
    public String summary() {
        return "Smolyak quadrature, recentred at the posterior's modes and rescaled by their Hessians. For smooth models and informative data.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(Scout.COUNT);
    }

    @Override
    public int rank(Problem problem) {
        return problem instanceof FieldProblem ? 0 : 12;
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        Approximation located = Approximation.of(run);
        Approximation approximation = located.smooth();
        Estimate estimate =
                approximation.isPrior(run.problem().prior()) ? smolyak.estimate(run) : overCharts(run, approximation);
        return located.isComplete() || !estimate.converged()
                ? estimate
                : estimate.retold(Estimate.Stop.LIMIT_REACHED, Approximation.INCOMPLETE)
                        .build();
    }

    private Estimate overCharts(RunContext run, Approximation approximation) {
        int charts = approximation.charts();
        // Weights can grow in a tail that few random points reach, and a chart's errors shift weight between the
        // charts.
        double tolerance = run.goal().tolerance() / 2;
        Set<Goal.Control> control = EnumSet.copyOf(run.goal().control());
        if (charts > 1) {
            control.add(Goal.Control.EVIDENCE);
        }
        List<Estimate> parts = new ArrayList<>();
        for (int chart = 0; chart < charts; chart++) {
            RunContext share = new NestedRun(run).withBudget(run.evaluator().remaining() / (charts - chart));
            ChartProblem problem = new ChartProblem(share, approximation, chart);
            if (problem.remaining() == 0) {
                return Estimate.builder(
                                Estimate.Stop.BUDGET_SPENT,
                                "The budget leaves no solves for the quadrature; raise max-solves.",
                                Double.POSITIVE_INFINITY)
                        .build();
            }
            parts.add(problem.restore(smolyak.estimate(new NestedRun(run)
                    .on(problem, problem)
                    .with(run.settings())
                    .withTolerance(tolerance)
                    .withControl(problem.control(control)))));
        }
        Estimate worst = parts.stream()
                .max(Comparator.comparing((Estimate part) -> !part.converged())
                        .thenComparingDouble(Estimate::errorEstimate))
                .orElseThrow();
        double shift = parts.stream().mapToDouble(Estimate::logZ).max().orElseThrow();
        double[] masses = IntStream.range(0, charts)
                .mapToDouble(chart ->
                        approximation.share(chart) * Math.exp(parts.get(chart).logZ() - shift))
                .toArray();
        double mass = Arrays.stream(masses).sum();
        double[] shares = Vectors.scale(masses, 1 / mass);
        Estimate.Builder estimate = Estimate.builder(
                        worst.stop(),
                        (charts == 1 ? "" : "The posterior has " + charts + " parts; this is about the hardest. ")
                                + worst.explanation(),
                        worst.errorEstimate() * run.goal().tolerance() / tolerance)
                .logZ(shift + Math.log(mass))
                .parameters(mix(parts, shares, Estimate::parameters))
                .predictions(mix(parts, shares, Estimate::predictions));
        worst.tables().forEach(estimate::table);
        return estimate.build();
    }

    private static List<Moments> mix(List<Estimate> parts, double[] shares, Function<Estimate, List<Moments>> moments) {
        return IntStream.range(0, moments.apply(parts.getFirst()).size())
                .mapToObj(q -> {
                    double centre = moments.apply(parts.getFirst()).get(q).mean();
                    double first = 0;
                    double second = 0;
                    for (int chart = 0; chart < shares.length; chart++) {
                        Moments part = moments.apply(parts.get(chart)).get(q);
                        first += shares[chart] * (part.mean() - centre);
                        second += shares[chart] * (Math.pow(part.mean() - centre, 2) + part.std() * part.std());
                    }
                    return new Moments(centre + first, Math.sqrt(second - first * first));
                })
                .toList();
    }
}
