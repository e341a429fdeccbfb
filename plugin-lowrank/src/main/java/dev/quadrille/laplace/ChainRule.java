package dev.quadrille.laplace;

import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.prior.GaussianLaw;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;

/** Carries gradients by the parameters back to the prior's standard variables. */
final class ChainRule {
    /** The step of central differences: the cube root of the rounding error. */
    static final double STEP = 6e-6;

    private ChainRule() {}

    /** Where a central difference in a standard variable is taken, within its bounds. */
    static double beside(JointLaw prior, int variable, double value, int side) {
        double reach = 1 - 2 * STEP;
        return (prior.standard(variable) == StandardVariable.UNIFORM ? Math.max(-reach, Math.min(reach, value)) : value)
                + side * STEP;
    }

    static double width(JointLaw prior, int variable, double value) {
        return beside(prior, variable, value, 1) - beside(prior, variable, value, -1);
    }

    static double[] parameters(JointLaw prior, double[] standard) {
        double[] point = new double[standard.length];
        prior.fromStandard(standard, point);
        return point;
    }

    static double[][] pullBack(JointLaw prior, double[] standard, double[][] gradients) {
        if (prior instanceof GaussianLaw gaussian) {
            return Arrays.stream(gradients).map(row -> gaussian.root(row, true)).toArray(double[][]::new);
        }
        double[][] pulled = new double[gradients.length][standard.length];
        double[] moved = standard.clone();
        for (int j = 0; j < standard.length; j++) {
            double above = beside(prior, j, standard[j], 1);
            double below = beside(prior, j, standard[j], -1);
            if (prior instanceof IndependentLaws independent) {
                Law law = independent.laws().get(j);
                double slope = (law.fromStandard(above) - law.fromStandard(below)) / (above - below);
                for (int i = 0; i < gradients.length; i++) {
                    pulled[i][j] = slope * gradients[i][j];
                }
            } else {
                moved[j] = above;
                double[] change = parameters(prior, moved);
                moved[j] = below;
                Vectors.add(change, -1, parameters(prior, moved));
                moved[j] = standard[j];
                for (int i = 0; i < gradients.length; i++) {
                    pulled[i][j] = Vectors.dot(change, gradients[i]) / (above - below);
                }
            }
        }
        return pulled;
    }

    /** The gradients of the first outputs by the standard variables, for one solve each. */
    static double[][] byAdjoints(JointLaw prior, Linearisation there, double[] standard, int outputs) {
        double[][] gradients = new double[outputs][];
        for (int i = 0; i < outputs; i++) {
            double[] unit = new double[i + 1];
            unit[i] = 1;
            gradients[i] = there.adjoint(unit);
        }
        return pullBack(prior, standard, gradients);
    }
}
