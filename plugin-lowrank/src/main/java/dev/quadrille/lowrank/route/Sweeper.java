package dev.quadrille.lowrank.route;

import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a sensor's vectors p_n = (T')^n c. A few steps are simply taken. For many, Arnoldi's method on
 * O = M' (M + s tau L)^-T gives a basis that holds them all, in which the steps cost next to nothing:
 * (1 + (s - 1) O) p_n = s O p_(n-1). Its residual has rank one, which bounds the error of every step.
 */
final class Sweeper {
    /** About the rank that a sweep needs, and so the number of steps from which Arnoldi's method is cheaper. */
    static final int TYPICAL_RANK = 64;

    private static final int FIRST_CHECK = 16;
    private static final int MOST_RANK = 600;
    private static final double ROUNDING = Math.ulp(1.0);

    /**
     * @param coordinates of p_n in the vectors, for each n that is needed; they may end early, in zeros
     * @param error bounds the norm of the error of each
     */
    record Sweep(double[][] vectors, double[][] coordinates, double error) {}

    private final Dynamics dynamics;
    private final double accuracy;

    /** The s above, or 0 for plain steps. */
    private final double shift;

    /** Roots of the lumped masses. Over these, vectors have about the norm in which T' is a contraction. */
    private final double[] scales;

    /** Where a sweep first looks at its error; 0 until one sweep has shown the way. */
    private int likelyRank;

    /** What one sweep has taken. */
    private final class Tally {
        int solves;
        int rank;
        int likelyRank;

        double[] solve(double steps, double[] b) {
            solves++;
            return dynamics.factor(steps).solve(b, true);
        }
    }

    Sweeper(Dynamics dynamics, List<Sensor> sensors, double accuracy) {
        this.dynamics = dynamics;
        this.accuracy = accuracy;
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (Sensor sensor : sensors) {
            first = sensor.last() > 0 ? Math.min(first, sensor.steps().nextSetBit(1)) : first;
            last = Math.max(last, sensor.last());
        }
        boolean symmetric = dynamics.model.symmetric();
        // The first steps converge like exp(-2 r / sqrt(s)), and the last like exp(-r^2 s / n). The divisors are
        // measured.
        double balanced = symmetric ? Math.sqrt(last * Math.sqrt(first)) / 6.5 : Math.sqrt(last) / 3.5;
        shift = last > (symmetric ? 1 : 2) * TYPICAL_RANK ? balanced : 0;
        double[] ones = new double[dynamics.size];
        Arrays.fill(ones, 1);
        double[] lumped = dynamics.model.mass(ones, true);
        scales = Arrays.stream(lumped).allMatch(mass -> mass > 0)
                ? Arrays.stream(lumped).map(Math::sqrt).toArray()
                : ones;
    }

    /** Sweeps side by side, and lets each thread make of its sweep what is to be kept. */
    <T> List<T> sweep(List<Sensor> sensors, BiFunction<Sensor, Sweep, T> keep) {
        List<T> kept = new ArrayList<>();
        while (kept.size() < sensors.size()) {
            boolean scouting = shift > 0 && likelyRank == 0;
            List<Sensor> group = sensors.subList(kept.size(), scouting ? kept.size() + 1 : sensors.size());
            group.stream().filter(sensor -> sensor.last() > 0).forEach(_ -> dynamics.work.begin());
            List<Tally> tallies =
                    Stream.generate(Tally::new).limit(group.size()).toList();
            kept.addAll(dynamics.work.inParallel(
                    group.size(), i -> keep.apply(group.get(i), sweep(group.get(i), tallies.get(i)))));
            for (Tally tally : tallies) {
                if (tally.solves > 0) {
                    dynamics.work.swept(tally.rank, tally.solves);
                    likelyRank = Math.max(FIRST_CHECK, tally.likelyRank);
                }
            }
        }
        return kept;
    }

    private Sweep sweep(Sensor sensor, Tally tally) {
        double[] start = new double[dynamics.size];
        sensor.place().addTo(start, 1);
        if (sensor.last() == 0) {
            return new Sweep(new double[][] {start}, new double[][] {{1}}, 0);
        }
        Sweep sweep = shift > 0 ? project(start, sensor, tally) : null;
        sweep = sweep == null ? step(start, sensor.steps(), tally) : sweep;
        tally.rank = sweep.vectors.length;
        return fewest(sweep, sensor.steps());
    }

    private Sweep step(double[] start, BitSet steps, Tally tally) {
        boolean compress = dynamics.slices > 1 || steps.cardinality() > TYPICAL_RANK;
        Separated.Collector collector =
                new Separated.Collector(dynamics.size, steps.length(), Math.max(accuracy, 16 * ROUNDING));
        List<double[]> kept = new ArrayList<>();
        double[] p = start;
        for (int n = 0; n < steps.length(); n++) {
            p = n == 0 ? p : dynamics.model.mass(tally.solve(1, p), true);
            if (steps.get(n) && compress) {
                collector.add(p.clone(), n);
            } else if (steps.get(n)) {
                kept.add(p);
            }
        }
        if (!compress) {
            return new Sweep(kept.toArray(double[][]::new), units(steps), 0);
        }
        Separated all = collector.result();
        return new Sweep(
                all.space(),
                Matrices.transpose(all.time(), all.steps()),
                accuracy > 16 * ROUNDING ? collector.error() : 0);
    }

    /** Null if the rank grows so far that plain steps are better. */
    private @Nullable Sweep project(double[] start, Sensor sensor, Tally tally) {
        double allowed = Math.max(accuracy, ROUNDING) * Vectors.norm(start);
        double[] scaled = divide(start.clone());
        // The masses are lumped, which costs a factor 2 each way.
        double unit = 4 * Arrays.stream(scales).max().orElseThrow();
        Basis basis = new Basis();
        double length = basis.include(scaled, 0)[0];
        List<double[]> hessenberg = new ArrayList<>();
        for (int rank = 1, check = Math.max(FIRST_CHECK, likelyRank);
                rank <= Math.min(MOST_RANK, sensor.last() + TYPICAL_RANK);
                rank++) {
            double[] image = divide(dynamics.model.mass(
                    tally.solve(shift, multiply(basis.get(rank - 1).clone())), true));
            hessenberg.add(Arrays.copyOf(basis.include(image, 1e-30), rank + 1));
            if (rank >= check || basis.size() == rank) {
                ReducedSteps reduced =
                        new ReducedSteps(hessenberg, length, shift, sensor.steps(), dynamics.model.symmetric());
                double error = unit * reduced.error();
                if (error <= allowed) {
                    tally.likelyRank = error < 1e-3 * allowed ? rank * 7 / 8 : rank;
                    double[][] vectors = Arrays.copyOf(basis.vectors(), rank);
                    Arrays.stream(vectors).forEach(this::multiply);
                    return new Sweep(vectors, reduced.coordinates(), accuracy > ROUNDING ? error : 0);
                }
                if (basis.size() == rank) {
                    break;
                }
                check = rank + Math.max(2, rank / (error > 1e4 * allowed ? 4 : 12));
            }
        }
        return null;
    }

    /** The needed vectors themselves, where they are fewer than the basis. */
    private Sweep fewest(Sweep sweep, BitSet steps) {
        if (steps.cardinality() >= sweep.vectors.length) {
            return sweep;
        }
        double[][] needed = steps.stream().mapToObj(n -> sweep.coordinates[n]).toArray(double[][]::new);
        return new Sweep(Vectors.combinations(needed, sweep.vectors, dynamics.size), units(steps), sweep.error);
    }

    private static double[][] units(BitSet steps) {
        double[][] units = new double[steps.length()][];
        for (int n = steps.nextSetBit(0), k = 0; n >= 0; n = steps.nextSetBit(n + 1), k++) {
            units[n] = new double[k + 1];
            units[n][k] = 1;
        }
        return units;
    }

    private double[] multiply(double[] x) {
        for (int i = 0; i < x.length; i++) {
            x[i] *= scales[i];
        }
        return x;
    }

    private double[] divide(double[] x) {
        for (int i = 0; i < x.length; i++) {
            x[i] /= scales[i];
        }
        return x;
    }
}
