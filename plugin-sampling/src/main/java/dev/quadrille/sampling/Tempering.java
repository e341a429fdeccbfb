package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.probability.Draws;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/**
 * Waste-free sequential Monte Carlo (Dau and Chopin, 2022) from an approximation to the posterior. Each stage resamples
 * a few particles, runs a chain from each, and keeps all of their states.
 */
final class Tempering {
    private static final int LEAST_CHAINS = 32;

    /** Each rise in temperature keeps this share of the effective sample. */
    private static final double KEPT = 0.5;

    private static final int MOST_STAGES = 500;
    private static final int TUNING_STEPS = 12;

    private final Ensemble ensemble;
    private final RandomGenerator random;
    private final int chains;
    private final int length;
    private final int observations;
    private List<Walker> particles = List.of();
    private double temperature;
    private double logZ;

    /** @param length the states of each chain in each stage */
    Tempering(RunContext run, Approximation approximation, RandomGenerator random, int length) {
        ensemble = new Ensemble(run, approximation, random);
        this.random = random;
        this.length = length;
        chains = chains(run);
        observations = run.problem().observations();
    }

    /** The replicates' chains together fill a batch. */
    static int chains(RunContext run) {
        return Math.max(
                LEAST_CHAINS, run.evaluator().isSurrogate() ? 0 : run.goal().batchWidth() / SmcRun.REPLICATES);
    }

    /**
     * A pilot run, which chooses the stages. Later runs keep to them, and so their estimates of Z are unbiased.
     *
     * @param fits whether steps are taken about a Gaussian that is fitted to the particles
     * @return empty if the solves or the stages ran out, or no particle has any likelihood
     */
    Optional<List<Ensemble.Kernel>> plan(boolean fits, BooleanSupplier mayGoOn) {
        List<Ensemble.Kernel> stages = new ArrayList<>();
        double step = 1;
        boolean alive = begin() && Double.isFinite(Draws.logMass(weighted(1)));
        while (alive && stages.size() < MOST_STAGES && mayGoOn.getAsBoolean()) {
            double next = nextTemperature();
            if (next == 1) {
                return Optional.of(stages);
            }
            Ensemble.Kernel kernel = new Ensemble.Kernel(
                    next,
                    fits
                            ? FittedReference.of(particles, Draws.weights(weighted(next)), observations)
                            : Reference.STANDARD,
                    step);
            List<Walker> walkers = resample(next);
            for (int i = 0; i < TUNING_STEPS && alive; i++) {
                Optional<List<Ensemble.Move>> moves = ensemble.step(walkers, kernel);
                alive = moves.isPresent();
                walkers = moves.map(Ensemble::ends).orElse(walkers);
                kernel = kernel.tuned(moves.map(Ensemble::acceptance).orElse(Double.NaN), 1);
            }
            alive = alive && move(walkers, kernel);
            stages.add(kernel);
            step = kernel.step();
        }
        return Optional.empty();
    }

    /** Runs through a pilot's stages, and gives its {@link #draws}; empty if the solves ran out. */
    Optional<List<Draw>> follow(List<Ensemble.Kernel> stages) {
        boolean alive = begin();
        for (Ensemble.Kernel stage : stages) {
            alive = alive && move(resample(stage.temperature()), stage);
        }
        return alive ? Optional.of(draws()) : Optional.empty();
    }

    /** Once a run has ended: draws of the posterior whose weights sum to an estimate of Z. */
    List<Draw> draws() {
        return weighted(1);
    }

    private boolean begin() {
        particles = Stream.generate(() -> ensemble.begin(chains))
                .limit(length)
                .flatMap(Optional::stream)
                .flatMap(List::stream)
                .toList();
        return particles.size() == chains * length;
    }

    private List<Draw> weighted(double next) {
        double each = logZ - Math.log(particles.size());
        return particles.stream()
                .map(particle -> new Draw(
                        particle.draw().standard(),
                        particle.draw().solution(),
                        each + (next - temperature) * particle.logWeight()))
                .toList();
    }

    /** By bisection in the logarithm of the rise, which may be as small as the noise's variance. */
    private double nextTemperature() {
        double wanted = KEPT
                * (double) particles.stream()
                        .filter(particle -> Double.isFinite(particle.logWeight()))
                        .count()
                / particles.size();
        if (Draws.efficiency(weighted(1)) >= wanted) {
            return 1;
        }
        double low = Math.log(Math.max(1e-300, 1e-12 * temperature));
        double high = Math.log(1 - temperature);
        while (high - low > 0.05) {
            double middle = (low + high) / 2;
            if (Draws.efficiency(weighted(temperature + Math.exp(middle))) >= wanted) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return temperature + Math.exp(low);
    }

    private List<Walker> resample(double next) {
        List<Draw> draws = weighted(next);
        logZ = Draws.logMass(draws);
        temperature = next;
        return Arrays.stream(Draws.resample(Draws.weights(draws), chains, random))
                .mapToObj(particles::get)
                .toList();
    }

    private boolean move(List<Walker> starts, Ensemble.Kernel kernel) {
        List<Walker> states = new ArrayList<>(starts);
        List<Walker> walkers = starts;
        for (int step = 1; step < length; step++) {
            Optional<List<Ensemble.Move>> moves = ensemble.step(walkers, kernel);
            if (moves.isEmpty()) {
                return false;
            }
            walkers = Ensemble.ends(moves.get());
            states.addAll(walkers);
        }
        particles = states;
        return true;
    }
}
