package dev.quadrille.api.rule;

import java.util.function.DoubleUnaryOperator;

/**
 * Nodes and weights for the mean over a standard variable. Do not change the arrays.
 *
 * @param nodes distinct, in any order
 * @param weights they sum to 1
 * @param exactness every polynomial up to this degree is integrated exactly
 */
public record Quadrature(double[] nodes, double[] weights, int exactness) {
    public Quadrature {
        if (nodes.length != weights.length) {
            throw new IllegalArgumentException(nodes.length + " nodes have " + weights.length + " weights");
        }
    }

    public int size() {
        return nodes.length;
    }

    public double mean(DoubleUnaryOperator function) {
        double sum = 0;
        for (int i = 0; i < nodes.length; i++) {
            sum += weights[i] * function.applyAsDouble(nodes[i]);
        }
        return sum;
    }
}
