package dev.quadrille.umbridge;

import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.opaque.ExternalModel;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.OptionalInt;

/** The outputs of a server's model that a study's probes name. */
class RemoteSimulator implements Simulator, AutoCloseable {
    private final Client client;
    private final RemoteModel model;
    private final List<Parameter> parameters;
    private final int[] places;
    private final Accuracy accuracy;
    private final int concurrency;

    private RemoteSimulator(Client client, RemoteModel model, ModelSetup setup) {
        this.client = client;
        this.model = model;
        Settings settings = setup.settings();
        parameters = settings.get(UmBridgeModel.PARAMETERS).orElseGet(() -> Parameter.numbered(model.inputs()));
        if (parameters.size() != model.inputs()) {
            throw settings.error(
                    UmBridgeModel.PARAMETERS,
                    "has " + parameters.size() + ", but the server's model has " + model.inputs()
                            + " inputs; name each, or leave the key out");
        }
        places = ExternalModel.places(setup.probes(), model.outputs());
        accuracy = settings.get(ExternalModel.ACCURACY);
        concurrency = settings.get(UmBridgeModel.CONCURRENCY);
    }

    static RemoteSimulator connect(ModelSetup setup) {
        Settings settings = setup.settings();
        Client client = new Client(
                settings.get(UmBridgeModel.URL),
                settings.get(ExternalModel.TIMEOUT),
                settings.get(UmBridgeModel.RETRIES));
        try {
            RemoteModel model = new RemoteModel(client, settings);
            return model.hasGradient()
                    ? new WithGradient(client, model, setup)
                    : new RemoteSimulator(client, model, setup);
        } catch (RuntimeException e) {
            client.close();
            throw e instanceof SolveException || e instanceof UncheckedIOException
                    ? settings.error(UmBridgeModel.URL, "leads to no usable model: " + e.getMessage())
                    : e;
        }
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public double[] solve(double[] point) {
        return ExternalModel.pick(model.evaluate(point), places);
    }

    @Override
    public Accuracy accuracy(int output) {
        return accuracy;
    }

    @Override
    public OptionalInt concurrency() {
        return OptionalInt.of(concurrency);
    }

    @Override
    public void close() {
        client.close();
    }

    private double[] adjoint(double[] point, double[] weights) {
        double[] all = new double[model.outputs()];
        for (int i = 0; i < places.length; i++) {
            all[places[i]] += weights[i];
        }
        return model.gradient(point, all);
    }

    private static final class WithGradient extends RemoteSimulator implements AdjointSimulator {
        WithGradient(Client client, RemoteModel model, ModelSetup setup) {
            super(client, model, setup);
        }

        @Override
        public Linearisation linearise(double[] given) {
            double[] point = given.clone();
            double[] outputs = solve(point);
            RemoteSimulator simulator = this;
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return outputs.clone();
                }

                @Override
                public double[] adjoint(double[] weights) {
                    return simulator.adjoint(point, weights);
                }
            };
        }
    }
}
