package dev.quadrille.api.model;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A model prepared for one study: the map G from a point to the probes' values.
 *
 * <p>Many threads solve at once. A point's outputs must depend on that point alone, bit for bit. Further abilities are
 * sub-interfaces, such as {@link BatchSimulator}. A simulator that is {@link AutoCloseable} is closed when its run ends.
 */
@ConsumerType
public interface Simulator {
    List<Parameter> parameters();

    /**
     * Solves at one point. An output that is not finite counts as a failure, as any exception does.
     *
     * @param point a value for each parameter; neither change it nor keep it
     * @return a new array with a value for each probe
     * @throws SolveException to tell the user why there is no solution here
     */
    double[] solve(double[] point);

    /** How far an output may be from the exact solution of the discrete model. Estimators chase no smaller error. */
    default Accuracy accuracy(int output) {
        return Accuracy.ROUNDING;
    }

    /**
     * How many solves to have under way at once, if not one for each of the run's threads. A model that waits for a
     * server may want more, and one that needs a licence fewer. A solve that waits should end with a
     * {@link java.util.concurrent.CancellationException} when its thread is interrupted.
     */
    default OptionalInt concurrency() {
        return OptionalInt.empty();
    }

    /** What the summary and the result should say about this study's model. */
    default List<Fact> facts() {
        return List.of();
    }

    static Simulator of(List<Parameter> parameters, UnaryOperator<double[]> map) {
        List<Parameter> fixed = List.copyOf(parameters);
        return new Simulator() {
            @Override
            public List<Parameter> parameters() {
                return fixed;
            }

            @Override
            public double[] solve(double[] point) {
                return map.apply(point);
            }
        };
    }
}
