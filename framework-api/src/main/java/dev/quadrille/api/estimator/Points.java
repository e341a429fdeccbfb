package dev.quadrille.api.estimator;

import dev.quadrille.api.prior.JointLaw;
import org.osgi.annotation.versioning.ConsumerType;

/** A batch of parameter points, written out only as they are solved, so that a sparse batch stays small. */
@ConsumerType
public interface Points {
    int size();

    /** Writes every coordinate of a point. Many threads call this at once. */
    void write(int index, double[] point);

    /** Writes the prior's standard variables that give the point. A surrogate is a function of these. */
    void writeStandard(int index, double[] standard);

    /** Writes a numbered point's standard variables; many threads call it at once. */
    @FunctionalInterface
    interface Writer {
        void write(int index, double[] standard);
    }

    /** The points with these standard variables. */
    static Points of(JointLaw prior, double[][] standard) {
        return of(
                prior,
                standard.length,
                (index, target) -> System.arraycopy(standard[index], 0, target, 0, target.length));
    }

    static Points of(JointLaw prior, int size, Writer standard) {
        return of(size, standard, (index, point) -> {
            double[] variables = new double[point.length];
            standard.write(index, variables);
            prior.fromStandard(variables, point);
        });
    }

    /** For those who have a quicker way to the parameters than the prior's map. */
    static Points of(int size, Writer standard, Writer parameters) {
        return new Points() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public void write(int index, double[] point) {
                parameters.write(index, point);
            }

            @Override
            public void writeStandard(int index, double[] variables) {
                standard.write(index, variables);
            }
        };
    }
}
