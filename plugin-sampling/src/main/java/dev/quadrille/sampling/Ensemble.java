package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Evaluator;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.Normal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Metropolis chains in the charts of an approximation. They step together, so their solves make one batch. */
final class Ensemble {
    /** The step size is tuned until this share of the steps within a chart is accepted. */
    private static final double ACCEPTANCE = 0.3;

    private static final double LEAST_STEP = 1e-9;

    /**
     * The target is the approximation times its weights to the power {@code temperature}.
     *
     * @param step the size of a Crank-Nicolson step, at most 1
     */
    record Kernel(double temperature, Reference reference, double step) {
        Kernel tuned(double acceptance, double gain) {
            double factor = Double.isNaN(acceptance) ? 1 : Math.exp(gain * (acceptance - ACCEPTANCE));
            return new Kernel(temperature, reference, Math.clamp(step * factor, LEAST_STEP, 1));
        }
    }

    /** What one chain did in one step. */
    record Move(Walker from, Walker proposed, double probability, boolean accepted) {
        Walker to() {
            return accepted ? proposed : from;
        }
    }

    private final RunContext run;
    private final JointLaw prior;
    private final Evaluator evaluator;
    private final Approximation approximation;
    private final RandomGenerator random;
    private final double[] shares;

    Ensemble(RunContext run, Approximation approximation, RandomGenerator random) {
        this.run = run;
        prior = run.problem().prior();
        evaluator = run.evaluator();
        this.approximation = approximation;
        this.random = random;
        shares = IntStream.range(0, approximation.charts())
                .mapToDouble(approximation::share)
                .toArray();
    }

    /** Independent draws from the approximation; empty if the budget does not allow them. */
    Optional<List<Walker>> begin(int count) {
        int[] charts = new int[count];
        double[][] positions = new double[count][];
        for (int i = 0; i < count; i++) {
            charts[i] = anyChart();
            positions[i] = Vectors.gaussian(prior.dimension(), random);
        }
        return place(charts, positions);
    }

    /** One step of each chain, of which every other one on average draws its chart anew; empty as {@link #begin}. */
    Optional<List<Move>> step(List<Walker> walkers, Kernel kernel) {
        int[] charts = new int[walkers.size()];
        double[][] positions = new double[walkers.size()][];
        for (int i = 0; i < charts.length; i++) {
            charts[i] = random.nextBoolean() ? anyChart() : walkers.get(i).chart();
            positions[i] = kernel.reference().step(walkers.get(i).position(), kernel.step(), random);
        }
        return place(charts, positions).map(proposed -> {
            List<Move> moves = new ArrayList<>(charts.length);
            for (int i = 0; i < charts.length; i++) {
                double logRatio = logTarget(proposed.get(i), kernel) - logTarget(walkers.get(i), kernel);
                // From zero likelihood to zero likelihood a chain must walk on.
                double probability = logRatio < 0 ? Math.exp(logRatio) : 1;
                moves.add(new Move(walkers.get(i), proposed.get(i), probability, random.nextDouble() < probability));
            }
            return moves;
        });
    }

    static List<Walker> ends(List<Move> moves) {
        return moves.stream().map(Move::to).toList();
    }

    /** Of the steps within a chart, which alone depend on the step size; NaN if there were none. */
    static double acceptance(List<Move> moves) {
        return moves.stream()
                .filter(move -> move.from().chart() == move.proposed().chart())
                .mapToDouble(Move::probability)
                .average()
                .orElse(Double.NaN);
    }

    private static double logTarget(Walker walker, Kernel kernel) {
        return kernel.temperature() * walker.logWeight() + kernel.reference().logExcess(walker.position());
    }

    private int anyChart() {
        return Draws.resample(shares, 1, random)[0];
    }

    private Optional<List<Walker>> place(int[] charts, double[][] positions) {
        // A surrogate's count depends on the other threads' timing, so its callers keep the budget between rounds.
        if (evaluator.isSurrogate()
                ? Verdicts.isOver(run)
                : (long) charts.length * approximation.mostSolvesPerDraw() > evaluator.remaining()) {
            return Optional.empty();
        }
        double[][] inputs = new double[charts.length][];
        Arrays.setAll(inputs, i -> inputs(charts[i], positions[i]));
        List<Draw> draws = approximation.drawEach(charts, inputs, evaluator);
        return Optional.of(IntStream.range(0, charts.length)
                .mapToObj(i -> new Walker(charts[i], positions[i], draws.get(i)))
                .toList());
    }

    private double[] inputs(int chart, double[] position) {
        double[] inputs = position.clone();
        for (int j = 0; j < inputs.length; j++) {
            if (approximation.input(prior, chart, j) == StandardVariable.UNIFORM) {
                inputs[j] = Normal.toUniform(position[j]);
            }
        }
        return inputs;
    }
}
