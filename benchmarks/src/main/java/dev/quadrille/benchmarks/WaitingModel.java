package dev.quadrille.benchmarks;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import java.util.List;

/** A simulator that waits a second, and has a parameter for each probe, which is also its output. */
public final class WaitingModel implements ForwardModel {
    @Override
    public String type() {
        return "waiting";
    }

    @Override
    public String summary() {
        return "Waits a second.";
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of();
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        return Simulator.of(Parameter.numbered(setup.probes().size()), point -> {
            try {
                Thread.sleep(1000);
            } catch (InterruptedException e) {
                throw new SolveException("it was interrupted", e);
            }
            return point.clone();
        });
    }
}
