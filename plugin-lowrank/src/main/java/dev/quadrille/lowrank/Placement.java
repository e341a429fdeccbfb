package dev.quadrille.lowrank;

import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the sensors with the greatest expected information gain, half the log determinant of I + C, where C is their
 * readings' covariance in units of the noise. A sensor gains less the more others there are. So the greedy choice, which
 * comes first, is within 1 - 1/e of the best, and the present gains bound every branch of the search that follows.
 */
final class Placement {
    /** The search ends after about so many multiplications. */
    private static final double MOST_WORK = 5e9;

    /** @param gain what the candidate adds to those before it, in nats */
    record Choice(int candidate, double gain) {}

    private final double[][] covariance;
    private final List<int[]> candidates;
    private final int count;
    private final Runnable pause;
    private List<Choice> best = List.of();
    private double bestGain = Double.NEGATIVE_INFINITY;
    private double work;
    private boolean proven = true;

    /** @param candidates each one's rows of the covariance */
    Placement(double[][] covariance, List<int[]> candidates, int count, Runnable pause) {
        this.covariance = covariance;
        this.candidates = candidates;
        this.count = count;
        this.pause = pause;
        search(List.of(), 0, IntStream.range(0, candidates.size()).boxed().toList(), new double[covariance.length][0]);
    }

    List<Choice> best() {
        return best;
    }

    /** Whether the search has shown that no other set gains more. */
    boolean proven() {
        return proven;
    }

    /** @param factor for each open reading, its row of the Cholesky factor in the columns of the chosen ones */
    private void search(List<Choice> chosen, double gain, List<Integer> open, double[][] factor) {
        if (chosen.size() == count) {
            best = chosen;
            bestGain = gain;
            return;
        }
        pause.run();
        List<Choice> ranked = open.stream()
                .map(candidate -> new Choice(candidate, gain(candidate, factor)))
                .sorted(Comparator.comparingDouble(choice -> -choice.gain))
                .toList();
        int missing = count - chosen.size();
        for (int k = 0; k + missing <= ranked.size(); k++) {
            if (gain
                            + ranked.subList(k, k + missing).stream()
                                    .mapToDouble(Choice::gain)
                                    .sum()
                    <= bestGain) {
                return;
            }
            if (k > 0 && work > MOST_WORK) {
                proven = false;
                return;
            }
            Choice next = ranked.get(k);
            List<Integer> rest = missing == 1
                    ? List.of()
                    : ranked.subList(k + 1, ranked.size()).stream()
                            .map(Choice::candidate)
                            .toList();
            search(
                    Stream.concat(chosen.stream(), Stream.of(next)).toList(),
                    gain + next.gain,
                    rest,
                    eliminate(next.candidate, rest, factor));
        }
    }

    private double gain(int candidate, double[][] factor) {
        double[][] extended = new double[factor.length][];
        int[] rows = candidates.get(candidate);
        double gain = 0;
        for (int k = 0; k < rows.length; k++) {
            double[] row = extend(rows[k], rows, k, factor, extended);
            gain += StrictMath.log(row[row.length - 1]);
        }
        return gain;
    }

    private double[][] eliminate(int candidate, List<Integer> open, double[][] factor) {
        double[][] extended = new double[factor.length][];
        int[] pivots = candidates.get(candidate);
        for (int k = 0; k < pivots.length; k++) {
            extend(pivots[k], pivots, k, factor, extended);
        }
        for (int other : open) {
            for (int reading : candidates.get(other)) {
                extend(reading, pivots, pivots.length - 1, factor, extended);
            }
        }
        return extended;
    }

    /** Continues a reading's row of the factor through the pivots up to the last, whose own rows are already continued. */
    private double[] extend(int reading, int[] pivots, int last, double[][] factor, double[][] extended) {
        int known = factor[reading].length;
        double[] row = Arrays.copyOf(factor[reading], known + last + 1);
        extended[reading] = row;
        for (int k = 0; k <= last; k++) {
            double[] pivot = extended[pivots[k]];
            double rest = covariance[reading][pivots[k]] - Vectors.dot(pivot, row);
            row[known + k] = reading == pivots[k] ? Math.sqrt(1 + Math.max(rest, 0)) : rest / pivot[known + k];
        }
        work += (last + 1.0) * (row.length + 50);
        return row;
    }
}
