package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.Reading;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.TallQr;
import dev.quadrille.numerics.dense.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * One adjoint sweep for each sensor gives all its rows of A, since the model does not change in time. The sweeps' vectors
 * are reduced to their coordinates in one orthonormal basis, and from then on no product touches the mesh.
 */
public final class SweepRoute implements Route {
    private static final int GROUP_VECTORS = 256;
    private static final int PART_NODES = 8192;

    /**
     * A sweep whose vectors have been multiplied by S'.
     *
     * @param means the products of the vectors, before that, with the prior's mean
     */
    private record Block(Sensor sensor, Sweeper.Sweep sweep, double[] means) {}

    private final Dynamics dynamics;
    private final boolean source;
    private final Sweeper sweeper;
    private final List<Block> dataBlocks;
    private final double[][] dataVectors;

    /** @param accuracy the error allowed in a sweep's vectors, relative to its first */
    public SweepRoute(Dynamics dynamics, double accuracy) {
        this.dynamics = dynamics;
        source = dynamics.model.sourceIsUnknown();
        List<Sensor> sensors = Sensor.of(dynamics.data, 0, source);
        boolean evolves = sensors.stream().anyMatch(sensor -> sensor.last() > 0);
        sweeper = new Sweeper(dynamics, evolves ? sensors : Sensor.of(dynamics.model.readings(), 0, source), accuracy);
        dataBlocks = sweeper.sweep(sensors, this::block);
        dataVectors = vectors(dataBlocks);
    }

    /** About the number of sparse solves, or as much work, that this route would take; infinite if it needs too much memory. */
    public static double cost(Dynamics dynamics) {
        double solves = 0;
        double vectors = 0;
        for (Sensor sensor : Sensor.of(dynamics.data, 0, dynamics.model.sourceIsUnknown())) {
            solves += Math.min(sensor.last(), 2 * Sweeper.TYPICAL_RANK);
            vectors += vectorCount(sensor);
        }
        boolean fits = vectors * (dynamics.size + 8 * vectors + 4 * dynamics.slices) < 1e9;
        double products =
                Math.min(dynamics.data.size(), 1000) * 2.0 * dynamics.slices * Math.min(vectors, dynamics.size);
        return fits ? solves + vectors * (vectors + products / dynamics.size) / 200 : Double.POSITIVE_INFINITY;
    }

    private static int vectorCount(Sensor sensor) {
        return Math.min(sensor.steps().cardinality(), Sweeper.TYPICAL_RANK);
    }

    @Override
    public String name() {
        return "sweeps";
    }

    @Override
    public double rounding() {
        return 4 * Math.ulp(1.0);
    }

    @Override
    public boolean consistent() {
        return true;
    }

    @Override
    public int groupSize(List<Reading> further) {
        int count = Math.min(further.size(), 16 * GROUP_VECTORS);
        while (count > 1
                && Sensor.of(further.subList(0, count), 0, source).stream()
                                .mapToInt(SweepRoute::vectorCount)
                                .sum()
                        > GROUP_VECTORS) {
            count /= 2;
        }
        return count;
    }

    @Override
    public double[][] expand(double[][] coordinates) {
        return dynamics.root(Vectors.combinations(coordinates, dataVectors, dynamics.size), false);
    }

    @Override
    public double[] dataOf(IntFunction<double[]> standard) {
        if (source) {
            return dynamics.stepData(standard);
        }
        return read(dataBlocks, dynamics.data, new double[][] {
            Vectors.dots(dataVectors, dataVectors.length, standard.apply(0))
        });
    }

    @Override
    public Outputs with(List<Reading> further) {
        List<Reading> readings = dynamics.dataAnd(further);
        List<Block> blocks = new ArrayList<>(dataBlocks);
        blocks.addAll(sweeper.sweep(Sensor.of(readings, dynamics.data.size(), source), this::block));
        double[][] coordinates = coordinates(vectors(blocks));
        Reduced all = new Reduced(blocks, readings, coordinates);
        Reduced data = new Reduced(dataBlocks, dynamics.data, Arrays.copyOf(coordinates, dataVectors.length));
        return new Outputs() {
            @Override
            public Response respond(double[] weights, boolean outputsWanted) {
                dynamics.work.pause();
                return (weights.length == dynamics.data.size() ? data : all).respond(weights, outputsWanted);
            }

            @Override
            public Response atPriorMean() {
                double[][] means = new double[dynamics.slices][];
                Arrays.fill(
                        means,
                        blocks.stream()
                                .flatMapToDouble(block -> Arrays.stream(block.means))
                                .toArray());
                double error = all.rowError * Vectors.norm(dynamics.priorMean) * Math.sqrt(dynamics.slices);
                return new Response(read(blocks, readings, means), 0, 0, error, _ -> new double[0]);
            }
        };
    }

    /** Parts of the mesh are reduced side by side, and then their coordinates together. */
    private double[][] coordinates(double[][] vectors) {
        int parts = dynamics.size / Math.max(PART_NODES, 16 * vectors.length);
        if (parts < 2) {
            return TallQr.coordinates(vectors, dynamics.work::pause);
        }
        IntUnaryOperator start = part -> (int) ((long) dynamics.size * part / parts);
        List<double[][]> reduced = dynamics.work.inParallel(
                parts,
                part -> TallQr.coordinates(
                        Arrays.stream(vectors)
                                .map(vector ->
                                        Arrays.copyOfRange(vector, start.applyAsInt(part), start.applyAsInt(part + 1)))
                                .toArray(double[][]::new),
                        () -> {}));
        double[][] joined = new double[vectors.length][];
        Arrays.setAll(
                joined,
                k -> reduced.stream()
                        .flatMapToDouble(part -> Arrays.stream(part[k]))
                        .toArray());
        return TallQr.coordinates(joined, dynamics.work::pause);
    }

    private Block block(Sensor sensor, Sweeper.Sweep sweep) {
        double[][] vectors = sweep.vectors();
        return new Block(
                sensor,
                new Sweeper.Sweep(dynamics.root(vectors, true), sweep.coordinates(), sweep.error()),
                Vectors.dots(vectors, vectors.length, dynamics.priorMean));
    }

    private static double[][] vectors(List<Block> blocks) {
        return blocks.stream()
                .flatMap(block -> Arrays.stream(block.sweep.vectors()))
                .toArray(double[][]::new);
    }

    /** The outputs, from each slice's products with the blocks' vectors. */
    private double[] read(List<Block> blocks, List<Reading> readings, double[][] products) {
        double[] outputs = new double[readings.size()];
        exchange(blocks, readings, products, outputs, false);
        return outputs;
    }

    /** Adds to the outputs what they read of the slices, or does the transpose of that. */
    private void exchange(
            List<Block> blocks, List<Reading> readings, double[][] slices, double[] outputs, boolean transposed) {
        int offset = 0;
        for (Block block : blocks) {
            double[][] p = block.sweep.coordinates();
            for (int output : block.sensor.outputs()) {
                Reading reading = readings.get(output);
                boolean spread = source && !reading.ofSource();
                for (int step = reading.firstStep(); step <= reading.lastStep(); step++) {
                    double share = reading.share(step) * (spread ? dynamics.model.stepLength() : 1);
                    // The state at step n takes f_k through p_(n - k + 1), and q_0 through p_n.
                    for (int slice = reading.ofSource() ? step - 1 : 0; slice < (source ? step : 1); slice++) {
                        double[] row = p[reading.ofSource() ? 0 : step - slice];
                        if (transposed) {
                            add(slices[slice], offset, share * outputs[output], row);
                        } else {
                            outputs[output] += share * dot(slices[slice], offset, row);
                        }
                    }
                }
            }
            offset += block.sweep.vectors().length;
        }
    }

    private static void add(double[] x, int offset, double weight, double[] row) {
        for (int k = 0; k < row.length && weight != 0; k++) {
            x[offset + k] += weight * row[k];
        }
    }

    private static double dot(double[] x, int offset, double[] row) {
        double sum = 0;
        for (int k = 0; k < row.length; k++) {
            sum += x[offset + k] * row[k];
        }
        return sum;
    }

    /** Some outputs, with their vectors' coordinates. */
    private final class Reduced {
        private final List<Block> blocks;
        private final List<Reading> readings;
        private final double[][] coordinates;
        private final double[][] transposed;

        /** Bounds the norm of the error in any row of A. */
        private final double rowError;

        Reduced(List<Block> blocks, List<Reading> readings, double[][] padded) {
            this.blocks = blocks;
            this.readings = readings;
            int rank = padded.length == 0 ? 0 : Math.min(padded.length, padded[0].length);
            coordinates = Matrices.block(padded, 0, padded.length, 0, rank);
            transposed = Matrices.transpose(coordinates, rank);
            double error = blocks.stream()
                    .mapToDouble(block -> block.sweep.error())
                    .max()
                    .orElse(0);
            rowError = error * (source ? Math.max(1, dynamics.model.stepLength() * Math.sqrt(dynamics.slices)) : 1);
        }

        Response respond(double[] weights, boolean outputsWanted) {
            double[][] slices = new double[dynamics.slices][coordinates.length];
            exchange(blocks, readings, slices, weights, true);
            double[][] standard = Vectors.combinations(slices, coordinates, transposed.length);
            double norm = Vectors.norm(standard);
            double[] outputs = outputsWanted
                    ? read(blocks, readings, Vectors.combinations(standard, transposed, coordinates.length))
                    : new double[0];
            double error = rowError * dynamics.priorNorm;
            double total = Math.sqrt(weights.length) * Vectors.norm(weights);
            return new Response(
                    outputs,
                    norm * norm,
                    error * total,
                    error * norm,
                    slice -> Arrays.copyOf(slices[slice], dataVectors.length));
        }
    }
}
