package dev.quadrille.distribution.longruns;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;

/**
 * A lab's slow model, exp(x (s y1 + y2 / 4)), with s from a file. The environment says how long a solve waits and where it
 * is logged, so that a study stays the same whether it is slow or quick.
 */
public final class Waiting implements ForwardModel {
    private static final Setting<Path> SLOPE = Setting.file("slope", "holds s");
    private static final Setting<Double> FAILS_ABOVE =
            Setting.number("fails-above", "the largest y1 that has a solution").orElse(1);
    private static final Setting<Double> X = Setting.number("x", "the abscissa");

    @Override
    public String type() {
        return "waiting";
    }

    @Override
    public String summary() {
        return "A slow exponential.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(SLOPE, FAILS_ABOVE);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of(X);
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        double slope;
        try {
            slope = Double.parseDouble(Files.readString(setup.settings().get(SLOPE)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        double limit = setup.settings().get(FAILS_ABOVE);
        double[] xs = setup.probes().stream().mapToDouble(probe -> probe.get(X)).toArray();
        return Simulator.of(Parameter.numbered(2), y -> {
            waitAndLog(y);
            if (y[0] > limit) {
                throw new SolveException("no solution");
            }
            return Arrays.stream(xs)
                    .map(x -> StrictMath.exp(x * (slope * y[0] + y[1] / 4)))
                    .toArray();
        });
    }

    private static void waitAndLog(double[] point) {
        try {
            Thread.sleep(Long.parseLong(System.getenv("WAITING_MILLIS")));
            Files.writeString(
                    Path.of(System.getenv("WAITING_LOG")),
                    ProcessHandle.current().pid() + ";" + System.currentTimeMillis() + ";" + Arrays.toString(point)
                            + "\n",
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new SolveException("interrupted", e);
        }
    }
}
