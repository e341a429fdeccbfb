package dev.quadrille.quadrature.smolyak;

import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import dev.quadrille.quadrature.grid.Projection;
import dev.quadrille.quadrature.grid.Span;
import dev.quadrille.quadrature.grid.Tensors;
import dev.quadrille.quadrature.rule.OrthonormalPolynomials;
import java.util.Arrays;

/**
 * The polynomials that the grid implies for the integrands, in products of orthonormal polynomials. The mean of each is
 * exactly the grid's estimate, so the mean of integrand minus polynomial is exactly the estimate's error.
 *
 * <p>Each index owns the products of its levels' blocks of degrees, as it does of nodes.
 */
final class Chaos {
    private final IndexSet indices;
    private final int[] firstTerms;
    /** Each term is an earlier one, its stem, times one polynomial in a later dimension. */
    private final int[] stems;

    private final int[] dimensions;
    private final int[] degrees;
    private final double[][] polynomials;
    private final double[][] coefficients;

    Chaos(IndexSet indices, Surpluses surpluses, int integrands) {
        this.indices = indices;
        firstTerms = new int[indices.size() + 1];
        int[] highest = new int[indices.dimension()];
        for (int ordinal = 0; ordinal < indices.size(); ordinal++) {
            Index index = indices.get(ordinal);
            int terms = 1;
            for (int slot = 0; slot < index.slots(); slot++) {
                Span span = projection(index, slot).degrees();
                terms *= span.size(index.levels[slot]);
                highest[index.dimensions[slot]] = Math.max(highest[index.dimensions[slot]], span.length());
            }
            firstTerms[ordinal + 1] = firstTerms[ordinal] + terms;
        }
        polynomials = Arrays.stream(highest).mapToObj(double[]::new).toArray(double[][]::new);
        int terms = firstTerms[indices.size()];
        stems = new int[terms];
        dimensions = new int[terms];
        degrees = new int[terms];
        for (int ordinal = 1; ordinal < indices.size(); ordinal++) {
            describeTerms(indices.get(ordinal));
        }
        coefficients = new double[terms][integrands];
        // The combination cancels heavily, so it is applied to the difference from the value at the centre.
        surpluses.addIntegrands(0, coefficients[0], 0);
        double[] centre = coefficients[0].clone();
        double[] combination = indices.combinationCoefficients();
        for (int ordinal = 0; ordinal < combination.length; ordinal++) {
            if (combination[ordinal] != 0) {
                addTensor(indices.get(ordinal), combination[ordinal], surpluses, centre);
            }
        }
    }

    private Projection projection(Index index, int slot) {
        return indices.axis(index.dimensions[slot]).projection(index.levels[slot]);
    }

    private void describeTerms(Index index) {
        int last = index.slots() - 1;
        int level = index.levels[last];
        Index stem = index;
        while (stem.slots() > last) {
            stem = stem.parents[last];
        }
        Span span = projection(index, last).degrees();
        for (int term = firstTerms[index.ordinal], i = 0; term < firstTerms[index.ordinal + 1]; term++, i++) {
            stems[term] = firstTerms[stem.ordinal] + i / span.size(level);
            dimensions[term] = index.dimensions[last];
            degrees[term] = span.start(level) + i % span.size(level);
        }
    }

    private void addTensor(Index index, double factor, Surpluses surpluses, double[] centre) {
        int width = centre.length;
        int[] points = indices.tensorPoints(index);
        double[] tensor = new double[Math.multiplyExact(points.length, width)];
        for (int i = 0; i < points.length; i++) {
            surpluses.addIntegrands(points[i], tensor, i * width);
            Tensors.addScaled(-1, centre, 0, tensor, i * width, width);
        }
        Span[] spans = new Span[index.slots()];
        for (int slot = 0, outer = 1; slot < spans.length; outer *= spans[slot++].length()) {
            spans[slot] = projection(index, slot).degrees();
            tensor = Tensors.transform(projection(index, slot).matrix(), tensor, outer);
        }
        int[] terms = IndexSet.tensor(index, spans, firstTerms);
        for (int i = 0; i < terms.length; i++) {
            Tensors.addScaled(factor, tensor, i * width, coefficients[terms[i]], 0, width);
        }
    }

    int terms() {
        return stems.length;
    }

    /** A term's coefficient for each integrand. */
    double[] coefficients(int term) {
        return coefficients[term];
    }

    /** Writes each term's value at a point of the standard variables. */
    void evaluateTerms(double[] standard, double[] values) {
        for (int j = 0; j < standard.length; j++) {
            if (polynomials[j].length > 0) {
                OrthonormalPolynomials.values(indices.axis(j).variable(), standard[j], polynomials[j]);
            }
        }
        values[0] = 1;
        for (int term = 1; term < stems.length; term++) {
            values[term] = values[stems[term]] * polynomials[dimensions[term]][degrees[term]];
        }
    }

    /** For each term, the exclusive or of the columns of the dimensions in which it is odd. */
    int[] parities(int[] columns) {
        int[] parities = new int[stems.length];
        for (int term = 1; term < stems.length; term++) {
            parities[term] = parities[stems[term]] ^ (degrees[term] % 2 == 1 ? columns[dimensions[term]] : 0);
        }
        return parities;
    }
}
