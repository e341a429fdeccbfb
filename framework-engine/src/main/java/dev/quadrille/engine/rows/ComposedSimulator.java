package dev.quadrille.engine.rows;

import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;

/** A model with the study's formula rows, and with a last parameter for the noise that the model does not see. */
@SuppressWarnings("try") // closing passes on whatever the model throws
public class ComposedSimulator implements BatchSimulator, MultilevelSimulator, AutoCloseable {
    private final Simulator model;
    private final Layout layout;
    private final List<Parameter> parameters;
    private final int ownParameters;
    private final int probes;

    private ComposedSimulator(Simulator model, Layout layout, List<Parameter> parameters, int probes) {
        this.model = model;
        this.layout = layout;
        this.parameters = parameters;
        this.probes = probes;
        ownParameters = model.parameters().size();
    }

    /**
     * The model itself, where there is nothing to add.
     *
     * @param probes how many weights the model's adjoint takes
     */
    public static Simulator of(Simulator model, Layout layout, List<Parameter> parameters, int probes) {
        if (layout.isPlain() && parameters.size() == model.parameters().size()) {
            return model;
        }
        return model instanceof AdjointSimulator adjoint
                ? new WithAdjoint(adjoint, layout, parameters, probes)
                : new ComposedSimulator(model, layout, parameters, probes);
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public OptionalInt concurrency() {
        return model.concurrency();
    }

    @Override
    public int lanes() {
        return model instanceof BatchSimulator batch ? batch.lanes() : 1;
    }

    @Override
    public double[][] solveAll(double[][] points) {
        double[][] own = new double[points.length][];
        Arrays.setAll(own, i -> own(points[i]));
        double[][] solved = model instanceof BatchSimulator batch
                ? batch.solveAll(own)
                : Arrays.stream(own).map(model::solve).toArray(double[][]::new);
        double[][] outputs = new double[solved.length][];
        Arrays.setAll(outputs, i -> layout.assemble(points[i], solved[i]));
        return outputs;
    }

    /** None, if the model has none. */
    @Override
    public List<MeshLevel> levels() {
        return model instanceof MultilevelSimulator multilevel ? multilevel.levels() : List.of();
    }

    @Override
    public Simulator atLevel(int number) {
        return of(((MultilevelSimulator) model).atLevel(number), layout, parameters, probes);
    }

    @Override
    public void close() throws Exception {
        if (model instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }

    private double[] own(double[] point) {
        return point.length == ownParameters ? point : Arrays.copyOf(point, ownParameters);
    }

    @SuppressWarnings("try")
    private static final class WithAdjoint extends ComposedSimulator implements AdjointSimulator {
        private final AdjointSimulator differentiable;

        WithAdjoint(AdjointSimulator model, Layout layout, List<Parameter> parameters, int probes) {
            super(model, layout, parameters, probes);
            differentiable = model;
        }

        @Override
        public Linearisation linearise(double[] given) {
            Layout layout = super.layout;
            int probes = super.probes;
            double[] point = given.clone();
            Linearisation own = differentiable.linearise(super.own(point));
            double[] outputs = layout.assemble(point, own.outputs());
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return outputs.clone();
                }

                @Override
                public double[] adjoint(double[] weights) {
                    double[] ownWeights = new double[probes];
                    double[] direct = layout.pullBack(point, outputs, weights, ownWeights);
                    double[] gradient = Arrays.copyOf(own.adjoint(ownWeights), point.length);
                    for (int j = 0; j < direct.length; j++) {
                        gradient[j] += direct[j];
                    }
                    return gradient;
                }
            };
        }
    }
}
