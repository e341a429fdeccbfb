package dev.quadrille.engine.evaluator;

import dev.quadrille.api.study.Outcome;
import dev.quadrille.engine.journal.Key;
import dev.quadrille.engine.journal.Series;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One variant of the model, solved only at the points that the journal lacks. Many threads may use it at once. */
final class JournalledModel {
    /** A failure that took less is simply met again. */
    private static final double REMEMBERED_FAILURE_NANOS = 1e6;

    private static final int MOST_REMEMBERED_FAILURES = 10_000;

    private final CheckedModel model;
    private final Series series;

    /** Failures last for this run alone: a resumed one tries again, since the cause may have been mended. */
    private final Map<Key, Outcome> failures = new ConcurrentHashMap<>();

    private volatile double nanosPerSolve = Double.POSITIVE_INFINITY;

    JournalledModel(CheckedModel model, Series series) {
        this.model = model;
        this.series = series;
    }

    CheckedModel model() {
        return model;
    }

    /** As last measured; infinite at first. */
    double nanosPerSolve() {
        return nanosPerSolve;
    }

    boolean isJournalled() {
        return series.keeps(nanosPerSolve);
    }

    /** What is known of these inputs without a solve. */
    @Nullable
    Outcome recall(double[] inputs) {
        double nanos = nanosPerSolve;
        if (!series.mayHold(nanos)) {
            return null;
        }
        Key key = series.key(inputs);
        double[] outputs = series.find(key, nanos);
        return outputs != null ? Outcome.of(outputs) : failures.get(key);
    }

    /** Notes how long some solves took together, and gives the time of one. */
    double measure(int solves, long elapsed, boolean anyFailed) {
        double nanos = (elapsed + 1.0) / Math.max(model.lanes(), solves);
        // A solve may fail at once, and the next take minutes.
        if (!anyFailed || nanos > nanosPerSolve) {
            nanosPerSolve = nanos;
        }
        return nanos;
    }

    /** @param nanos the time that this solve took */
    void keep(double[] inputs, Outcome outcome, double nanos) {
        if (outcome.failure().isEmpty()) {
            if (series.keeps(nanos)) {
                series.add(series.key(inputs), outcome.outputs(), nanos);
            }
        } else if (nanos >= REMEMBERED_FAILURE_NANOS && failures.size() < MOST_REMEMBERED_FAILURES) {
            failures.put(series.key(inputs), outcome);
        }
    }

    /** One piece of work, such as a gradient, that the inputs stand for. */
    Outcome solve(double[] inputs, Supplier<double[]> work, BooleanSupplier givenUp) {
        Outcome outcome = recall(inputs);
        if (outcome == null) {
            long start = System.nanoTime();
            outcome = model.attempt(work, givenUp);
            double nanos = System.nanoTime() - start + 1.0;
            nanosPerSolve = nanos;
            keep(inputs, outcome, nanos);
        }
        return outcome;
    }

    /** Each loop over the points has its own method, or the compiler would translate all of this anew for each. */
    Outcome[] solve(double[][] points, Spell spell) {
        Outcome[] outcomes = new Outcome[points.length];
        int[] places = recallAll(points, outcomes);
        for (int from = 0, to; from < places.length; from = to) {
            spell.requireWanted();
            long start = System.nanoTime();
            to = model.takesBatches()
                    ? solveTogether(points, places, outcomes, spell)
                    : solveInTurn(points, places, from, outcomes, spell);
            keepAll(points, Arrays.copyOfRange(places, from, to), outcomes, System.nanoTime() - start);
        }
        return outcomes;
    }

    /** Fills in the outcomes that are known, and gives the places of the others. */
    private int[] recallAll(double[][] points, Outcome[] outcomes) {
        int[] places = new int[points.length];
        int missing = 0;
        for (int k = 0; k < points.length; k++) {
            Outcome known = recall(points[k]);
            if (known == null) {
                places[missing++] = k;
            } else {
                outcomes[k] = known;
            }
        }
        return Arrays.copyOf(places, missing);
    }

    private void keepAll(double[][] points, int[] places, Outcome[] outcomes, long elapsed) {
        boolean failed = false;
        for (int place : places) {
            failed |= outcomes[place].failure().isPresent();
        }
        double nanos = measure(places.length, elapsed, failed);
        for (int place : places) {
            keep(points[place], outcomes[place], nanos);
        }
    }

    private int solveTogether(double[][] points, int[] places, Outcome[] outcomes, Spell spell) {
        int missing = places.length;
        double[][] unsolved = new double[missing][];
        for (int k = 0; k < missing; k++) {
            unsolved[k] = points[places[k]];
        }
        Outcome[] solved = model.attemptAll(unsolved, spell);
        for (int k = 0; k < missing; k++) {
            outcomes[places[k]] = solved[k];
        }
        return missing;
    }

    /** Pauses at the watch's next tick, so that solves which turn out slow are journalled as they finish. */
    private int solveInTurn(double[][] points, int[] places, int from, Outcome[] outcomes, Spell spell) {
        int ticks = spell.ticks();
        int to = from;
        do {
            outcomes[places[to]] = model.attempt(points[places[to]], spell);
        } while (++to < places.length && spell.ticks() == ticks);
        return to;
    }
}
