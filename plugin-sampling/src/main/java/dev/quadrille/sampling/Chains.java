package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.numerics.probability.MomentSums;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chains that one thread advances. */
final class Chains {
    private final Ensemble ensemble;
    private Ensemble.Kernel kernel = new Ensemble.Kernel(1, Reference.STANDARD, 1);
    private List<Walker> walkers;

    /** A stretch of each chain: its sums, with the mass 1 for each step, and some evenly spaced states. */
    record Stretch(List<MomentSums> sums, List<Draw> kept) {}

    Chains(Ensemble ensemble, List<Walker> walkers) {
        this.ensemble = ensemble;
        this.walkers = walkers;
    }

    List<Walker> walkers() {
        return walkers;
    }

    double stepSize() {
        return kernel.step();
    }

    /** Tunes the step size over steps that count for nothing. */
    void warmUp(long steps) {
        for (long step = 0; step < steps; step++) {
            Optional<List<Ensemble.Move>> moves = ensemble.step(walkers, kernel);
            if (moves.isEmpty()) {
                return;
            }
            walkers = Ensemble.ends(moves.get());
            kernel = kernel.tuned(Ensemble.acceptance(moves.get()), Math.min(1, 16.0 / (double) (step + 1)));
        }
    }

    /**
     * Each proposal counts by its chance of acceptance, whether it is accepted or not. That lowers the variance, and
     * shows a light but distant mode that no chain has entered yet.
     */
    Stretch advance(long steps, MomentSums about, long spacing) {
        List<MomentSums> sums =
                Stream.generate(about::empty).limit(walkers.size()).toList();
        List<Draw> kept = new ArrayList<>();
        double[] held = new double[walkers.size()];
        for (long step = 0; step < steps; step++) {
            Optional<List<Ensemble.Move>> moves = ensemble.step(walkers, kernel);
            if (moves.isEmpty()) {
                break;
            }
            for (int i = 0; i < held.length; i++) {
                Ensemble.Move move = moves.get().get(i);
                held[i] += 1 - move.probability();
                if (move.accepted()) {
                    add(sums.get(i), held[i], move.from());
                    held[i] = move.probability();
                } else {
                    add(sums.get(i), move.probability(), move.proposed());
                }
                if ((step + i) % spacing == 0) {
                    kept.add(new Draw(
                            move.to().draw().standard(), move.to().draw().solution(), 0));
                }
            }
            walkers = Ensemble.ends(moves.get());
        }
        for (int i = 0; i < held.length; i++) {
            add(sums.get(i), held[i], walkers.get(i));
        }
        return new Stretch(sums, kept);
    }

    private static void add(MomentSums sums, double weight, Walker walker) {
        // A chain that began where the likelihood vanishes may still be there.
        sums.add(
                Double.isFinite(walker.logWeight()) ? weight : 0,
                walker.draw().standard(),
                walker.draw().solution().outputs());
    }
}
