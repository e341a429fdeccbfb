package dev.quadrille.engine.evaluator;

import dev.quadrille.api.model.Linearisation;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A linearisation that the model makes only once the journal lacks its outputs or one of its gradients. */
final class JournalledLinearisation implements Linearisation {
    /** Does one counted solve, and gives NaN for each number if it fails and is forgiven. */
    interface Solves {
        double[] one(JournalledModel model, double[] inputs, int outputs, Supplier<double[]> work);
    }

    private final JournalledModels models;
    private final CheckedModel model;
    private final double[] point;
    private final Solves solves;
    private final double[] outputs;
    private @Nullable Linearisation made;

    JournalledLinearisation(JournalledModels models, double[] point, Solves solves) {
        this.models = models;
        this.model = models.linearisations().model();
        this.point = point.clone();
        this.solves = solves;
        outputs = solves.one(models.linearisations(), this.point, model.outputs(), () -> made().outputs());
    }

    private Linearisation made() {
        if (made == null) {
            made = model.linearise(point);
        }
        return made;
    }

    @Override
    public double[] outputs() {
        return outputs.clone();
    }

    /** Missing weights are 0. */
    @Override
    public double[] adjoint(double[] given) {
        double[] weights = Arrays.copyOf(given, model.weights());
        double[] inputs = Arrays.copyOf(point, point.length + weights.length);
        System.arraycopy(weights, 0, inputs, point.length, weights.length);
        return solves.one(models.gradients(), inputs, point.length, () -> made().adjoint(weights));
    }
}
