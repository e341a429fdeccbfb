package dev.quadrille.lowrank;

import dev.quadrille.api.Settings;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.lowrank.krylov.PowerMethod;
import dev.quadrille.lowrank.route.AmenRoute;
import dev.quadrille.lowrank.route.Dynamics;
import dev.quadrille.lowrank.route.Route;
import dev.quadrille.lowrank.route.SteppingRoute;
import dev.quadrille.lowrank.route.SweepRoute;
import dev.quadrille.lowrank.route.Work;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One run: picks the route, and repeats it with more accurate solves while their errors exceed the tolerance. */
final class LowRankRun {
    /** About the work of a pass by AMEn, in sparse solves. */
    private static final int AMEN_SOLVES = 20_000;

    private final RunContext run;
    private final Settings settings;
    private final Goal goal;
    private final Dynamics dynamics;
    private final Plan plan;
    private final List<Reading> predictions;
    private final Optional<PlacementSetting> placement;

    LowRankRun(RunContext run) {
        this.run = run;
        settings = run.settings();
        goal = run.goal();
        FieldProblem problem = (FieldProblem) run.problem();
        LinearEvolution model = problem.evolution().orElseThrow();
        GaussianLikelihood noise = (GaussianLikelihood) problem.likelihood();
        int observations = problem.observations();
        predictions = model.readings().subList(observations, observations + problem.predictions());
        placement = settings.get(PlacementSetting.PLACE_SENSORS).map(table -> new PlacementSetting(table, predictions));
        plan = new Plan(
                goal,
                noise,
                PowerMethod.norm(
                        (x, transposed) -> transposed ? noise.whitenTransposed(x) : noise.whiten(x), observations),
                observations,
                settings.get(LowRank.MAX_RANK),
                settings.get(LowRank.SAMPLES),
                model.shownSlices());
        dynamics = new Dynamics(model, (GaussianLaw) problem.slicePrior(), observations, new Work(problem, run));
    }

    Estimate estimate() {
        Estimate.Builder estimate;
        try {
            estimate = refine();
        } catch (Work.BudgetSpent _) {
            estimate = Estimate.builder(
                    Estimate.Stop.BUDGET_SPENT,
                    "max-solves ended the run before it had a posterior; raise it.",
                    Double.POSITIVE_INFINITY);
        }
        dynamics.work().report(estimate);
        return estimate.build();
    }

    private Estimate.Builder refine() {
        LowRank.Way way = settings.get(LowRank.ROUTE) == LowRank.Way.AUTO ? cheapest() : settings.get(LowRank.ROUTE);
        Optional<Double> fixed = settings.get(LowRank.SOLVER_TOLERANCE);
        // An error e in each of m rows changes log Z by at most sqrt(m) e |w| |z|, and w and z have about m entries of
        // size 1.
        double signal = Math.max(100, plan.noiseNorm() * dynamics.priorScale());
        double accuracy = fixed.orElse(
                Math.min(goal.tolerance(), 1e-2) / (16 * signal * StrictMath.pow(plan.observations() + 1, 1.5)));
        double[] priorVariances = dynamics.prior().variances();
        for (int attempt = 1; ; attempt++) {
            Posterior posterior =
                    new Posterior(dynamics, route(way, accuracy), plan, predictions, run.random("lanczos"));
            List<Posterior.Predicted> predicted = posterior.predict(predictions);
            PosteriorFields fields = new PosteriorFields(posterior, plan, priorVariances);
            double error = Math.max(
                    goal.controls(Goal.Control.EVIDENCE) ? posterior.logZError() : 0,
                    goal.controls(Goal.Control.PARAMETERS) ? fields.error() : 0);
            for (Posterior.Predicted one :
                    goal.controls(Goal.Control.PREDICTIONS) ? predicted : List.<Posterior.Predicted>of()) {
                error = Math.max(error, one.error());
            }
            run.progress(error);
            if (error <= goal.tolerance()
                    || fixed.isPresent()
                    || !posterior.lanczos.complete()
                    || accuracy <= posterior.route.rounding() / 4) {
                Estimate.Builder estimate = verdict(posterior, error)
                        .logZ(posterior.logZ())
                        .fitted(posterior.fitted())
                        .predictions(predicted.stream()
                                .map(Posterior.Predicted::moments)
                                .toList());
                fields.fields(run.random("samples")).forEach(estimate::field);
                describe(posterior, estimate);
                placement.ifPresent(sensors -> sensors.choose(posterior, estimate));
                return estimate;
            }
            accuracy = attempt > 1 ? 0 : accuracy * goal.tolerance() / error / 30;
        }
    }

    private LowRank.Way cheapest() {
        int steps = dynamics.stepper(List.of()).lastRead();
        double passes = 2.0
                        * Math.min(
                                Math.min(plan.observations(), 1000),
                                dynamics.model().unknown().size())
                + 20;
        // A source's slices are compressed as they come, which costs more than the step.
        double stepping = Math.min(steps + 1, AMEN_SOLVES)
                * (1 + Math.min(dynamics.model().unknown().slices() - 1, 400) / 20.0);
        if (SweepRoute.cost(dynamics) <= passes * stepping) {
            return LowRank.Way.SWEEPS;
        }
        return steps <= AMEN_SOLVES ? LowRank.Way.STEPPING : LowRank.Way.AMEN;
    }

    private Route route(LowRank.Way way, double accuracy) {
        return switch (way) {
            case STEPPING -> new SteppingRoute(dynamics, accuracy);
            case AMEN ->
                new AmenRoute(
                        dynamics,
                        settings.has(LowRank.SOLVER_TOLERANCE)
                                ? accuracy
                                : accuracy / dynamics.model().steps(),
                        settings.get(LowRank.GMRES_TOLERANCE));
            case SWEEPS, AUTO -> new SweepRoute(dynamics, accuracy);
        };
    }

    private Estimate.Builder verdict(Posterior posterior, double error) {
        String how = "The " + posterior.route.name() + " route took " + posterior.spectrum.length + " Lanczos vectors";
        if (error <= goal.tolerance()) {
            return Estimate.builder(
                    Estimate.Stop.TOLERANCE_MET,
                    how + "; the bounds on the rest of the spectrum and on the solves' errors meet the tolerance.",
                    error);
        }
        String cause;
        if (!posterior.lanczos.complete()) {
            cause = ", which is max-rank, but the data inform more directions; raise max-rank.";
        } else if (settings.has(LowRank.SOLVER_TOLERANCE)) {
            cause =
                    ", but the bound on the solves' errors exceeds the tolerance; lower solver-tolerance, or leave it out.";
        } else {
            cause = ", but the errors of its most accurate solves may exceed the tolerance; raise the tolerance"
                    + (posterior.route instanceof AmenRoute
                            ? ", or take another route."
                            : ", or check that the noise is as small as stated.");
        }
        return Estimate.builder(
                Estimate.Stop.LIMIT_REACHED, how + cause, Double.isNaN(error) ? Double.POSITIVE_INFINITY : error);
    }

    private void describe(Posterior posterior, Estimate.Builder estimate) {
        // Smaller eigenvalues are uncertain by a good part of themselves.
        double least = Math.min(goal.tolerance(), 1e-2) / 100;
        long informed =
                Arrays.stream(posterior.spectrum).filter(lambda -> lambda > 1).count();
        double gain = posterior.informationGain();
        estimate.spectrum(Arrays.stream(posterior.spectrum)
                        .filter(lambda -> lambda > least)
                        .boxed()
                        .toList())
                .fact(new Fact("estimator.rank", posterior.spectrum.length, ""))
                .fact(new Fact(
                        "estimator.informed-directions",
                        (double) informed,
                        "The data outweigh the prior in " + informed + " directions."))
                .fact(new Fact(
                        "estimator.information-gain",
                        gain,
                        String.format(Locale.ROOT, "The information gain is %.4g nats.", gain)))
                .fact(new Fact("estimator.expected-information-gain", posterior.expectedInformationGain(), ""));
    }
}
