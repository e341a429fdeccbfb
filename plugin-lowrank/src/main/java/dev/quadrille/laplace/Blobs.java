package dev.quadrille.laplace;

import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The parts of a mixture while it is being fitted, by expectation and maximisation. */
final class Blobs {
    static final int MOST = 64;

    /** A point whose weight would be larger than this is as good as never drawn, and costs no more than its mass. */
    static final double NEVER_DRAWN = 1e5;

    /** The prior's share, which guards the tails. */
    private static final double DEFENSIVE = 0.02;
    /** This much is shared evenly, so that a blob which has not found its mass yet still gets draws. */
    private static final double EVEN = 0.15;
    /** A blob is given so many steps to find mass, and is then dropped if it has less than this part of the tolerance. */
    private static final int GRACE = 6;

    private static final double NEGLIGIBLE = 1e-3;
    /** A point where the target is this many times the mixture gets a blob; at most so many do in a step. */
    private static final double HEAVY = 12;

    private static final int NEW_BLOBS = 4;
    /**
     * Weights' variance is least if points count by this power, 1, of the target over the mixture. A lower one is
     * steadier.
     */
    private static final double BOOST = 0.5;

    private static final double MOST_RATIO = 100;

    /** A blob, the steps that it has seen, and its part of the target. */
    private record Part(Blob blob, int age, double mass) {}

    /** At some points, the mixture's density and each blob's share of it. */
    record Claims(double[] logDensities, double[][] shares) {}

    private final RunContext run;
    private final int dimension;
    private List<Part> parts;

    Blobs(RunContext run, List<Blob> seeds) {
        this.run = run;
        dimension = run.problem().prior().dimension();
        parts = seeds.stream()
                .limit(MOST * 2 / 3)
                .map(blob -> new Part(blob, 0, 1))
                .toList();
    }

    /** The prior comes last. */
    FittedMixture mixture() {
        double total = parts.stream().mapToDouble(Part::mass).sum() + Double.MIN_NORMAL;
        double[] shares = new double[parts.size() + 1];
        Arrays.setAll(
                shares,
                k -> k == parts.size()
                        ? DEFENSIVE
                        : (1 - DEFENSIVE - EVEN) * parts.get(k).mass / total + EVEN / parts.size());
        return new FittedMixture(
                run.problem().prior(),
                Stream.concat(parts.stream().map(Part::blob), Stream.of(Blob.standard(dimension)))
                        .toList(),
                Vectors.scale(shares, 1 / Arrays.stream(shares).sum()),
                List.of(),
                false);
    }

    Claims claims(FittedMixture mixture, List<double[]> points) {
        double[] logDensities = new double[points.size()];
        return new Claims(
                logDensities,
                run.inParallel(points.size(), i -> {
                            double[] logParts = mixture.logParts(points.get(i));
                            double all = FittedMixture.logSum(logParts);
                            logDensities[i] = all;
                            Arrays.setAll(logParts, k -> logParts[k] > all - 7 ? Math.exp(logParts[k] - all) : 0);
                            return logParts;
                        })
                        .toArray(double[][]::new));
    }

    /**
     * One step towards a target.
     *
     * @param logWeights of the points as draws of the target
     * @param logRatios the log of the target's density over the mixture's
     */
    void refit(List<double[]> points, Claims claims, double[] logWeights, double[] logRatios) {
        double[] boosted = new double[logWeights.length];
        Arrays.setAll(boosted, i -> logWeights[i] + BOOST * Math.max(0, Math.min(logRatios[i], Math.log(MOST_RATIO))));
        double logMass = FittedMixture.logSum(boosted);
        Arrays.setAll(boosted, i -> boosted[i] - logMass);
        List<Part> moved =
                new ArrayList<>(run.inParallel(parts.size(), k -> follow(k, points, boosted, claims.shares)));
        moved.removeIf(
                part -> part.age >= GRACE && part.mass < NEGLIGIBLE * run.goal().tolerance());

        IntStream.range(0, points.size())
                .filter(i -> logRatios[i] > Math.log(HEAVY))
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -logWeights[i] - Math.min(logRatios[i], Math.log(NEVER_DRAWN))))
                .limit(NEW_BLOBS)
                .forEach(i -> addAt(points.get(i), Math.exp(boosted[i]), moved));
        parts = moved;
    }

    private void addAt(double[] point, double mass, List<Part> moved) {
        if (moved.size() + 1 >= MOST) {
            // The lightest of the settled blobs makes room, unless that would lose more than the point brings.
            moved.stream()
                    .filter(part -> part.age >= GRACE && part.mass < mass)
                    .min(Comparator.comparingDouble(Part::mass))
                    .ifPresent(moved::remove);
        }
        if (moved.size() + 1 < MOST) {
            Blob nearest = parts.stream()
                    .map(Part::blob)
                    .max(Comparator.comparingDouble(blob -> blob.logDensity(point)))
                    .orElse(Blob.standard(dimension));
            moved.add(new Part(nearest.about(point), 0, mass));
        }
    }

    /** Where a few points have all of a blob's weight, the weights are flattened by a power, and it goes part of the way. */
    private Part follow(int k, List<double[]> points, double[] logWeights, double[][] claims) {
        int[] own =
                IntStream.range(0, claims.length).filter(i -> claims[i][k] > 0).toArray();
        Part part = parts.get(k);
        if (own.length == 0) {
            return new Part(part.blob, part.age + 1, 0);
        }
        double mass = Arrays.stream(own)
                .mapToDouble(i -> claims[i][k] * Math.exp(logWeights[i]))
                .sum();
        double largest =
                Arrays.stream(own).mapToDouble(i -> logWeights[i]).max().orElseThrow();
        double wanted = Math.min(
                3.0 * dimension + 8,
                Arrays.stream(own).mapToDouble(i -> claims[i][k]).sum() / 3);
        boolean settled = part.age >= GRACE;
        double[] weights = new double[own.length];
        for (double power = 1; power > 1e-9; power *= 0.7) {
            for (int n = 0; n < own.length; n++) {
                weights[n] = claims[own[n]][k] * Math.exp(power * (logWeights[own[n]] - largest));
            }
            if (Math.pow(Arrays.stream(weights).sum(), 2) >= wanted * Vectors.dot(weights, weights)) {
                break;
            }
        }
        return new Part(
                part.blob.movedTo(Arrays.stream(own).mapToObj(points::get).toList(), weights, settled ? 1 : 0),
                part.age + 1,
                settled ? (part.mass + mass) / 2 : mass);
    }
}
