package dev.quadrille.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** What sparse grids rely on in a rule. Extend it in a test. It checks the first 17 levels and the last. */
public abstract class QuadratureRuleContract implements PluginContract {
    private static final int FIRST_LEVELS = 17;

    @Override
    public abstract QuadratureRule plugin();

    @Test
    public void startsFromTheCentre() {
        assertFalse(variables().isEmpty(), "it supports no variable");
        for (StandardVariable variable : variables()) {
            assertArrayEquals(new double[] {0}, plugin().level(variable, 0).nodes());
            assertArrayEquals(new double[] {1}, plugin().level(variable, 0).weights());
        }
    }

    @Test
    public void levelsGrowAndAreAsExactAsTheyClaim() {
        for (StandardVariable variable : variables()) {
            int last = plugin().lastLevel(variable);
            TreeSet<Double> seen = new TreeSet<>();
            int exactness = 0;
            for (int level = 0;
                    level <= last;
                    level = level + 1 < FIRST_LEVELS ? level + 1 : Math.max(level + 1, last)) {
                Quadrature rule = plugin().level(variable, level);
                String place = variable + " level " + level + ": ";
                assertTrue(rule.exactness() >= exactness, place + "exactness falls");
                exactness = rule.exactness();
                assertNodes(variable, rule, seen, place);
                assertExact(variable, rule, place);
            }
        }
    }

    private static void assertNodes(
            StandardVariable variable, Quadrature rule, NavigableSet<Double> seen, String place) {
        assertEquals(rule.size(), Arrays.stream(rule.nodes()).distinct().count(), place + "distinct nodes");
        int before = seen.size();
        for (double node : rule.nodes()) {
            assertTrue(variable == StandardVariable.NORMAL || Math.abs(node) <= 1, place + node + " is outside");
            seen.add(node);
            assertEquals(
                    Set.of(node), seen.subSet(node - 1e-14, node + 1e-14), place + "a shared node must keep its bits");
        }
        assertTrue(seen.size() > before, place + "no node is new");
    }

    /** Every orthonormal polynomial but the constant has mean 0. */
    private static void assertExact(StandardVariable variable, Quadrature rule, String place) {
        double[] previous = new double[rule.size()];
        double[] weighted = rule.weights().clone();
        for (int degree = 0; degree <= rule.exactness(); degree++) {
            double size = Arrays.stream(weighted).map(Math::abs).sum();
            assertEquals(
                    degree == 0 ? 1 : 0,
                    Arrays.stream(weighted).sum(),
                    1e-15 * (10 + degree) * (1 + size),
                    place + "the mean of the orthonormal polynomial of degree " + degree);
            double b = recurrence(variable, degree);
            double nextB = recurrence(variable, degree + 1);
            for (int i = 0; i < weighted.length; i++) {
                double next = (rule.nodes()[i] * weighted[i] - b * previous[i]) / nextB;
                previous[i] = weighted[i];
                weighted[i] = next;
            }
        }
    }

    private static double recurrence(StandardVariable variable, double k) {
        return Math.sqrt(variable == StandardVariable.NORMAL ? k : k * k / (4 * k * k - 1));
    }

    private List<StandardVariable> variables() {
        return Arrays.stream(StandardVariable.values())
                .filter(plugin()::supports)
                .toList();
    }
}
