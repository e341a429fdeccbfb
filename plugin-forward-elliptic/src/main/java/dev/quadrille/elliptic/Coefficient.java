package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import dev.quadrille.numerics.kernel.Exponentials;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The coefficient in each cell, as a function of the first parameters. On the interval its exponentials are the largest
 * part of a solve, so they are taken here, in vectors, of the expansion's plain sum. Threads may share this.
 */
final class Coefficient {
    private final SampledExpansion sum;
    private final int terms;
    private final boolean log;
    private final WarmUp<Exponentials> exponentials = Exponentials.warmUp();

    Coefficient(Settings model, Setting<Expansion> setting, Domain domain) {
        Expansion written = model.get(setting);
        terms = written.terms();
        log = written.isLog();
        Map<String, Value> table = new LinkedHashMap<>(
                Objects.requireNonNull(model.values().get(setting.key())).table());
        table.remove("log");
        sum = Settings.of(Map.of(setting.key(), new Value(table, written.origin())))
                .get(setting)
                .at(domain.cellCentres(), domain.cellMeasures());
    }

    int terms() {
        return terms;
    }

    int cells() {
        return sum.size();
    }

    Accuracy accuracy() {
        return sum.accuracy();
    }

    List<Fact> facts() {
        return sum.facts();
    }

    /** Refuses a coefficient that can be zero or negative, given the supports of all parameters. */
    void requirePositive(List<Interval> supports) {
        if (!log) {
            sum.requirePositive(supports.subList(0, terms));
        }
    }

    /** Writes each point's coefficient into the array of the same index. */
    void evaluateAll(double[][] points, double[][] fields) {
        double[][] own = new double[points.length][];
        Arrays.setAll(own, p -> Arrays.copyOf(points[p], terms));
        sum.evaluateAll(own, fields);
        for (int p = 0; p < points.length; p++) {
            if (log) {
                exponentials.current().exp(fields[p]);
                // About a nanosecond each.
                exponentials.worked(cells());
            } else {
                requirePositive(fields[p]);
            }
        }
    }

    /** Turns a number's derivatives by the coefficient in each cell into its parameters' part of the gradient. */
    void fillGradient(double[] field, double[] sensitivity, double[] gradient) {
        double[] bySum = new double[field.length];
        Arrays.setAll(bySum, cell -> log ? field[cell] * sensitivity[cell] : sensitivity[cell]);
        System.arraycopy(sum.gradient(field, bySum), 0, gradient, 0, terms);
    }

    private static void requirePositive(double[] field) {
        for (double value : field) {
            if (!(value > 0)) {
                throw new SolveException("the coefficient falls to " + value
                        + ", and it must be positive; stay within the prior's range, or set log = true");
            }
        }
    }
}
