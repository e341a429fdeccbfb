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
final class Coefficient implements CellCoefficient {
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

    @Override
    public int terms() {
        return terms;
    }

    @Override
    public int cells() {
        return sum.size();
    }

    @Override
    public Accuracy accuracy() {
        return sum.accuracy();
    }

    @Override
    public List<Fact> facts() {
        return sum.facts();
    }

    @Override
    public void requirePositive(List<Interval> supports) {
        if (!log) {
            sum.requirePositive(supports.subList(0, terms));
        }
    }

    @Override
    public void evaluateAll(double[][] points, double[][] fields) {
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

    @Override
    public void fillGradient(double[] field, double[] sensitivity, double[] gradient) {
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
