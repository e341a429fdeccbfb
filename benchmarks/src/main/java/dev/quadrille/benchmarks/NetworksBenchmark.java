package dev.quadrille.benchmarks;

import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.study.OpenModel;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.massaction.ode.OdeSimulator;
import dev.quadrille.massaction.ode.PeerNetwork;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * Times reaction networks beside CVODE, at equal error. SUNDIALS names the folder where that is installed with KLU, and
 * PETAB the Benchmark-Models folder of the PEtab benchmark collection. Arguments choose among the problems.
 */
public final class NetworksBenchmark {
    private static final double[] ERRORS = {1e-5, 1e-7};
    private static final double[] TOLERANCES = {1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10};
    /** CVODE's absolute tolerances, over its relative one and the least initial value. */
    private static final double[] ABSOLUTE = {1e-2, 1e-5, 1e-8};
    /** Dense elimination of more states than this takes many times as long as KLU. */
    private static final int MOST_DENSE = 100;

    private static final Path FOLDER = Path.of("benchmarks/target");
    private static final StudyRunner RUNNER = StudyRunner.load();

    /** The seconds that a solve takes, by the error that it has. */
    private record Curve(TreeMap<Double, Double> seconds) {
        Curve() {
            this(new TreeMap<>());
        }

        /** Linear between the logarithms; infinite where the error was never reached. */
        double at(double error) {
            Map.Entry<Double, Double> finer = seconds.floorEntry(error);
            Map.Entry<Double, Double> coarser = seconds.higherEntry(error);
            if (finer == null || coarser == null) {
                return finer == null ? Double.POSITIVE_INFINITY : finer.getValue();
            }
            double share = Math.log(error / finer.getKey()) / Math.log(coarser.getKey() / finer.getKey());
            return finer.getValue() * Math.pow(coarser.getValue() / finer.getValue(), share);
        }

        boolean isLongEnough() {
            return Double.isFinite(at(ERRORS[ERRORS.length - 1]));
        }
    }

    private final Path study;
    private final double[][] points;
    /** The first few points, at which errors are measured and single solves timed. */
    private final double[][] checked;

    private final double[][] exact;
    private final PeerNetwork peer;

    private NetworksBenchmark(Path study, int batch, int few) {
        this.study = study;
        OdeSimulator finest = simulator(1e-10);
        SplittableRandom random = new SplittableRandom(1);
        points = new double[batch][];
        Arrays.setAll(
                points,
                _ -> finest.parameters().stream()
                        .mapToDouble(Parameter::nominal)
                        .map(nominal -> nominal * random.nextDouble(0.9, 1.1))
                        .toArray());
        checked = Arrays.copyOf(points, few);
        exact = finest.solveAll(checked);
        peer = new PeerNetwork(finest, checked);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        System.out.println("problem    error  batch, us  alone, us  CVODE, us  ratios           CVODE's best settings");
        for (String name : args.length > 0 ? List.of(args) : List.of("Robertson", "Boehm", "Chen")) {
            NetworksBenchmark benchmark = switch (name) {
                case "Robertson" -> new NetworksBenchmark(Path.of("benchmarks/studies/robertson.toml"), 256, 16);
                case "Boehm" -> new NetworksBenchmark(petab("Boehm_JProteomeRes2014"), 256, 16);
                case "Chen" -> new NetworksBenchmark(petab("Chen_MSB2009"), 16, 1);
                default -> throw new IllegalArgumentException("choose among Robertson, Boehm and Chen");
            };
            benchmark.compare(name);
        }
    }

    private static Path petab(String problem) {
        String folder = Objects.requireNonNull(System.getenv("PETAB"), "set PETAB to the folder of the problems");
        return Path.of(folder, problem, problem + ".yaml");
    }

    private OdeSimulator simulator(double tolerance) {
        try (OpenModel model = RUNNER.openModel(RUNNER.read(study, List.of("model.relative-tolerance=" + tolerance)))) {
            return (OdeSimulator) model.simulator();
        }
    }

    private void compare(String name) throws IOException, InterruptedException {
        Curve batch = new Curve();
        Curve alone = new Curve();
        for (int k = 0; k < TOLERANCES.length && !batch.isLongEnough(); k++) {
            OdeSimulator simulator = simulator(TOLERANCES[k]);
            double together = Timing.fastest(k == 0 ? 3 : 1, () -> simulator.solveAll(points));
            double apart = Timing.fastest(0.3, () -> Arrays.stream(checked).forEach(simulator::solve));
            double error = error(simulator.solveAll(checked));
            batch.seconds.put(error, together / points.length);
            alone.seconds.put(error, apart / checked.length);
        }
        Map<String, Curve> cvode = cvode();
        for (double error : ERRORS) {
            Map.Entry<String, Curve> best = cvode.entrySet().stream()
                    .min(Map.Entry.comparingByValue((a, b) -> Double.compare(a.at(error), b.at(error))))
                    .orElseThrow();
            double theirs = best.getValue().at(error);
            System.out.printf(
                    "%-10s %.0e %10.1f %10.1f %10.1f  %5.1f and %4.1f   %s%n",
                    name,
                    error,
                    1e6 * batch.at(error),
                    1e6 * alone.at(error),
                    1e6 * theirs,
                    theirs / batch.at(error),
                    theirs / alone.at(error),
                    best.getKey());
        }
    }

    private Map<String, Curve> cvode() throws IOException, InterruptedException {
        String program = compilePeer();
        Path input = Files.writeString(FOLDER.resolve("network.txt"), peer.input());
        Map<String, Curve> curves = new TreeMap<>();
        for (String solver : peer.states() > MOST_DENSE ? List.of("klu", "klu-amd") : List.of("dense", "klu")) {
            for (double share : ABSOLUTE) {
                Curve curve = new Curve();
                for (int k = 0; k < TOLERANCES.length && !curve.isLongEnough(); k++) {
                    double relative = TOLERANCES[k] / 10;
                    double[] printed = Peer.numbers(List.of(
                            program, input.toString(), solver, "" + relative, "" + relative * share * peer.scale()));
                    if (printed[0] > 0) {
                        double[][] outputs = peer.outputs(DoubleBuffer.wrap(printed, 1, printed.length - 1));
                        curve.seconds.put(error(outputs), printed[0] / checked.length);
                    }
                }
                curves.put("%s, absolute / relative = %.0e".formatted(solver, share * peer.scale()), curve);
            }
        }
        return curves;
    }

    private String compilePeer() throws IOException, InterruptedException {
        String home =
                Objects.requireNonNull(System.getenv("SUNDIALS"), "set SUNDIALS to the folder where it is installed");
        Files.writeString(FOLDER.resolve("network.h"), peer.header());
        List<String> flags = new ArrayList<>(List.of("-I" + FOLDER, "-I" + home + "/include"));
        flags.addAll(
                List.of("-I" + home + "/include/suitesparse", "-L" + home + "/lib", "-Wl,-rpath," + home + "/lib"));
        flags.addAll(List.of("-lsundials_cvode", "-lsundials_sunlinsolklu", "-lsundials_core"));
        return Peer.compile("networks", flags);
    }

    /** The mean over the points of the worst relative error. An output counts as at least 1e-6 of the largest. */
    private double error(double[][] outputs) {
        double sum = 0;
        for (int p = 0; p < exact.length; p++) {
            double least = 1e-6 * Arrays.stream(exact[p]).map(Math::abs).max().orElseThrow();
            double worst = 0;
            for (int k = 0; k < exact[p].length; k++) {
                worst = Math.max(worst, Math.abs(outputs[p][k] - exact[p][k]) / Math.max(least, Math.abs(exact[p][k])));
            }
            sum += worst;
        }
        return sum / exact.length;
    }
}
