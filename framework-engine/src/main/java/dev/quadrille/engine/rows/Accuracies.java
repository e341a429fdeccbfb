package dev.quadrille.engine.rows;

import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.engine.rows.Formulas.Step;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The accuracy of a problem's outputs. A formula has the relative accuracy of the rows that it reads. Too large a figure
 * would hide real errors, so it has an absolute one only if solves show that nothing but those rows' errors moves it, as
 * in the difference of two equal readings.
 */
public final class Accuracies {
    private final Layout layout;
    private final IntFunction<Accuracy> own;
    private final int[] rowOf;
    private final Map<Integer, Accuracy> ofFormula = new HashMap<>();

    /**
     * Works out the formulas' accuracies.
     *
     * @param own of the model's own outputs
     * @param points where the problem was solved: two, or none
     */
    public Accuracies(Layout layout, IntFunction<Accuracy> own, double[][] points, List<Solution> solutions) {
        this.layout = layout;
        this.own = own;
        rowOf = layout.rowsOfOutputs();
        Formulas formulas = layout.formulas();
        double[][] slots = new double[points.length][];
        Arrays.setAll(slots, i -> layout.slots(points[i], solutions.get(i).outputs()));
        double[][] errors = new double[points.length][formulas.slots()];
        for (Step step : formulas.steps()) {
            double relative = formulas.rowsRead(step)
                    .mapToDouble(row -> ofRow(row).relative())
                    .reduce(Accuracy.ROUNDING.relative(), Math::max);
            double absolute = 0;
            if (points.length > 0) {
                double error = error(step, slots[0], errors[0]) + error(step, slots[1], errors[1]);
                double change =
                        step.formula().evaluate(slots[0]) - step.formula().evaluate(slots[1]);
                absolute = Math.abs(change) <= error && Double.isFinite(error) ? error : 0;
            }
            ofFormula.put(step.row(), new Accuracy(relative, absolute));
        }
    }

    /** Whether some formula combines rows, whose errors may then be all that is left of them. */
    public static boolean needSolves(Layout layout) {
        Formulas formulas = layout.formulas();
        return formulas.steps().stream()
                .anyMatch(step ->
                        step.inputs().length > 1 && formulas.rowsRead(step).count() > 0);
    }

    /** To first order; it is noted in {@code errors} for the formulas that read this one. */
    private double error(Step step, double[] slots, double[] errors) {
        Formulas formulas = layout.formulas();
        double sum = 0;
        for (int slot : step.inputs()) {
            Accuracy accuracy = slot < formulas.parameters() ? Accuracy.ROUNDING : ofRow(formulas.rowIn(slot));
            sum += Math.abs(Dual.of(step.formula().expression(), slots, slot).slope())
                    * Math.max(errors[slot], accuracy.at(slots[slot]));
        }
        if (step.slot() >= 0) {
            errors[step.slot()] = sum;
        }
        return sum;
    }

    private Accuracy ofRow(int row) {
        Accuracy known = ofFormula.get(row);
        return known != null ? known : own.apply(layout.ownOf(row));
    }

    public Accuracy of(int output) {
        return output < rowOf.length && rowOf[output] >= 0
                ? ofRow(rowOf[output])
                : own.apply(layout.ownOfSpread(output));
    }
}
