package dev.quadrille.laplace;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Approximator;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.Fitted;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.model.Fact;
import dev.quadrille.numerics.probability.FieldMoments;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Finds the highest point, takes the posterior of the model's tangent there, and checks that against the model. */
final class LaplaceRun {
    /** Where the tangent's posterior has no closed form, its integral gets this share of the tolerance. */
    private static final double INTEGRAL_SHARE = 0.5;

    /** With fewer effective draws than this, the differences found are themselves rough. */
    private static final double FEW_EFFECTIVE = 10;

    private static final int MOST_OUTPUTS = 1 << 23;

    private final RunContext run;
    private final Problem problem;
    private final double tolerance;
    private final boolean isField;
    /** Empty where the tangent's posterior is Gaussian. */
    private final Optional<PosteriorEstimator> integrator;

    LaplaceRun(RunContext run) {
        this.run = run;
        problem = run.problem();
        tolerance = run.goal().tolerance();
        isField = problem instanceof FieldProblem;
        if (isField) {
            FieldMode.requireSuited(run);
        }
        integrator = TangentGaussian.describes(problem, run.random("laplace line"))
                ? Optional.empty()
                : Optional.of(
                        run.plugins(PosteriorEstimator.class).stream()
                                .filter(other -> other.rank(problem) > 0)
                                .filter(other ->
                                        Set.of("auto", "laplace-smolyak", "qmc").contains(other.type()))
                                .findFirst()
                                .orElseThrow(
                                        () -> run.settings()
                                                .origin()
                                                .error(
                                                        "is laplace, which needs qmc or"
                                                                + " laplace-smolyak for a prior that is not Gaussian; add a bundle that provides one")));
    }

    Estimate estimate() {
        Optional<Approximation> survey = isField
                ? Optional.empty()
                : Optional.of(run.approximation()
                        .orElseGet(() -> Approximation.of(run, List.of(), Approximator.Search.MODES)));
        return Summit.of(
                        run,
                        survey.map(Approximation::centres)
                                .orElse(List.of(new double[problem.prior().dimension()])))
                .map(summit -> estimate(summit, survey))
                .orElseGet(() -> Estimate.builder(
                                Estimate.Stop.BUDGET_SPENT,
                                "The model's derivatives could not be had: too few solves were left, or it failed at the best point found."
                                        + " Raise max-solves, or use auto.",
                                Double.POSITIVE_INFINITY)
                        .build());
    }

    private Estimate estimate(Summit summit, Optional<Approximation> survey) {
        Tangent tangent = summit.tangent();
        Supplier<TangentGaussian> gaussian = () -> TangentGaussian.of(problem, tangent, summit.hessian());
        TangentCheck check = new TangentCheck(run, tangent, survey.orElseGet(gaussian));
        double allowed = integrator.isEmpty() ? tolerance : (1 - INTEGRAL_SHARE) * tolerance;
        Optional<TangentCheck.Verdict> verdict = check.decide(allowed);
        boolean passed = verdict.filter(found -> found.passes(allowed)).isPresent();
        double bound = verdict.map(TangentCheck.Verdict::bound).orElse(Double.POSITIVE_INFINITY);
        Estimate linear = integrator.isEmpty()
                ? closedForm(gaussian.get())
                : integral(
                        tangent,
                        passed ? tolerance - allowed : Math.max(tolerance - allowed, Math.min(0.01, bound / 10)));

        Estimate.Stop stop = Estimate.Stop.LIMIT_REACHED;
        String account =
                verdict.map(found -> account(found, passed)).orElse("No solves were left to check the approximation.");
        if (!passed) {
            boolean refuted = verdict.filter(found -> found.least() > allowed || found.noise() > allowed)
                    .isPresent();
            stop = refuted && summit.settled() ? Estimate.Stop.UNSUITED : Estimate.Stop.BUDGET_SPENT;
            account += !summit.settled() ? " The search for the highest point had not settled." : "";
            account += stop == Estimate.Stop.BUDGET_SPENT
                    ? " Raise max-solves, or use another estimator."
                    : " For the posterior itself use " + (isField ? "mcmc." : "auto.");
        } else if (!linear.converged()) {
            account += " But its own integral fell short; raise the tolerance.";
        } else if (!survey.map(Approximation::isComplete).orElseGet(() -> FieldMode.isAlone(run, gaussian.get()))) {
            account += " But the posterior may have other modes. " + Approximation.INCOMPLETE;
        } else {
            stop = Estimate.Stop.TOLERANCE_MET;
        }

        Estimate.Builder estimate = Estimate.builder(stop, account, bound + linear.errorEstimate())
                .logZ(linear.logZ())
                .parameters(linear.parameters())
                .spectrum(Arrays.stream(summit.hessian().eigenvalues()).boxed().toList())
                .bestFit(tangent.origin())
                .centres(List.of(tangent.origin().standard()));
        if (tangent.coversPredictions()) {
            estimate.predictions(linear.predictions()).samples(linear.samples());
            linear.fitted().ifPresent(estimate::fitted);
        } else if (verdict.isPresent()) {
            estimate.predictions(check.predictions()).draws(problem, check.kept());
        }
        verdict.ifPresent(found -> estimate.fact(new Fact("laplace.logZ-correction", found.logZ(), "")));
        return FieldMoments.move(problem, estimate).build();
    }

    private static String account(TangentCheck.Verdict verdict, boolean passed) {
        if (passed) {
            return String.format(
                    Locale.ROOT,
                    "%,d draws with true solves bear out the Laplace approximation to %.1e.",
                    verdict.draws(),
                    verdict.bound());
        }
        return String.format(
                Locale.ROOT,
                "This is the Laplace approximation, and %,d draws with true solves do not bear it out: they change logZ by %+.2g,"
                        + " and a mean or standard deviation by up to %.2g of the latter%s.",
                verdict.draws(),
                verdict.logZ(),
                verdict.moments(),
                verdict.effective() >= FEW_EFFECTIVE
                        ? ""
                        : ", though their weights are too uneven for more than a rough measure");
    }

    private Estimate closedForm(TangentGaussian gaussian) {
        return gaussian.describe(Estimate.builder(Estimate.Stop.TOLERANCE_MET, "", 0))
                .draws(problem, draws(gaussian, new NestedRun(run).on(problem, gaussian.tangent())))
                .build();
    }

    /** Bounds, skewed priors and an unknown noise level are kept as they are; that costs no solve. */
    private Estimate integral(Tangent tangent, double accuracy) {
        NestedRun inner = new NestedRun(run).on(problem, tangent).withTolerance(accuracy);
        Approximation approximation = Approximation.of(inner, List.of(), Approximator.Search.BRIEF);
        List<Draw> draws = draws(approximation, inner);
        Estimate integral = integrator.orElseThrow().estimate(inner.with(approximation));
        return integral.retold(integral.stop(), "").draws(problem, draws).build();
    }

    private List<Draw> draws(Approximation approximation, RunContext onTangent) {
        // Each draw holds an output for every datum.
        int count =
                Math.min(Sample.wanted(problem), Math.max(Fitted.DRAWS, MOST_OUTPUTS / (1 + problem.observations())));
        return approximation.sample(count, onTangent, run.random("laplace samples"));
    }
}
