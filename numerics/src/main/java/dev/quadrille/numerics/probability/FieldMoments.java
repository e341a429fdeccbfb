package dev.quadrille.numerics.probability;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.FieldProblem;
import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.prior.GaussianLaw;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The moments of a nodal unknown, as results show them. */
public final class FieldMoments {
    private FieldMoments() {}

    /** Where the unknown is a field with one slice, turns an estimate's list of parameters into that field. */
    public static Estimate.Builder move(Problem problem, Estimate.Builder estimate) {
        List<Moments> moments = estimate.build().parameters();
        if (!(problem instanceof FieldProblem field) || moments.isEmpty()) {
            return estimate;
        }
        Domain domain = field.unknown().domain();
        List<Field.Component> components = new ArrayList<>(List.of(
                domain.component(
                        "mean", moments.stream().mapToDouble(Moments::mean).toArray()),
                domain.component(
                        "std", moments.stream().mapToDouble(Moments::std).toArray())));
        if (problem.prior() instanceof GaussianLaw prior) {
            components.add(domain.component(
                    "prior-std",
                    Arrays.stream(prior.variances()).map(Math::sqrt).toArray()));
        }
        return estimate.parameters(List.of())
                .field(new Field(field.unknown().name(), domain.mesh(), components, false));
    }
}
