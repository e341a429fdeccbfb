package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.NestedRun;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.quadrature.grid.Scout;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The estimator {@code surrogate}. */
@Component
public final class Surrogate implements PosteriorEstimator {
    private static final Setting<Optional<Settings>> INTEGRATOR = Setting.of(
                    "integrator",
                    "the estimator that works on the surrogate: its type, or a table with its type and settings; left out, the best installed one",
                    "text or table",
                    value -> new Settings(
                            value.content() instanceof String
                                    ? new Value(Map.of("type", value), value.origin())
                                    : value))
            .optional();
    private static final Setting<String> TYPE = Setting.text("type", "the estimator's type");

    @Override
    public String type() {
        return "surrogate";
    }

    @Override
    public String summary() {
        return "Interpolates the model where the posterior lies, checks that with true solves, and integrates the interpolant. Needs the fewest solves.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(INTEGRATOR, Scout.COUNT, SavedSurrogate.REUSE);
    }

    @Override
    public int rank(Problem problem) {
        return problem instanceof StandIn || problem instanceof FieldProblem ? 0 : 20;
    }

    @Override
    public Estimate estimate(RunContext run) {
        FieldProblem.refuse(run, type());
        if (run.evaluator().isSurrogate()) {
            throw run.settings().origin().error("names a surrogate of a surrogate; choose another integrator");
        }
        Optional<Settings> table = run.settings().get(INTEGRATOR);
        Optional<PosteriorEstimator> named = table.map(settings -> named(run, settings));
        SurrogateRun surrogate;
        SurrogateRun.Outcome outcome;
        try {
            surrogate = new SurrogateRun(run, run.settings().get(Scout.COUNT));
            outcome = surrogate.refine();
        } catch (Hole _) {
            return Estimate.builder(Estimate.Stop.UNSUITED, Hole.EXPLANATION, Double.POSITIVE_INFINITY)
                    .build();
        }
        StandIn standIn = surrogate.focus().standIn();
        Interpolant interpolant = surrogate.interpolant();
        Focus focus = surrogate.focus();
        standIn.know(() -> WeakParameters.of(run, interpolant, focus));
        PosteriorEstimator integrator = named.orElseGet(() -> run.plugins(PosteriorEstimator.class).stream()
                .max(Comparator.comparingInt(estimator -> estimator.rank(standIn)))
                .orElseThrow());
        NestedRun inner = standIn.run().with(surrogate.focus().approximation());
        table.ifPresent(inner::with);
        return new SurrogateEstimate(run, surrogate, outcome).integrate(integrator, inner);
    }

    private static PosteriorEstimator named(RunContext run, Settings table) {
        String type = table.get(TYPE);
        List<PosteriorEstimator> installed = run.plugins(PosteriorEstimator.class).stream()
                .filter(estimator -> !(estimator instanceof Surrogate))
                .toList();
        PosteriorEstimator named = installed.stream()
                .filter(estimator -> estimator.type().equals(type))
                .findFirst()
                .orElseThrow(() -> table.error(
                        TYPE,
                        "is \"" + type + "\", which is no installed integrator; "
                                + Spelling.cure(
                                        type,
                                        installed.stream().map(Plugin::type).toList())));
        table.only(Stream.concat(Stream.of(TYPE), named.settings().stream()).toList());
        named.settings().forEach(table::get);
        return named;
    }
}
