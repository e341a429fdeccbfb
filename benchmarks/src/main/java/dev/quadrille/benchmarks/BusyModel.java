package dev.quadrille.benchmarks;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;

/** A simulator that uses a set amount of processor time, whatever the machine's speed and the state of the JIT. */
public final class BusyModel implements ForwardModel {
    private static final Setting<Double> SECONDS = Setting.number("seconds", "the processor time of a solve");
    private static final int UNKNOWNS = 16;

    @Override
    public String type() {
        return "busy";
    }

    @Override
    public String summary() {
        return "Keeps a core busy.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SECONDS);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of();
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        long nanos = Math.round(1e9 * setup.settings().get(SECONDS));
        int probes = setup.probes().size();
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        return Simulator.of(Parameter.numbered(UNKNOWNS), point -> {
            long end = clock.getCurrentThreadCpuTime() + nanos;
            double[] outputs = new double[probes];
            Arrays.fill(outputs, point[0] / probes);
            while (clock.getCurrentThreadCpuTime() < end) {
                Thread.onSpinWait();
            }
            return outputs;
        });
    }
}
