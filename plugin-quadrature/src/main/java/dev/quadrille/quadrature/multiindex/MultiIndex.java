package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.model.MeshLevel;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code multi-index}. Its tolerance means more than the others', so it runs only when asked for. */
@Component
public final class MultiIndex implements PosteriorEstimator {
    @Override
    public String type() {
        return "multi-index";
    }

    @Override
    public String summary() {
        return "Combines coarser and finer meshes than the study's, so that the tolerance covers the discretisation error as well.";
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        List<MeshLevel> levels = run.evaluator().levels();
        if (levels.size() < 2) {
            throw run.settings()
                    .origin()
                    .error("names multi-index, but this model offers no mesh levels; choose another"
                            + " estimator, or a model with levels, such as elliptic or parabolic");
        }
        Problem problem = ProblemView.withoutExtras(run.problem());
        PosteriorEstimator integrator = run.plugins(PosteriorEstimator.class).stream()
                .filter(estimator -> estimator.rank(problem) > 0)
                .max(Comparator.comparingInt(estimator -> estimator.rank(problem)))
                .orElseThrow(
                        () -> run.settings()
                                .origin()
                                .error(
                                        "names multi-index, which needs another estimator for its coarsest level; add a bundle that provides one"));
        return new MultiIndexRun(new NestedRun(run).on(problem, run.evaluator()), levels, integrator).estimate();
    }
}
