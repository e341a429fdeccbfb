package dev.quadrille.quadrature.grid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The best neighbours, kept only as far as a batch could use them, so that a vast frontier takes no memory. */
final class Shortlist {
    /** The neighbour {@code from} + e_dimension. */
    record Candidate(Index from, int dimension, long cost, double size, double merit) implements Comparable<Candidate> {
        /** Worst first. Among equals the later index is the worse. */
        @Override
        public int compareTo(Candidate other) {
            int order = Double.compare(merit, other.merit);
            order = order != 0 ? order : Integer.compare(other.from.ordinal, from.ordinal);
            return order != 0 ? order : Integer.compare(other.dimension, dimension);
        }
    }

    private final long points;
    private final PriorityQueue<Candidate> worstFirst = new PriorityQueue<>();
    private long cost;
    private double threshold = Double.NEGATIVE_INFINITY;

    /** @param points how many points the candidates are to bring together, if there are enough */
    Shortlist(long points) {
        this.points = points;
    }

    /** A merit of this or less has no chance. */
    double threshold() {
        return threshold;
    }

    void offer(Index from, int dimension, long cost, double size, double merit) {
        if (merit > threshold) {
            worstFirst.add(new Candidate(from, dimension, cost, size, merit));
            this.cost += cost;
            while (this.cost - worstFirst.element().cost() >= points) {
                Candidate dropped = worstFirst.remove();
                this.cost -= dropped.cost();
                threshold = dropped.merit();
            }
        }
    }

    List<Candidate> bestFirst() {
        List<Candidate> sorted = new ArrayList<>(worstFirst);
        sorted.sort(Comparator.reverseOrder());
        return sorted;
    }
}
