package dev.quadrille.quadrature.grid;

import dev.quadrille.api.InputException;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.rule.Quadrature;
import dev.quadrille.api.rule.QuadratureRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The levels of one rule for one variable, computed as they are needed.
 *
 * <p>Block l is the nodes that first appear at level l. The <em>span</em> of a level is the blocks that it or the level
 * below draws on, end to end; weights are laid out along it, with zeros for unused nodes. So nested and other rules
 * look alike.
 */
public final class Levels {
    /**
     * One level, laid out along its span.
     *
     * @param block the new nodes
     * @param span the blocks in use, ascending, each with its length
     * @param positions for each of the quadrature's nodes, its place in the span
     * @param difference the weights of Q_l - Q_(l-1)
     */
    public record Level(
            Quadrature quadrature, double[] block, Span span, int[] positions, double[] weights, double[] difference) {}

    private record Place(int block, int offset) {}

    private final QuadratureRule rule;
    private final StandardVariable variable;
    private final int last;
    private final List<Level> levels = new ArrayList<>();
    private final List<Projection> projections = new ArrayList<>();
    private final Map<Double, Place> places = new HashMap<>();

    public Levels(QuadratureRule rule, StandardVariable variable) {
        this.rule = rule;
        this.variable = variable;
        this.last = rule.lastLevel(variable);
    }

    public StandardVariable variable() {
        return variable;
    }

    public int last() {
        return last;
    }

    public Level get(int level) {
        while (levels.size() <= level) {
            levels.add(build(levels.size()));
        }
        return levels.get(level);
    }

    public Projection projection(int level) {
        while (projections.size() <= level) {
            int next = projections.size();
            projections.add(Projection.of(variable, get(next), next == 0 ? null : projections.get(next - 1)));
        }
        return projections.get(level);
    }

    /** Moves values given along the span of the level below onto this level's span. Unused blocks must hold zeros. */
    public double[] fromBelow(int level, double[] below) {
        double[] moved = new double[get(level).span().length()];
        subtract(get(level - 1), below, get(level).span(), moved, -1);
        return moved;
    }

    private Level build(int level) {
        Quadrature quadrature = rule.level(variable, level);
        double[] block = register(quadrature.nodes(), level);
        if (block.length == 0 || (level == 0 && !Arrays.equals(block, new double[] {0}))) {
            throw new InputException("the rule " + rule.type() + " is faulty at level " + level
                    + ": level 0 must be the node 0, and each later level must add a node");
        }
        int[] sizes = new int[level + 1];
        for (int used = Math.max(0, level - 1); used <= level; used++) {
            for (double node : used == level
                    ? quadrature.nodes()
                    : levels.get(used).quadrature().nodes()) {
                int first = place(node).block();
                sizes[first] = first == level ? block.length : levels.get(first).block().length;
            }
        }
        Span span = new Span(sizes);
        int[] positions = new int[quadrature.size()];
        double[] weights = new double[span.length()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = position(span, quadrature.nodes()[i]);
            weights[positions[i]] = quadrature.weights()[i];
        }
        double[] difference = weights.clone();
        if (level > 0) {
            subtract(levels.get(level - 1), levels.get(level - 1).weights(), span, difference, 1);
        }
        return new Level(quadrature, block, span, positions, weights, difference);
    }

    private void subtract(Level below, double[] values, Span span, double[] from, int factor) {
        for (int i = 0; i < below.positions().length; i++) {
            from[position(span, below.quadrature().nodes()[i])] -= factor * values[below.positions()[i]];
        }
    }

    private double[] register(double[] nodes, int level) {
        double[] fresh = new double[nodes.length];
        int count = 0;
        for (double node : nodes) {
            if (places.putIfAbsent(withoutSignedZero(node), new Place(level, count)) == null) {
                fresh[count++] = withoutSignedZero(node);
            }
        }
        return Arrays.copyOf(fresh, count);
    }

    private int position(Span span, double node) {
        Place place = place(node);
        return span.start(place.block()) + place.offset();
    }

    private Place place(double node) {
        return Objects.requireNonNull(places.get(withoutSignedZero(node)));
    }

    private static double withoutSignedZero(double node) {
        return node + 0.0;
    }
}
