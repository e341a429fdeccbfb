package dev.quadrille.command;

import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.opaque.ExternalModel;
import dev.quadrille.numerics.opaque.ParameterList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;

/** Runs the program at a point, and reads its numbers. */
final class CommandSimulator implements Simulator {
    private static final long LARGEST_OUTPUT = 1L << 30;
    private static final long POLL_MILLIS = 200;
    private static final int INTERRUPTED_STATUS = 130;

    private final Program program;
    private final Stamps stamps;
    private final List<Parameter> parameters;
    private final int outputs;
    private final int[] places;
    private final Duration timeout;
    private final Accuracy accuracy;
    private final OptionalInt concurrency;
    private final Optional<Path> scratch;

    CommandSimulator(ModelSetup setup) {
        Settings settings = setup.settings();
        program = new Program(settings);
        stamps = program.stamps();
        parameters = settings.get(ParameterList.SETTING);
        Optional<Integer> stated = settings.get(CommandModel.OUTPUTS);
        places = ExternalModel.places(setup.probes(), stated.orElse(ExternalModel.MOST_OUTPUTS));
        outputs = stated.orElseGet(() -> Arrays.stream(places).max().orElse(-1) + 1);
        timeout = settings.get(ExternalModel.TIMEOUT);
        accuracy = settings.get(ExternalModel.ACCURACY);
        concurrency =
                settings.get(CommandModel.CONCURRENCY).map(OptionalInt::of).orElseGet(OptionalInt::empty);
        scratch = settings.get(CommandModel.SCRATCH);
        try {
            if (scratch.isPresent()) {
                Files.createDirectories(scratch.get());
            }
        } catch (IOException e) {
            throw settings.error(CommandModel.SCRATCH, "cannot be made a folder; choose another (" + e + ")");
        }
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public Accuracy accuracy(int output) {
        return accuracy;
    }

    @Override
    public OptionalInt concurrency() {
        return concurrency;
    }

    @Override
    public double[] solve(double[] point) {
        try (SolveFolder folder = new SolveFolder(scratch)) {
            try {
                run(point, folder);
                double[] numbers = read(folder);
                stamps.requireUnchanged();
                return ExternalModel.pick(numbers, places);
            } catch (SolveException e) {
                stamps.requireUnchanged();
                throw new SolveException(program.name() + " " + e.getMessage() + folder.postMortem(), e);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the run was cancelled");
        } catch (IOException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("the run was cancelled");
            }
            throw new UncheckedIOException(program.name() + " could not be run: " + e, e);
        }
    }

    /** The streams are files, so no pipe can fill up, and no child that outlives the program can hold one open. */
    private void run(double[] point, SolveFolder folder) throws IOException, InterruptedException {
        Files.writeString(
                folder.input(),
                Arrays.stream(point).mapToObj(Double::toString).collect(Collectors.joining(" ", "", "\n")));
        ProcessBuilder command = program.layOut(Files.createDirectory(folder.work()), point)
                .redirectInput(folder.input().toFile())
                .redirectOutput(folder.output().toFile())
                .redirectError(folder.errors().toFile());
        try (ProcessTree tree = new ProcessTree(command)) {
            long deadline = System.nanoTime() + timeout.toNanos();
            while (!tree.awaitEnd(Math.min(POLL_MILLIS, timeout.toMillis()))) {
                if (System.nanoTime() - deadline > 0) {
                    throw new SolveException(ExternalModel.tookTooLong(timeout));
                }
                if (Files.size(folder.output()) + Files.size(folder.errors()) > LARGEST_OUTPUT) {
                    throw new SolveException("printed more than 1 GB and was stopped; make it print less");
                }
            }
            if (tree.status() == INTERRUPTED_STATUS) {
                // Ctrl-C reaches the program before it reaches this thread, and is no failure of the model.
                Thread.sleep(POLL_MILLIS);
            }
            if (tree.status() != 0) {
                throw new SolveException("ended with status " + tree.status());
            }
        }
    }

    private double[] read(SolveFolder folder) throws IOException {
        Optional<Path> named = program.outputFile();
        Path file = named.map(folder.work()::resolve).orElseGet(folder::output);
        String source = named.map(Path::toString).orElse("its standard output");
        if (!Files.isRegularFile(file)) {
            throw new SolveException("left no file " + source + " in its working folder; see model.output-file");
        }
        if (Files.size(file) > LARGEST_OUTPUT) {
            throw new SolveException("left more than 1 GB in " + source + "; make it write less");
        }
        double[] numbers = Numbers.read(file, source);
        if (numbers.length != outputs && outputs > 0) {
            String counts = " numbers in " + source + ": " + numbers.length + ", not " + outputs;
            throw new SolveException(
                    numbers.length < outputs
                            ? "gave too few" + counts
                            : "gave too many" + counts + "; if all are outputs, set model.outputs = " + numbers.length);
        }
        return numbers;
    }
}
