package dev.quadrille.parabolic;

import dev.quadrille.numerics.kernel.Sweeps;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Finds the readings without taking the steps: each {@link Term} is projected on a few Lanczos vectors, whose modes
 * answer the loads one by one. Each lane stops at its own rank, by an error test. Immutable once {@link #plan}ned.
 */
final class LowRankSolver {
    /** The shifts tried, times the last time read. Small ones suit late probes, large ones early or slow diffusion. */
    private static final double[] SHIFTS = {3, 30, 300};

    private static final int MOST_RANK = 500;
    /** No other shift could save enough on a rank this low to repay trying it. */
    private static final int LOW_RANK = 14;

    private final double conductance;
    private final Probes probes;
    private final double[] negligible;
    private final Term[] terms;
    /** The rank at which each term is first tested. */
    private final int[] firstRanks;
    /** The rank beyond which each term costs more than the steps. */
    private final int[] mostRanks;

    private LowRankSolver(
            Grid grid, Probes probes, List<Product> products, double[] negligible, double shift, double budget) {
        this.probes = probes;
        this.negligible = negligible;
        conductance = grid.conductance(1 / shift);
        terms = new Term[products.size()];
        firstRanks = new int[terms.length];
        mostRanks = new int[terms.length];
        for (int k = 0; k < terms.length; k++) {
            terms[k] = new Term(grid, probes, products.get(k), shift);
            mostRanks[k] = 1;
            while (mostRanks[k] < MOST_RANK && terms[k].cost(mostRanks[k] + 1) <= budget) {
                mostRanks[k]++;
            }
        }
    }

    /**
     * The solver that is cheapest for a typical coefficient, unless taking the steps is cheaper still. Costs are
     * counted, not timed, so the choice is the same on every machine.
     *
     * @param negligible for each step that is read, a size of state below which no relative accuracy is sought
     */
    static Optional<LowRankSolver> plan(
            Grid grid, Probes probes, List<Product> products, double[] negligible, double[] typical) {
        Lanes lanes = new Lanes(Sweeps.PLAIN, grid.cells());
        lanes.fields[0] = typical;
        lanes.setCoefficients(1);
        double stepping = probes.lastStep() * (1.1 + 0.2 * products.size()) * grid.cells();
        double least = stepping;
        LowRankSolver best = null;
        for (int i = 0; i < SHIFTS.length && probes.lastStep() > 0; i++) {
            double shift = SHIFTS[i] / grid.time(probes.lastStep());
            LowRankSolver solver = new LowRankSolver(grid, probes, products, negligible, shift, stepping);
            double cost = solver.rehearse(lanes, least);
            if (cost < least) {
                least = cost;
                best = solver;
                if (Arrays.stream(solver.firstRanks).allMatch(rank -> rank <= LOW_RANK)) {
                    break;
                }
            } else if (best != null) {
                break;
            }
        }
        return Optional.ofNullable(best);
    }

    /** Solves one lane to learn the ranks, and gives their cost; infinite once that passes the budget. */
    private double rehearse(Lanes lanes, double budget) {
        lanes.factor(conductance);
        double[][] sizes = {negligible.clone()};
        double[][] readings = {new double[probes.readings()]};
        boolean[] failed = {false};
        double cost = 0;
        for (int k = 0; k < terms.length; k++) {
            int rank = addTerm(k, lanes, sizes, readings, failed);
            cost += terms[k].cost(rank);
            if (failed[0] || cost >= budget) {
                return Double.POSITIVE_INFINITY;
            }
            firstRanks[k] = Math.min(rank + rank / 12, mostRanks[k]);
        }
        return cost;
    }

    /**
     * Adds the state after t = 0 to the readings of the first lanes.
     *
     * @return for each, whether it failed the error test at every affordable rank, which leaves its readings useless
     */
    boolean[] solve(Lanes lanes, double[][] readings) {
        lanes.factor(conductance);
        double[][] sizes = new double[readings.length][];
        for (int lane = 0; lane < sizes.length; lane++) {
            sizes[lane] = negligible.clone();
        }
        boolean[] failed = new boolean[readings.length];
        for (int k = 0; k < terms.length; k++) {
            addTerm(k, lanes, sizes, readings, failed);
        }
        return failed;
    }

    /** Gives the highest rank that a lane needed. */
    private int addTerm(int k, Lanes lanes, double[][] sizes, double[][] readings, boolean[] failed) {
        Lanczos lanczos = new Lanczos(lanes, readings.length, terms[k].start, probes.nodes, mostRanks[k]);
        boolean[] done = failed.clone();
        int nextTest = Math.max(1, firstRanks[k]);
        boolean open = true;
        while (open && lanczos.rank() < mostRanks[k]) {
            lanczos.extend();
            int rank = lanczos.rank();
            open = false;
            for (int lane = 0; lane < done.length; lane++) {
                if (done[lane]) {
                    continue;
                }
                // Squares of smaller eigenvalues would underflow.
                if (!(lanczos.alpha[lane][0] > 1e-50 && Double.isFinite(lanczos.beta[lane][rank]))) {
                    failed[lane] = true;
                    done[lane] = true;
                } else if (rank == nextTest || lanczos.beta[lane][rank] == 0) {
                    done[lane] = terms[k].addIfAccurate(lanczos, lane, sizes[lane], readings[lane]);
                }
                open |= !done[lane];
            }
            if (rank == nextTest) {
                nextTest = Math.min(rank + 1 + rank / 6, mostRanks[k]);
            }
        }
        for (int lane = 0; lane < done.length; lane++) {
            failed[lane] |= !done[lane];
        }
        return lanczos.rank();
    }
}
