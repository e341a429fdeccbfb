package dev.quadrille.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.BatchSimulator;
import dev.quadrille.api.model.FieldSimulator;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * What the engine relies on in a model. Extend it in a test:
 *
 * <pre>{@code
 * class DecayTest extends ForwardModelContract {
 *     public ForwardModel plugin() { return new Decay(); }
 *
 *     protected ModelSetup setup() {
 *         return Setups.model(Map.of(), List.of(Map.of("t", 0.5)), new Interval(0, 2));
 *     }
 * }
 * }</pre>
 */
public abstract class ForwardModelContract implements PluginContract {
    private static final int POINTS = 11;
    private static final int THREADS = 4;
    private static final long RACE_NANOS = 200_000_000;

    /** Of differences, as a share of a parameter's range. */
    private static final double STEP = 2e-4;

    private final List<AutoCloseable> opened = new ArrayList<>();

    @Override
    public abstract ForwardModel plugin();

    /** A small study, which is solved some hundred times at random points of its support. */
    protected abstract ModelSetup setup();

    @Test
    public void declaresItsSettingsAndProbeColumns() {
        PluginContract.assertExplained(plugin().probeColumns());
        setup().settings().only(plugin().settings());
        if (!plugin().acceptsOtherColumns()) {
            setup().probes().forEach(probe -> probe.only(plugin().probeColumns()));
        }
    }

    @Test
    public void namesEachParameterOnce() {
        Set<String> names = new HashSet<>();
        for (Parameter parameter : prepare().parameters()) {
            assertTrue(!parameter.name().isBlank() && names.add(parameter.name()), parameter + " needs its own name");
            assertTrue(Double.isFinite(parameter.nominal()), parameter + " needs a finite nominal value");
        }
    }

    @Test
    public void givesAFiniteOutputAndAnAccuracyForEachProbe() {
        Simulator simulator = prepare();
        for (double[] outputs : solveEach(simulator, points(simulator, POINTS))) {
            assertEquals(setup().probes().size(), outputs.length, "the number of outputs");
            for (int i = 0; i < outputs.length; i++) {
                assertTrue(Double.isFinite(outputs[i]), "output " + i + " is " + outputs[i]);
                double error = simulator.accuracy(i).at(outputs[i]);
                assertTrue(Double.isFinite(error) && error >= 0, "the accuracy of output " + i + " is " + error);
            }
        }
    }

    @Test
    public void outputsDependOnThePointAlone() {
        Simulator simulator = prepare();
        double[][] points = points(simulator, POINTS);
        double[][] expected = solveEach(simulator, points);
        assertArrayEquals(points(simulator, POINTS), points, "a solve changed its point");
        for (Simulator again : List.of(simulator, prepare())) {
            for (int i = points.length - 1; i >= 0; i--) {
                double[] outputs = again.solve(points[i]);
                Arrays.fill(outputs, Double.NaN); // they belong to the caller
                assertArrayEquals(expected[i], again.solve(points[i]), "solved again in another order");
            }
        }
    }

    @Test
    public void threadsShareASimulator() throws Exception {
        Simulator alone = prepare();
        double[][] points = points(alone, POINTS);
        double[][] expected = solveEach(alone, points);
        Simulator shared = prepare();
        long end = System.nanoTime() + RACE_NANOS;
        // Each thread starts at another point, and goes on for long enough that even the quickest solves overlap.
        IntFunction<Callable<Boolean>> race = first -> () -> {
            for (int k = 0; k < 4 * POINTS || System.nanoTime() - end < 0; k++) {
                int i = (int) ((first + (long) k) % POINTS);
                if (!Arrays.equals(expected[i], shared.solve(points[i]))) {
                    return false;
                }
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Boolean> agreed :
                    threads.invokeAll(IntStream.range(0, THREADS).mapToObj(race).toList())) {
                assertTrue(agreed.get(), "outputs change when threads solve at once; keep work arrays within a solve");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    public void batchesGiveTheBitsOfSinglePoints() {
        if (!(prepare() instanceof BatchSimulator simulator)) {
            return;
        }
        int lanes = simulator.lanes();
        assertTrue(lanes >= 1, "there are " + lanes + " lanes");
        double[][] points = points(simulator, 2 * lanes + 2);
        double[][] expected = solveEach(simulator, points);
        for (int size : new int[] {0, lanes - 1, lanes, lanes + 1, 2 * lanes + 1}) {
            int from = points.length - size;
            assertArrayEquals(
                    Arrays.copyOfRange(expected, from, points.length),
                    simulator.solveAll(Arrays.copyOfRange(points, from, points.length)),
                    "a batch of " + size);
        }
    }

    @Test
    public void derivativesMatchDifferences() {
        if (!(prepare() instanceof AdjointSimulator simulator)) {
            return;
        }
        List<Interval> ranges = ranges(simulator);
        if (ranges.stream().anyMatch(range -> width(range) == 0)) {
            throw new AssertionError("differences need room; give each parameter a range in setup()");
        }
        double[] point = points(simulator, 1)[0];
        double[] steps = new double[point.length];
        for (int j = 0; j < point.length; j++) {
            Interval range = ranges.get(j);
            steps[j] = STEP * width(range);
            point[j] = new Interval(range.lower() + 2 * steps[j], range.upper() - 2 * steps[j]).clamp(point[j]);
        }
        AdjointContract.check(simulator, point, steps, derivativeTolerance());
    }

    /** The error allowed in a derivative, relative to the largest of the same output. */
    protected double derivativeTolerance() {
        return 1e-5;
    }

    @Test
    public void fieldsFollowTheProbesAndLeaveTheirBits() {
        if (!(prepare() instanceof FieldSimulator simulator)) {
            return;
        }
        List<FieldSimulator.Offer> offers = new ArrayList<>(simulator.fields());
        Collections.reverse(offers);
        Simulator withAll = simulator.withFields(
                offers.stream().map(FieldSimulator.Offer::name).toList());
        for (double[] point : points(simulator, POINTS)) {
            double[] probes = simulator.solve(point);
            double[] all = withAll.solve(point);
            assertArrayEquals(probes, Arrays.copyOf(all, probes.length), "the probes beside the fields");
            int first = probes.length;
            for (FieldSimulator.Offer offer : offers) {
                double[] alone = simulator.withFields(List.of(offer.name())).solve(point);
                int end = first + offer.shape().size();
                assertArrayEquals(
                        Arrays.copyOfRange(alone, probes.length, alone.length),
                        Arrays.copyOfRange(all, first, end),
                        "the field " + offer.name());
                first = end;
            }
            assertEquals(first, all.length, "the number of outputs with every field");
            for (int i = 0; i < all.length; i++) {
                assertTrue(
                        Double.isFinite(withAll.accuracy(i).at(all[i])),
                        "output " + i + " or its accuracy is not finite");
            }
        }
    }

    @AfterEach
    public void closeSimulators() throws Exception {
        for (AutoCloseable simulator : opened) {
            simulator.close();
        }
        opened.clear();
    }

    private Simulator prepare() {
        Simulator simulator = plugin().prepare(setup());
        if (simulator instanceof AutoCloseable closeable) {
            opened.add(closeable);
        }
        return simulator;
    }

    /** Each parameter's support; an unbounded one is cut near the nominal value. */
    private List<Interval> ranges(Simulator simulator) {
        List<Parameter> parameters = simulator.parameters();
        List<Interval> supports = setup().supportOf(parameters);
        List<Interval> ranges = new ArrayList<>();
        for (int j = 0; j < parameters.size(); j++) {
            Interval support = supports.get(j);
            double centre = support.clamp(parameters.get(j).nominal());
            ranges.add(new Interval(
                    Double.isFinite(support.lower()) ? support.lower() : centre - 1,
                    Double.isFinite(support.upper()) ? support.upper() : centre + 1));
        }
        return ranges;
    }

    /** Seeded points within the ranges. */
    private double[][] points(Simulator simulator, int count) {
        List<Interval> ranges = ranges(simulator);
        SplittableRandom random = new SplittableRandom(1);
        double[][] points = new double[count][ranges.size()];
        for (int j = 0; j < ranges.size(); j++) {
            for (double[] point : points) {
                point[j] = ranges.get(j).lower() + width(ranges.get(j)) * random.nextDouble();
            }
        }
        return points;
    }

    private static double width(Interval range) {
        return range.upper() - range.lower();
    }

    private static double[][] solveEach(Simulator simulator, double[][] points) {
        return Arrays.stream(points).map(simulator::solve).toArray(double[][]::new);
    }
}
