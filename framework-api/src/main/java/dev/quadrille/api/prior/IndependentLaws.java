package dev.quadrille.api.prior;

import dev.quadrille.api.Interval;
import java.util.Collections;
import java.util.List;

/** Independent parameters, each a function of its own standard variable. Sparse points stay sparse under it. */
public record IndependentLaws(List<Law> laws) implements JointLaw {
    public IndependentLaws {
        laws = List.copyOf(laws);
    }

    public static IndependentLaws repeat(Law law, int dimension) {
        return new IndependentLaws(Collections.nCopies(dimension, law));
    }

    @Override
    public int dimension() {
        return laws.size();
    }

    @Override
    public StandardVariable standard(int variable) {
        return laws.get(variable).standard();
    }

    @Override
    public void fromStandard(double[] standard, double[] point) {
        for (int j = 0; j < laws.size(); j++) {
            point[j] = laws.get(j).fromStandard(standard[j]);
        }
    }

    @Override
    public double logDensity(double[] point) {
        double sum = 0;
        for (int j = 0; j < laws.size(); j++) {
            sum += laws.get(j).logDensity(point[j]);
        }
        return sum;
    }

    @Override
    public Interval support(int parameter) {
        return laws.get(parameter).support();
    }
}
