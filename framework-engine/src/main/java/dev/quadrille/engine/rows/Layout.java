package dev.quadrille.engine.rows;

import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.engine.rows.Formulas.Step;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where each row stands among a problem's outputs, and how those come from the model's own. In order, they are:
 *
 * <ol>
 *   <li>the data's rows;
 *   <li>the predicted rows that are not formulas, then the grid and the predicted fields;
 *   <li>copies of the data's rows that predictions or events read, since a surrogate keeps no single observation;
 *   <li>the predicted rows that are formulas;
 *   <li>any extras.
 * </ol>
 */
public final class Layout {
    private final Rows rows;
    private final Formulas formulas;
    private final int[] outputOfRow;

    /** For each row, its place among the model's own outputs; -1 for a formula. */
    private final int[] ownOfRow;

    private final int[] copied;
    private final int ownRows;
    private final int firstSpread;
    private final int firstCopy;
    private final int outputs;

    /** The spread is the number of values in the grid and the predicted fields. */
    public Layout(Rows rows, Formulas formulas, int spread) {
        this.rows = rows;
        this.formulas = formulas;
        outputOfRow = new int[rows.size()];
        ownOfRow = new int[rows.size()];
        int own = 0;
        int output = 0;
        for (int r = 0; r < rows.size(); r++) {
            ownOfRow[r] = rows.isFormula(r) ? -1 : own++;
            outputOfRow[r] = isDerived(r) ? -1 : output++;
        }
        ownRows = own;
        firstSpread = output;
        firstCopy = Math.addExact(output, spread);
        copied = Stream.concat(
                        formulas.steps().stream().filter(step -> isDerived(step.row())), formulas.events().stream())
                .flatMapToInt(formulas::rowsRead)
                .filter(r -> r < rows.observations())
                .distinct()
                .sorted()
                .toArray();
        output = firstCopy + copied.length;
        for (int r : rows.formulas().filter(this::isDerived).toArray()) {
            outputOfRow[r] = output++;
        }
        outputs = output;
    }

    private boolean isDerived(int row) {
        return row >= rows.observations() && rows.isFormula(row);
    }

    public Formulas formulas() {
        return formulas;
    }

    /** Whether the outputs are the model's own. */
    public boolean isPlain() {
        return formulas.steps().isEmpty() && copied.length == 0;
    }

    /** The number of observations and predictions. */
    public int outputs() {
        return outputs;
    }

    public int derived() {
        return outputs - firstCopy - copied.length;
    }

    public int outputOf(int row) {
        return outputOfRow[row];
    }

    /** The first output of the grid or else of a predicted field. */
    public int firstSpread() {
        return firstSpread;
    }

    /** The data's rows that are copied among the predictions. */
    public IntStream copied() {
        return Arrays.stream(copied);
    }

    /** For each output, its row; -1 for the grid's and the fields'. */
    public int[] rowsOfOutputs() {
        int[] rowOf = new int[outputs];
        Arrays.fill(rowOf, -1);
        for (int r = 0; r < outputOfRow.length; r++) {
            rowOf[outputOfRow[r]] = r;
        }
        System.arraycopy(copied, 0, rowOf, firstCopy, copied.length);
        return rowOf;
    }

    /** The place among the model's own outputs of a row; -1 for a formula. */
    int ownOf(int row) {
        return ownOfRow[row];
    }

    /** The place among the model's own outputs of one that is no row's. */
    int ownOfSpread(int output) {
        return ownRows + (output < outputs ? output : output - outputs + firstCopy) - firstSpread;
    }

    /** The place among the predictions of the row in a slot that a predicted formula or an event reads. */
    public int predictionIn(int slot) {
        int row = formulas.rowIn(slot);
        int output = row < rows.observations() ? firstCopy + Arrays.binarySearch(copied, row) : outputOfRow[row];
        return output - rows.observations();
    }

    /** The problem's outputs, from the model's own at a point. */
    double[] assemble(double[] point, double[] own) {
        int spread = firstCopy - firstSpread;
        int extras = own.length - ownRows - spread;
        if (extras < 0) {
            throw new SolveException("it gave " + own.length + " outputs for " + (ownRows + spread) + " probes");
        }
        double[] all = new double[outputs + extras];
        for (int r = 0; r < ownOfRow.length; r++) {
            if (ownOfRow[r] >= 0) {
                all[outputOfRow[r]] = own[ownOfRow[r]];
            }
        }
        System.arraycopy(own, ownRows, all, firstSpread, spread);
        System.arraycopy(own, ownRows + spread, all, outputs, extras);
        double[] slots = slots(point, all);
        for (Step step : formulas.steps()) {
            all[outputOfRow[step.row()]] = evaluate(step, slots);
        }
        for (int c = 0; c < copied.length; c++) {
            all[firstCopy + c] = all[copied[c]];
        }
        return all;
    }

    double[] slots(double[] point, double[] all) {
        double[] slots = new double[formulas.slots()];
        System.arraycopy(point, 0, slots, 0, formulas.parameters());
        for (int slot = formulas.parameters(); slot < slots.length; slot++) {
            slots[slot] = all[outputOfRow[formulas.rowIn(slot)]];
        }
        return slots;
    }

    private static double evaluate(Step step, double[] slots) {
        double value = step.formula().evaluate(slots);
        if (step.slot() >= 0) {
            slots[step.slot()] = value;
        }
        return value;
    }

    /** As {@link Problem#derive}. */
    public void derive(double[] point, double[] values, int firstPrediction) {
        double[] slots = new double[formulas.slots()];
        for (Step step : formulas.steps()) {
            if (isDerived(step.row())) {
                for (int slot : step.inputs()) {
                    slots[slot] =
                            slot < formulas.parameters() ? point[slot] : values[firstPrediction + predictionIn(slot)];
                }
                values[firstPrediction + outputOfRow[step.row()] - rows.observations()] =
                        step.formula().evaluate(slots);
            }
        }
    }

    /**
     * The transpose of the derivative of {@link #assemble}.
     *
     * @param weights of the outputs; missing ones are 0
     * @param own gets the weights of as many of the model's own outputs as it has room for
     * @return the gradient by the listed parameters, as far as formulas read them directly
     */
    double[] pullBack(double[] point, double[] all, double[] weights, double[] own) {
        double[] total = Arrays.copyOf(weights, outputs);
        for (int c = 0; c < copied.length; c++) {
            total[copied[c]] += total[firstCopy + c];
        }
        double[] slots = slots(point, all);
        double[] direct = new double[formulas.parameters()];
        for (int s = formulas.steps().size() - 1; s >= 0; s--) {
            Step step = formulas.steps().get(s);
            double weight = total[outputOfRow[step.row()]];
            for (int slot : weight == 0 ? new int[0] : step.inputs()) {
                double part = weight
                        * Dual.of(step.formula().expression(), slots, slot).slope();
                if (slot < direct.length) {
                    direct[slot] += part;
                } else {
                    total[outputOfRow[formulas.rowIn(slot)]] += part;
                }
            }
        }
        for (int r = 0; r < ownOfRow.length; r++) {
            if (ownOfRow[r] >= 0) {
                own[ownOfRow[r]] = total[outputOfRow[r]];
            }
        }
        System.arraycopy(total, firstSpread, own, ownRows, own.length - ownRows);
        return direct;
    }
}
