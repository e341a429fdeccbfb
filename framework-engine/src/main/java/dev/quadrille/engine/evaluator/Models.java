package dev.quadrille.engine.evaluator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.Outcome;
import dev.quadrille.api.study.Solver;
import dev.quadrille.engine.study.PreparedModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** The variants of a study's model. A mesh level is prepared when it is first asked for, and closed with the rest. */
public final class Models implements AutoCloseable {
    private final PreparedModel model;
    private final CheckedModel plain;
    private final CheckedModel withExtras;
    private final Map<Integer, CheckedModel> prepared = new HashMap<>();
    private final List<AutoCloseable> open = new ArrayList<>();

    public Models(PreparedModel model, FailurePolicy policy) {
        this.model = model;
        plain = new CheckedModel(model, false, policy);
        withExtras = model.extras() == 0 ? plain : new CheckedModel(model, true, policy);
    }

    List<MeshLevel> levels() {
        if (model.predictsFields()) {
            throw new InputException(
                    "predict.fields asks for fields on the study's own mesh, which other mesh levels do"
                            + " not have; ask for a predict.grid, or choose another estimator");
        }
        return model.simulator(false) instanceof MultilevelSimulator multilevel ? multilevel.levels() : List.of();
    }

    synchronized CheckedModel of(int level, boolean extras) {
        if (level == 0) {
            return extras ? withExtras : plain;
        }
        return prepared.computeIfAbsent(level, this::prepare);
    }

    /** See {@link Solver#solve}. */
    public List<Outcome> solve(Solver.Variant variant, double[][] points) {
        CheckedModel chosen = of(variant.level(), variant.withExtras());
        return chosen.takesBatches()
                ? List.of(chosen.attemptAll(points, () -> false))
                : Arrays.stream(points)
                        .map(point -> chosen.attempt(point, () -> false))
                        .toList();
    }

    private CheckedModel prepare(int number) {
        MeshLevel level = levels().stream()
                .filter(one -> one.number() == number)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the model has no mesh level " + number));
        Simulator simulator = ((MultilevelSimulator) model.simulator(false)).atLevel(number);
        if (simulator instanceof AutoCloseable closeable) {
            open.add(closeable);
        }
        return plain.onLevel(simulator, level);
    }

    @Override
    public synchronized void close() {
        for (AutoCloseable level : open) {
            try {
                level.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Models.class).warn("A mesh level did not close: {}", e.toString());
            }
        }
    }
}
