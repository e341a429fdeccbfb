package dev.quadrille.engine;

import dev.quadrille.api.Value;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The point of a single solve whose unknown is a nodal field: how a study gives it, and how results show it. */
final class NodalPoints {
    private NodalPoints() {}

    /** A formula taken at the free nodes, a list of all values, or else 0. */
    static double[] read(Optional<Value> given, NodalField field, Optional<LinearEvolution> evolution) {
        if (given.isEmpty()) {
            return new double[field.size()];
        }
        Value at = given.get();
        if (at.content() instanceof List<?> list && list.size() == field.size()) {
            return at.list().stream().mapToDouble(Value::number).toArray();
        }
        Domain domain = field.domain();
        Optional<Double> stepLength =
                evolution.filter(LinearEvolution::sourceIsUnknown).map(LinearEvolution::stepLength);
        List<String> names = new ArrayList<>(domain.mesh().coordinateNames());
        stepLength.ifPresent(_ -> names.add("t"));
        if (at.content() instanceof List || at.content() instanceof Map) {
            throw at.mustBe("a formula in " + String.join(", ", names) + " for the field " + field.name()
                    + ", or a list of its " + field.size() + " values");
        }
        Formula formula = new Scope(names).read(at);
        double[] point = new double[field.size()];
        double[] where = new double[names.size()];
        for (int j = 0; j < point.length; j++) {
            for (int axis = 0; axis < domain.dimension(); axis++) {
                where[axis] = domain.mesh().nodes()[axis][domain.freeNodes()[j % domain.size()]];
            }
            if (stepLength.isPresent()) {
                int step = j / domain.size() + 1;
                where[domain.dimension()] = step * stepLength.get();
            }
            point[j] = formula.evaluate(where);
            if (!Double.isFinite(point[j])) {
                throw at.mustBe("finite, but it is " + point[j] + " at " + names + " = " + Arrays.toString(where));
            }
        }
        return point;
    }

    /** The unknown, and an evolution's state at its snapshots; nothing for a model with a list of parameters. */
    static List<Field> fields(PreparedModel model, double[] point) {
        List<Field> fields = new ArrayList<>();
        model.unknownField().ifPresent(unknown -> {
            Domain domain = unknown.domain();
            Optional<LinearEvolution> evolution = model.evolution();
            for (int slice : evolution.map(LinearEvolution::shownSlices).orElse(List.of(0))) {
                String name = evolution.map(linear -> linear.sliceName(slice)).orElse(unknown.name());
                fields.add(field(
                        name, domain, Arrays.copyOfRange(point, slice * domain.size(), (slice + 1) * domain.size())));
            }
            evolution
                    .filter(linear -> !linear.snapshots().isEmpty())
                    .ifPresent(linear -> linear.stepper()
                            .forward(point, (state, step) -> fields.add(field(linear.stateName(step), domain, state))));
        });
        return fields;
    }

    private static Field field(String name, Domain domain, double[] values) {
        return new Field(name, domain.mesh(), List.of(domain.component("value", values)), true);
    }
}
