package dev.quadrille.elliptic;

import dev.quadrille.api.model.Fact;
import dev.quadrille.numerics.expansion.Expansion;
import dev.quadrille.numerics.expansion.SampledExpansion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The loads and Dirichlet values of a {@link Solver}, as a function of the parameters. Immutable. */
final class Forcing {
    /** A source, value or flux, its sites with their measures, and the map from its values there into the forcing. */
    record Input(Expansion expansion, double[][] sites, double[] measures, SparseMap map) {}

    private record Unknown(SampledExpansion field, SparseMap map, int firstParameter, int terms) {
        double[] at(double[] point) {
            return field.evaluate(Arrays.copyOfRange(point, firstParameter, firstParameter + terms));
        }
    }

    private final double[] known;
    private final double[] knownMagnitudes;
    private final List<Unknown> unknowns = new ArrayList<>();
    private final int parameterEnd;

    /** The inputs' parameters are numbered on from {@code firstParameter}. */
    Forcing(int length, List<Input> inputs, int firstParameter) {
        known = new double[length];
        knownMagnitudes = new double[length];
        int next = firstParameter;
        for (Input input : inputs) {
            SampledExpansion field = input.expansion.at(input.sites, input.measures);
            int terms = input.expansion.terms();
            if (terms == 0) {
                double[] values = field.evaluate(new double[0]);
                input.map.apply(values, known);
                input.map.applyMagnitudes(values, knownMagnitudes);
            } else {
                unknowns.add(new Unknown(field, input.map, next, terms));
                next += terms;
            }
        }
        parameterEnd = next;
    }

    List<Fact> facts() {
        return unknowns.stream()
                .flatMap(unknown -> unknown.field.facts().stream())
                .toList();
    }

    /** One past the last of its parameters. */
    int parameterEnd() {
        return parameterEnd;
    }

    /** Do not change the result: it may be shared. */
    double[] at(double[] point) {
        double[] forcing = unknowns.isEmpty() ? known : known.clone();
        for (Unknown unknown : unknowns) {
            unknown.map.apply(unknown.at(point), forcing);
        }
        return forcing;
    }

    /** The forcing with every term taken positive. */
    double[] magnitudesAt(double[] point) {
        double[] forcing = knownMagnitudes.clone();
        for (Unknown unknown : unknowns) {
            unknown.map.applyMagnitudes(unknown.at(point), forcing);
        }
        return forcing;
    }

    int length() {
        return known.length;
    }

    /** Turns a number's derivatives by the forcing into its parameters' part of the gradient. */
    void fillGradient(double[] point, double[] sensitivity, double[] gradient) {
        for (Unknown unknown : unknowns) {
            double[] atSites = new double[unknown.field.size()];
            unknown.map.applyTransposed(sensitivity, atSites);
            double[] own = unknown.field.gradient(unknown.at(point), atSites);
            System.arraycopy(own, 0, gradient, unknown.firstParameter, unknown.terms);
        }
    }
}
