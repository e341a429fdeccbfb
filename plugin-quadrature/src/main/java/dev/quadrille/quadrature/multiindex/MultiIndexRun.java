package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.MeshLevel;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/**
 * Grows a {@link Hierarchy} under a rough posterior, and then has the best installed estimator integrate it. The errors
 * of the mesh, the corrections and that estimator add up to at most the tolerance.
 */
final class MultiIndexRun {
    /** The shares of the tolerance: for the mesh, and for the mesh and the corrections together. */
    private static final double MESH_SHARE = 0.5;

    private static final double MODEL_SHARE = 0.8;

    /** While the mesh falls short, the other errors may be this share of its error. */
    private static final double BESIDE_MESH = 0.25;

    /** The tolerance of a posterior that only steers. */
    private static final double ROUGH = 0.05;

    private static final int MOST_ROUNDS = 24;

    private final RunContext run;
    private final double tolerance;
    private final PosteriorEstimator integrator;
    private final LevelSolves solves;
    private final Hierarchy hierarchy;
    private final RandomGenerator random;
    private Estimate latest =
            Estimate.builder(Estimate.Stop.BUDGET_SPENT, "", Double.NaN).build();

    MultiIndexRun(RunContext run, List<MeshLevel> levels, PosteriorEstimator integrator) {
        this.run = run;
        this.integrator = integrator;
        tolerance = run.goal().tolerance();
        solves = new LevelSolves(run, levels);
        hierarchy = new Hierarchy(run, solves);
        random = run.random("multi-index witnesses");
    }

    Estimate estimate() {
        try {
            hierarchy.chooseBase();
            integrate(ROUGH);
            for (int round = 0; round < MOST_ROUNDS && !latest.samples().isEmpty(); round++) {
                Sensitivity sensitivity = new Sensitivity(run, latest, hierarchy::solve, random);
                if (!grow(sensitivity)) {
                    integrate(ROUGH);
                    continue;
                }
                double modelError = hierarchy.tail().error() + hierarchy.interpolationError();
                integrate(Math.min(ROUGH, meshSuffices() ? tolerance - modelError : besideMesh()));
                if (!latest.converged() || !sensitivity.misses(latest)) {
                    return finished(modelError + latest.errorEstimate());
                }
            }
            return latest.stop() == Estimate.Stop.BUDGET_SPENT
                    ? outOfSolves()
                    : report(
                            Estimate.Stop.UNSUITED,
                            "The posterior did not settle from one mesh level to the next; choose another estimator, and refine the mesh by hand.",
                            Double.POSITIVE_INFINITY);
        } catch (LevelSolves.BudgetSpent _) {
            return outOfSolves();
        }
    }

    private void integrate(double allowed) {
        if (run.evaluator().remaining() == 0) {
            throw new LevelSolves.BudgetSpent();
        }
        NestedRun inner =
                new NestedRun(run).on(run.problem(), hierarchy.evaluator()).withTolerance(allowed);
        latest = integrator.estimate(inner);
        if (latest.samples().isEmpty() && latest.stop() != Estimate.Stop.BUDGET_SPENT) {
            List<Draw> draws = Approximation.of(inner).sample(Sensitivity.MOST_WITNESSES, inner, random);
            latest = latest.retold(latest.stop(), latest.explanation())
                    .draws(run.problem(), draws)
                    .build();
        }
    }

    /** Adds terms and levels until they suffice or run out; false if that moved the posterior first. */
    private boolean grow(Sensitivity sensitivity) {
        // The study's own mesh is always heard: it may show features that coarser ones all miss.
        while (hierarchy.finest() < 0) {
            hierarchy.addLevel();
        }
        hierarchy.check(sensitivity);
        while (true) {
            double meshError = hierarchy.tail().error();
            run.progress(meshError + hierarchy.interpolationError());
            boolean done = false;
            if (hierarchy.interpolationError()
                    > (meshSuffices() ? MODEL_SHARE * tolerance - meshError : besideMesh())) {
                hierarchy.refine();
            } else {
                done = meshSuffices() ? !hierarchy.rebaseAboveNoise(sensitivity) : !hierarchy.addLevel();
            }
            hierarchy.check(sensitivity);
            if (sensitivity.hasMoved()) {
                return false;
            }
            if (done) {
                return true;
            }
        }
    }

    private boolean meshSuffices() {
        return hierarchy.tail().error() <= MESH_SHARE * tolerance;
    }

    private double besideMesh() {
        return Math.min(ROUGH, BESIDE_MESH * hierarchy.tail().error());
    }

    private Estimate finished(double error) {
        String finest = solves.level(hierarchy.finest()).name();
        double meshError = hierarchy.tail().error();
        if (!meshSuffices()) {
            return report(
                    Estimate.Stop.LIMIT_REACHED,
                    "With " + finest
                            + (Double.isFinite(meshError)
                                    ? String.format(
                                            Locale.ROOT,
                                            " the discretisation error may still be %.2g, and %s; raise the tolerance.",
                                            meshError,
                                            hierarchy.limit())
                                    : " there are too few levels to judge the discretisation error, and "
                                            + hierarchy.limit() + "; begin with a coarser mesh."),
                    error);
        }
        return report(
                latest.stop(),
                String.format(
                        Locale.ROOT,
                        "Levels up to %s%s leave a discretisation error of at most about %.2g. On the corrected level of %s: %s",
                        finest,
                        hierarchy.tail().extrapolation() > 0 ? ", extrapolated," : "",
                        meshError,
                        solves.level(hierarchy.base()).name(),
                        latest.explanation()),
                error);
    }

    private Estimate outOfSolves() {
        return report(
                Estimate.Stop.BUDGET_SPENT,
                String.format(
                        Locale.ROOT,
                        "The budget of %,d solves is spent before the mesh levels were combined; raise max-solves or the tolerance.",
                        run.goal().maxSolves()),
                Double.POSITIVE_INFINITY);
    }

    private Estimate report(Estimate.Stop stop, String explanation, double error) {
        Estimate.Builder estimate = Estimate.builder(stop, explanation, error)
                .logZ(latest.logZ())
                .parameters(latest.parameters())
                .predictions(latest.predictions())
                .samples(latest.samples())
                .sobol(latest.sobol())
                .centres(latest.centres());
        latest.bestFit().ifPresent(estimate::bestFit);
        latest.fitted().ifPresent(estimate::fitted);
        latest.tables().forEach(estimate::table);
        return new LevelReport(solves, hierarchy).addTo(estimate).build();
    }
}
