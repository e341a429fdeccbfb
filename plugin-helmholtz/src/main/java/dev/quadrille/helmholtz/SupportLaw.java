package dev.quadrille.helmholtz;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import java.util.List;

/** Stands in for a prior of which only the supports are known: uniform where they are bounded, else standard normal. */
record SupportLaw(List<Interval> supports) implements JointLaw {
    @Override
    public int dimension() {
        return supports.size();
    }

    @Override
    public StandardVariable standard(int variable) {
        return support(variable).isBounded() ? StandardVariable.UNIFORM : StandardVariable.NORMAL;
    }

    @Override
    public void fromStandard(double[] standard, double[] point) {
        for (int j = 0; j < point.length; j++) {
            double lower = support(j).lower();
            double upper = support(j).upper();
            point[j] = support(j).isBounded()
                    ? lower + (upper - lower) * (standard[j] + 1) / 2
                    : Math.max(lower, Math.min(upper, standard[j]));
        }
    }

    @Override
    public double logDensity(double[] point) {
        throw new UnsupportedOperationException("supports give no density");
    }

    @Override
    public Interval support(int parameter) {
        return supports.get(parameter);
    }
}
