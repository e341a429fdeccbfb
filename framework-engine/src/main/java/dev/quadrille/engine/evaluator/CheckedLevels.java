package dev.quadrille.engine.evaluator;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.engine.study.PreparedModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** A model's other mesh levels. Each is prepared when it is first asked for, and closed with the run. */
final class CheckedLevels implements AutoCloseable {
    private final PreparedModel model;
    private final CheckedModel own;
    private final Map<Integer, CheckedModel> prepared = new HashMap<>();
    private final List<AutoCloseable> open = new ArrayList<>();

    CheckedLevels(PreparedModel model, CheckedModel own) {
        this.model = model;
        this.own = own;
    }

    List<MeshLevel> list() {
        if (model.predictsFields()) {
            throw new InputException(
                    "predict.fields asks for fields on the study's own mesh, which other mesh levels do"
                            + " not have; ask for a predict.grid, or choose another estimator");
        }
        return model.simulator(false) instanceof MultilevelSimulator multilevel ? multilevel.levels() : List.of();
    }

    CheckedModel at(int number) {
        return number == 0 ? own : prepared.computeIfAbsent(number, this::prepare);
    }

    private CheckedModel prepare(int number) {
        MeshLevel level = list().stream()
                .filter(one -> one.number() == number)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the model has no mesh level " + number));
        Simulator simulator = ((MultilevelSimulator) model.simulator(false)).atLevel(number);
        if (simulator instanceof AutoCloseable closeable) {
            open.add(closeable);
        }
        return own.onLevel(simulator, level);
    }

    @Override
    public void close() {
        for (AutoCloseable level : open) {
            try {
                level.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(CheckedLevels.class).warn("A mesh level did not close: {}", e.toString());
            }
        }
    }
}
