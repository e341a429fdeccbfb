package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.LazyRefinement;
import dev.quadrille.quadrature.grid.Levels;
import dev.quadrille.quadrature.grid.Refinement;
import dev.quadrille.quadrature.grid.Scout;
import dev.quadrille.quadrature.grid.SparseGrid;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code smolyak}. */
@Component
public final class Smolyak implements PosteriorEstimator {
    enum Method {
        LAZY,
        PUBLISHED,
        FIXED_LEVEL
    }

    private static final Setting<Optional<String>> RULE = Setting.text(
                    "rule", "the quadrature rule of every parameter; left out, each gets the best for its prior")
            .optional();
    private static final Setting<Method> REFINEMENT = Setting.choice(
                    "refinement",
                    "lazy solves only the neighbours that promise most; published solves all, as Schillings and Schwab do; fixed-level is the classical grid",
                    Method.class)
            .orElse("lazy");
    private static final Setting<Optional<Integer>> LEVEL = Setting.integer(
                    "level", "the largest sum of levels in a fixed-level grid", 0, 1000)
            .optional();

    @Override
    public String type() {
        return "smolyak";
    }

    @Override
    public String summary() {
        return "Dimension-adaptive sparse quadrature over the prior, checked at random points. For smooth models and moderately informative data.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(RULE, REFINEMENT, LEVEL, Scout.COUNT);
    }

    @Override
    public int rank(Problem problem) {
        return problem instanceof FieldProblem ? 0 : 10;
    }

    @Override
    public Estimate estimate(RunContext run) {
        Settings settings = run.settings();
        FieldProblem.refuse(run, type());
        IndexSet indices = new IndexSet(axes(run));
        Method method =
                settings.has(LEVEL) && !settings.has(REFINEMENT) ? Method.FIXED_LEVEL : settings.get(REFINEMENT);
        int level = level(run, indices, method);
        BiFunction<SparseGrid, Surpluses, Refinement> refinement = (grid, surpluses) -> switch (method) {
            case LAZY -> new LazyRefinement(grid, run.goal().batchWidth());
            case PUBLISHED -> new PublishedRefinement(grid, surpluses);
            case FIXED_LEVEL -> new FixedLevel(grid, level);
        };
        return new SmolyakRun(run, indices, refinement, settings.get(Scout.COUNT)).estimate();
    }

    private static int level(RunContext run, IndexSet indices, Method method) {
        Settings settings = run.settings();
        if (method != Method.FIXED_LEVEL) {
            if (settings.has(LEVEL)) {
                throw settings.error(
                        LEVEL, "belongs to refinement = \"fixed-level\"; remove it or change the refinement");
            }
            return 0;
        }
        int level = settings.get(LEVEL)
                .orElseThrow(() -> settings.error(LEVEL, "is missing; a fixed-level grid needs it, as in level = 2"));
        for (int j = 0; j < indices.dimension(); j++) {
            if (level > indices.axis(j).last()) {
                throw settings.error(
                        LEVEL,
                        "is " + level + ", but the rule ends at level "
                                + indices.axis(j).last() + "; lower it");
            }
        }
        double points = FixedLevel.points(indices, level);
        if (points > run.evaluator().remaining()) {
            throw settings.error(
                    LEVEL,
                    String.format(
                            Locale.ROOT,
                            "is %d, which needs %,.0f solves, but max-solves is %,d; lower the level or raise max-solves",
                            level,
                            points,
                            run.goal().maxSolves()));
        }
        return level;
    }

    private static List<Levels> axes(RunContext run) {
        JointLaw prior = run.problem().prior();
        Map<StandardVariable, Levels> shared = new HashMap<>();
        return IntStream.range(0, prior.dimension())
                .mapToObj(j -> shared.computeIfAbsent(
                        prior.standard(j), variable -> new Levels(rule(run, variable), variable)))
                .toList();
    }

    private static QuadratureRule rule(RunContext run, StandardVariable variable) {
        Settings settings = run.settings();
        List<QuadratureRule> installed = run.plugins(QuadratureRule.class);
        List<QuadratureRule> suitable =
                installed.stream().filter(rule -> rule.supports(variable)).toList();
        String kind = variable.name().toLowerCase(Locale.ROOT);
        Optional<String> named = settings.get(RULE);
        if (named.isEmpty()) {
            return suitable.stream()
                    .max(Comparator.comparingInt(rule -> rule.rank(variable)))
                    .orElseThrow(() -> settings.error(
                            RULE,
                            "cannot be chosen: no rule for " + kind
                                    + " variables is installed; add a bundle with one"));
        }
        String type = named.get();
        return suitable.stream()
                .filter(rule -> rule.type().equals(type))
                .findFirst()
                .orElseThrow(() -> {
                    List<String> known =
                            installed.stream().map(QuadratureRule::type).toList();
                    return settings.error(
                            RULE,
                            known.contains(type)
                                    ? "is \"" + type + "\", which does not suit a prior built on " + kind
                                            + " variables; leave it out, or use one of "
                                            + suitable.stream()
                                                    .map(QuadratureRule::type)
                                                    .collect(Collectors.joining(", "))
                                    : "is \"" + type + "\", which is not installed; " + Spelling.cure(type, known));
                });
    }
}
