package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import java.util.Arrays;
import java.util.List;

/** The coefficient as an expansion in the first parameters. */
final class Coefficient implements CellCoefficient {
    private final SampledExpansion expansion;
    private final int terms;
    private final boolean log;

    Coefficient(Settings model, Setting<Expansion> setting, Domain domain) {
        Expansion written = model.get(setting);
        terms = written.terms();
        log = written.isLog();
        expansion = written.at(domain.cellCentres(), domain.cellMeasures());
    }

    @Override
    public int terms() {
        return terms;
    }

    @Override
    public int cells() {
        return expansion.size();
    }

    @Override
    public Accuracy accuracy() {
        return expansion.accuracy();
    }

    @Override
    public List<Fact> facts() {
        return expansion.facts();
    }

    @Override
    public void requirePositive(List<Interval> supports) {
        expansion.requirePositive(supports.subList(0, terms));
    }

    @Override
    public void evaluateAll(double[][] points, double[][] fields) {
        double[][] own = new double[points.length][];
        Arrays.setAll(own, p -> Arrays.copyOf(points[p], terms));
        expansion.evaluateAll(own, fields);
        for (int p = 0; p < points.length && !log; p++) {
            requirePositive(fields[p]);
        }
    }

    @Override
    public void fillGradient(double[] field, double[] sensitivity, double[] gradient) {
        System.arraycopy(expansion.gradient(field, sensitivity), 0, gradient, 0, terms);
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
