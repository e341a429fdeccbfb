package dev.quadrille.lowrank;

import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.GaussianLikelihood;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.prior.GaussianLaw;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** The exact Gaussian posterior of a linear evolution under a Gaussian prior, to a tolerance. */
@Component
public final class LowRank implements PosteriorEstimator {
    enum Way {
        AUTO,
        SWEEPS,
        STEPPING,
        AMEN
    }

    static final Setting<Way> ROUTE = Setting.choice(
                    "route",
                    "one sweep a sensor, or a forward and an adjoint pass a Lanczos vector, in plain steps or by AMEn; auto takes the cheapest",
                    Way.class)
            .orElse("auto");
    static final Setting<Integer> MAX_RANK = Setting.integer("max-rank", "the most Lanczos vectors", 1, 1_000_000)
            .orElse(10_000);
    static final Setting<Integer> SAMPLES = Setting.integer(
                    "samples", "how many posterior samples to write with each field", 0, 100_000)
            .orElse(3);
    static final Setting<Optional<Double>> SOLVER_TOLERANCE = fraction(
                    "solver-tolerance",
                    "fixes the relative accuracy of the solves in time, which otherwise follows from tolerance")
            .optional();
    static final Setting<Double> GMRES_TOLERANCE = fraction(
                    "gmres-tolerance", "the relative residual at which GMRES ends within AMEn")
            .orElse(0.1);

    private static Setting<Double> fraction(String key, String help) {
        return Setting.of(key, help, "number between 0 and 1", value -> {
            if (value.number() <= 0 || value.number() >= 1) {
                throw value.mustBe("between 0 and 1");
            }
            return value.number();
        });
    }

    @Override
    public String type() {
        return "low-rank";
    }

    @Override
    public String summary() {
        return "The Gaussian posterior of a linear time-dependent model with up to millions of unknowns.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(ROUTE, MAX_RANK, SAMPLES, SOLVER_TOLERANCE, GMRES_TOLERANCE, PlacementSetting.PLACE_SENSORS);
    }

    @Override
    public int rank(Problem problem) {
        return obstacle(problem).isEmpty() ? 90 : 0;
    }

    @Override
    public Estimate estimate(RunContext run) {
        Optional<String> obstacle = obstacle(run.problem());
        if (obstacle.isPresent()) {
            throw run.settings()
                    .origin()
                    .child("type")
                    .error("is low-rank, which needs " + obstacle.get() + advice(run));
        }
        return new LowRankRun(run).estimate();
    }

    private static Optional<String> obstacle(Problem problem) {
        if (!(problem instanceof FieldProblem field) || field.evolution().isEmpty()) {
            return Optional.of(
                    "a model that is linear in a nodal field, such as convection-diffusion, and this model is not");
        }
        if (!(field.slicePrior() instanceof GaussianLaw)) {
            return Optional.of("a Gaussian prior (gaussian, white-noise or spde), and this prior is not Gaussian");
        }
        return problem.likelihood() instanceof GaussianLikelihood
                ? Optional.empty()
                : Optional.of("Gaussian noise of a known size");
    }

    private static String advice(RunContext run) {
        return run.plugins(PosteriorEstimator.class).stream()
                .filter(other -> other.rank(run.problem()) > 0)
                .max(Comparator.comparingInt(other -> other.rank(run.problem())))
                .map(other -> "; use the estimator " + other.type() + ", or leave the type out")
                .orElse("; change that, since no other installed estimator takes this problem");
    }
}
