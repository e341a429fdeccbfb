package dev.quadrille.engine.evaluator;

import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.engine.journal.Journal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The variants of a run's model, each with its own series in the journal. */
public final class JournalledModels {
    private static final int OUTPUTS = 0;
    private static final int GRADIENT = 1;

    private final Models models;
    private final Journal journal;
    private final double[] accuracy;
    private final int threads;
    private final Map<CheckedModel, JournalledModel> variants = new HashMap<>();
    private final JournalledModel linearisations;
    private final JournalledModel gradients;

    /**
     * @param accuracy what the model states of its errors. A solve is reused only at the very same accuracy: a coarser one
     *     would be wrong, and a finer one would change the bits.
     */
    public JournalledModels(Models models, Journal journal, List<Accuracy> accuracy, int threads) {
        this.models = models;
        this.journal = journal;
        this.threads = threads;
        this.accuracy = new double[2 * accuracy.size()];
        Arrays.setAll(
                this.accuracy,
                i -> i % 2 == 0
                        ? accuracy.get(i / 2).relative()
                        : accuracy.get(i / 2).absolute());
        CheckedModel plain = models.of(0, false);
        linearisations = journalled(plain, OUTPUTS, plain.dimension(), plain.outputs(), 1);
        gradients = journalled(plain, GRADIENT, plain.dimension() + plain.weights(), plain.dimension(), 1);
    }

    private JournalledModel journalled(CheckedModel model, int what, int inputs, int outputs, int solvers) {
        double[] kind = Arrays.copyOf(accuracy, accuracy.length + 3);
        kind[accuracy.length] = what;
        kind[accuracy.length + 1] = model.variant().level();
        kind[accuracy.length + 2] = outputs;
        return new JournalledModel(model, journal.series(kind, inputs, outputs, solvers));
    }

    Journal journal() {
        return journal;
    }

    int threads() {
        return threads;
    }

    List<MeshLevel> levels() {
        return models.levels();
    }

    JournalledModel of(int level, boolean withExtras) {
        return variants.computeIfAbsent(
                models.of(level, withExtras),
                model -> journalled(model, OUTPUTS, model.dimension(), model.outputs(), threads));
    }

    /** Its outputs are those of a plain solve, but it is timed apart. */
    JournalledModel linearisations() {
        return linearisations;
    }

    /** Its inputs are the point and then the weights. */
    JournalledModel gradients() {
        return gradients;
    }
}
