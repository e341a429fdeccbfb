package dev.quadrille.distribution;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.distribution.library.Factor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A lab's model, G = factor y, which {@link LabJar} packs. It loads {@link Factor} only once its gate has opened. */
public final class Scaling implements ForwardModel {
    private static final Setting<String> GATE = Setting.text("gate", "a file that must exist before a solve goes on")
            .orElse(".");

    @Override
    public String type() {
        return "formula";
    }

    @Override
    public String summary() {
        return "A multiple of the parameter.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(GATE);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of();
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Path gate = Path.of(setup.settings().get(GATE));
        return Simulator.of(Parameter.numbered(1), point -> {
            while (!Files.exists(gate) && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(10_000_000);
            }
            return new double[] {Factor.VALUE * point[0]};
        });
    }
}
