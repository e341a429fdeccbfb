package dev.quadrille.sampling;

import dev.quadrille.api.estimator.Approximation;
import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Sample;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.numerics.probability.Normal;
import dev.quadrille.numerics.probability.UnseenTails;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Doubles the points of several scramblings until these agree to the tolerance. */
final class QmcRun {
    private static final int SCRAMBLINGS = 16;
    /** 99% under Student's law. The largest of many estimated errors adds a margin for their number. */
    private static final double STANDARD_ERRORS = 3;

    private static final int FIRST_POINTS = 16;
    private static final int BLOCK = 256;
    /** Fewer effective draws than this say nothing of the posterior's spread. */
    private static final double LEAST_EFFECTIVE = 100;

    private final RunContext run;
    private final Problem problem;
    private final Approximation approximation;
    private final ScrambledSobol sobol;
    private final long[][] seeds;
    /** For each chart, the points of each scrambling so far. */
    private final int[] points;

    private final List<Scrambling> scramblings = new ArrayList<>();
    private final List<double[]> history = new ArrayList<>();
    private final UnseenTails tails = new UnseenTails();
    private List<Draw> kept = List.of();

    /** One scrambling's sums for each chart. Weights are relative to exp(shift), the heaviest so far. */
    private final class Scrambling {
        private final MomentSums[] sums = new MomentSums[points.length];
        private final double[] squares = new double[points.length];
        private final List<List<Draw>> draws =
                Stream.<List<Draw>>generate(ArrayList::new).limit(points.length).toList();
        private double shift = -Double.MAX_VALUE;

        Scrambling(MomentSums about) {
            Arrays.setAll(sums, _ -> about.empty());
        }

        void add(int chart, List<Draw> block) {
            shiftTo(Math.max(shift, Draws.heaviest(block).logWeight()));
            for (Draw draw : block) {
                double weight = Math.exp(draw.logWeight() - shift);
                squares[chart] += weight * weight;
                sums[chart].add(weight, draw.standard(), draw.solution().outputs());
            }
        }

        void shiftTo(double larger) {
            double factor = Math.exp(shift - larger);
            for (int chart = 0; larger > shift && chart < sums.length; chart++) {
                sums[chart] = sums[chart].empty().add(factor, sums[chart]);
                squares[chart] *= factor * factor;
            }
            shift = larger;
        }
    }

    QmcRun(RunContext run, Approximation approximation) {
        this.run = run;
        this.approximation = approximation;
        problem = run.problem();
        sobol = new ScrambledSobol(problem.prior().dimension());
        points = new int[approximation.charts()];
        RandomGenerator random = run.random("qmc");
        seeds = Stream.generate(() -> random.longs(points.length).toArray())
                .limit(SCRAMBLINGS)
                .toArray(long[][]::new);
    }

    Estimate estimate() {
        Estimate.Builder estimate = Verdicts.tooFewSolves();
        // Until it is measured; a search along a ridge seldom takes a third of the steps that it may.
        double solvesPerDraw = 1 + (approximation.mostSolvesPerDraw() - 1) / 3.0;
        for (long total = FIRST_POINTS; total <= 1 << 29; total *= 2) {
            int[] wanted = allot(total);
            boolean doubles = affords(wanted, solvesPerDraw);
            // A near miss is worth what is left of the budget, though the points are then no single net.
            double error = estimate.build().errorEstimate();
            for (int eighths = 7;
                    eighths > 0
                            && !affords(wanted, solvesPerDraw)
                            && error < 2 * run.goal().tolerance();
                    eighths--) {
                int part = eighths;
                Arrays.setAll(wanted, chart -> points[chart] + (int) ((long) points[chart] * part / 8));
            }
            long more = drawsTo(wanted);
            long before = run.evaluator().solves();
            if (!affords(wanted, solvesPerDraw) || !extend(wanted)) {
                break;
            }
            solvesPerDraw =
                    more == 0 ? solvesPerDraw : (double) (run.evaluator().solves() - before) / (double) more;
            estimate = assess();
            if (!doubles || estimate.build().stop() != Estimate.Stop.BUDGET_SPENT) {
                break;
            }
        }
        return estimate.draws(problem, kept)
                .table(Table.convergence("draws", history))
                .build();
    }

    private long drawsTo(int[] wanted) {
        return SCRAMBLINGS
                * IntStream.range(0, wanted.length)
                        .mapToLong(chart -> (long) wanted[chart] - points[chart])
                        .sum();
    }

    private boolean affords(int[] wanted, double solvesPerDraw) {
        double reserve = (FIRST_POINTS + points.length) * (double) approximation.mostSolvesPerDraw();
        return (double) drawsTo(wanted) * solvesPerDraw + reserve
                <= (double) run.evaluator().remaining();
    }

    /** A power of two for each chart, near its share of the total. */
    private int[] allot(long total) {
        return IntStream.range(0, points.length)
                .map(chart ->
                        Math.max(2, Integer.highestOneBit((int) (1.4 * (double) total * approximation.share(chart)))))
                .toArray();
    }

    /** False if the solves ran out on the way. */
    private boolean extend(int[] wanted) {
        if (scramblings.isEmpty()) {
            List<Draw> pilot = approximation.sample(FIRST_POINTS, run, run.random("qmc centre"));
            MomentSums about = new MomentSums(problem, Draws.heaviest(pilot)).withKnownParameters();
            Stream.generate(() -> new Scrambling(about)).limit(SCRAMBLINGS).forEach(scramblings::add);
        }
        boolean keeps =
                kept.isEmpty() || SCRAMBLINGS * (long) Arrays.stream(wanted).sum() <= 1.5 * Sample.wanted(problem);
        if (run.forEachTask(SCRAMBLINGS, s -> extend(s, wanted, keeps)).contains(false)) {
            return false;
        }
        System.arraycopy(wanted, 0, points, 0, wanted.length);
        if (keeps) {
            kept = scramblings.stream()
                    .flatMap(scrambling -> IntStream.range(0, points.length)
                            .boxed()
                            .flatMap(chart -> scrambling.draws.get(chart).stream()
                                    .map(draw -> draw.scaled(Math.log(weightOf(chart))))))
                    .toList();
        }
        return true;
    }

    private boolean extend(int scrambling, int[] wanted, boolean keeps) {
        int width = Math.max(BLOCK, run.goal().batchWidth());
        for (int chart = 0; chart < points.length; chart++) {
            for (int first = points[chart], count; first < wanted[chart]; first += count) {
                long affordable = run.evaluator().isSurrogate()
                        ? (Verdicts.isOver(run) ? 0 : width)
                        : run.evaluator().remaining() / approximation.mostSolvesPerDraw();
                count = (int) Math.min(Math.min(width, affordable), wanted[chart] - first);
                if (count <= 0) {
                    return false;
                }
                List<Draw> block = approximation.draw(chart, inputs(scrambling, chart, first, count), run.evaluator());
                scramblings.get(scrambling).add(chart, block);
                if (keeps) {
                    scramblings.get(scrambling).draws.get(chart).addAll(block);
                }
            }
        }
        return true;
    }

    private double[][] inputs(int scrambling, int chart, int first, int count) {
        int[] order = approximation.byImportance(chart);
        boolean[] normal = new boolean[order.length];
        for (int k = 0; k < order.length; k++) {
            normal[k] = approximation.input(problem.prior(), chart, order[k]) == StandardVariable.NORMAL;
        }
        double[][] inputs = new double[count][order.length];
        double[] unit = new double[order.length];
        for (int i = 0; i < count; i++) {
            sobol.write(first + i, seeds[scrambling][chart], unit);
            for (int k = 0; k < order.length; k++) {
                inputs[i][order[k]] = normal[k] ? Normal.quantileOf(unit[k]) : 2 * unit[k] - 1;
            }
        }
        return inputs;
    }

    private double weightOf(int chart) {
        return approximation.share(chart) / points[chart] / SCRAMBLINGS;
    }

    private Estimate.Builder assess() {
        double shift = scramblings.stream()
                .mapToDouble(scrambling -> scrambling.shift)
                .max()
                .orElseThrow();
        MomentSums total = scramblings.getFirst().sums[0].empty();
        List<MomentSums> replicates = new ArrayList<>();
        double squares = 0;
        for (Scrambling scrambling : scramblings) {
            scrambling.shiftTo(shift);
            MomentSums replicate = total.empty();
            for (int chart = 0; chart < points.length; chart++) {
                replicate.add(weightOf(chart), scrambling.sums[chart]);
                squares += weightOf(chart) * weightOf(chart) * scrambling.squares[chart];
            }
            replicates.add(replicate);
            total.add(1, replicate);
        }
        long draws = SCRAMBLINGS * Arrays.stream(points).asLongStream().sum();
        double effective = total.mass() * total.mass() / squares;
        double error = Math.max(
                Math.max(
                        total.errorBound(run.goal(), replicates, STANDARD_ERRORS),
                        tails.bound(run.goal(), total, replicates, (double) draws)),
                effective >= LEAST_EFFECTIVE ? 0 : 1 + run.goal().tolerance());
        double logZ = Math.log(total.mass()) + shift;
        history.add(new double[] {(double) draws, (double) run.evaluator().solves(), logZ, error});
        run.progress(error);
        String account = String.format(
                Locale.ROOT, "%d scramblings of %,d points in all agree to %.1e", SCRAMBLINGS, draws, error);
        return total.describe(Verdicts.of(run, approximation, account, error)).logZ(logZ);
    }
}
