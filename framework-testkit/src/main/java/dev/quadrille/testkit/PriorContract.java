package dev.quadrille.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** What estimators rely on in a prior: that its map, density and support describe one law. Extend it in a test. */
public abstract class PriorContract implements PluginContract {
    private static final double FARTHEST_NORMAL = 50;
    private static final int STEPS = 400;

    @Override
    public abstract Prior plugin();

    /** Tables of a few parameters each, from {@link Setups#prior}. */
    protected abstract List<PriorSetup> setups();

    @Test
    public void coversItsParametersWithDeclaredSettings() {
        for (PriorSetup setup : setups()) {
            setup.settings().only(plugin().settings());
            assertEquals(setup.dimension(), plugin().law(setup).dimension());
        }
    }

    @Test
    public void mapsFarTailsToFiniteValuesOfTheSupport() {
        for (PriorSetup setup : setups()) {
            JointLaw law = plugin().law(setup);
            double[] before = new double[law.dimension()];
            Arrays.fill(before, Double.NEGATIVE_INFINITY);
            for (int step = -STEPS; step <= STEPS; step++) {
                double share = (double) step / STEPS;
                double[] standard = new double[law.dimension()];
                Arrays.setAll(
                        standard, j -> law.standard(j) == StandardVariable.NORMAL ? FARTHEST_NORMAL * share : share);
                double[] point = map(law, standard);
                for (int j = 0; j < point.length; j++) {
                    String place = setup.settings().values() + " maps " + standard[j] + " to " + point[j];
                    assertTrue(Double.isFinite(point[j]) && law.support(j).contains(point[j]), place);
                    assertTrue(!(law instanceof IndependentLaws) || point[j] >= before[j], place + ", a decrease");
                }
                assertArrayEquals(point, map(law, standard), "mapped again");
                before = point;
            }
        }
    }

    @Test
    public void hasNoDensityOutsideItsSupport() {
        for (PriorSetup setup : setups()) {
            JointLaw law = plugin().law(setup);
            for (int j = 0; j < law.dimension(); j++) {
                Interval support = law.support(j);
                for (double outside : new double[] {Math.nextDown(support.lower()), Math.nextUp(support.upper())}) {
                    double[] point = map(law, new double[law.dimension()]);
                    point[j] = outside;
                    if (Double.isFinite(outside)) {
                        assertEquals(Double.NEGATIVE_INFINITY, law.logDensity(point), "the log density at " + outside);
                    }
                }
            }
        }
    }

    /** The change of variables: density(map(z)) |det map'(z)| is the density of z. It checks the normalisation too. */
    @Test
    public void theDensityIsThatOfTheMap() {
        SplittableRandom random = new SplittableRandom(1);
        for (PriorSetup setup : setups()) {
            JointLaw law = plugin().law(setup);
            for (int trial = 0; trial < 20; trial++) {
                double[] standard = new double[law.dimension()];
                double expected = 0;
                for (int j = 0; j < standard.length; j++) {
                    boolean normal = law.standard(j) == StandardVariable.NORMAL;
                    standard[j] = random.nextDouble(-1, 1) * (normal ? 2.5 : 0.9);
                    expected -= normal ? (standard[j] * standard[j] + Math.log(2 * Math.PI)) / 2 : Math.log(2);
                }
                assertEquals(
                        expected,
                        law.logDensity(map(law, standard)) + logDeterminant(jacobian(law, standard)),
                        1e-5,
                        setup.settings().values() + " at " + Arrays.toString(standard));
            }
        }
    }

    private static double[] map(JointLaw law, double[] standard) {
        double[] point = new double[law.dimension()];
        law.fromStandard(standard, point);
        return point;
    }

    private static double[][] jacobian(JointLaw law, double[] standard) {
        double step = 1e-5;
        double[][] columns = new double[standard.length][standard.length];
        for (int j = 0; j < standard.length; j++) {
            double[] moved = standard.clone();
            moved[j] = standard[j] + step;
            double[] above = map(law, moved);
            moved[j] = standard[j] - step;
            double[] below = map(law, moved);
            Arrays.setAll(columns[j], i -> (above[i] - below[i]) / (2 * step));
        }
        return columns;
    }

    /** log |det|, by elimination; the kit depends on no library. */
    private static double logDeterminant(double[][] rows) {
        double sum = 0;
        for (int k = 0; k < rows.length; k++) {
            int column = k;
            Arrays.sort(rows, k, rows.length, Comparator.comparingDouble(row -> -Math.abs(row[column])));
            sum += Math.log(Math.abs(rows[k][k]));
            for (int i = k + 1; i < rows.length; i++) {
                double factor = rows[i][k] / rows[k][k];
                for (int j = k; j < rows.length; j++) {
                    rows[i][j] -= factor * rows[k][j];
                }
            }
        }
        return sum;
    }
}
