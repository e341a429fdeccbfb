package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Problem;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.model.Fact;
import dev.quadrille.quadrature.grid.Index;
import dev.quadrille.quadrature.grid.IndexSet;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;

/**
 * All true solves of a surrogate, which are good for any data at the same probes.
 *
 * <p>Format 1, in the encoding of {@link java.io.DataOutput}: the signature and format; the fingerprint's size and pairs;
 * the numbers of variables and outputs; the terms' count, then each term's parent, dimension, node and outputs; the
 * scouts and then the samples, each as a count and then standard variables, outputs, log density and whether that covers
 * the prior; a CRC-32 of all before it.
 */
record SavedSurrogate(List<Term> terms, List<Witness> scouts, List<Witness> samples) {
    static final String FILE = "surrogate.bin";
    static final Setting<Optional<Path>> REUSE = Setting.file(
                    "reuse", "the " + FILE + " of an earlier run with the same model, prior and probes, to start from")
            .optional();

    private static final String SIGNATURE = "Quadrille surrogate";
    private static final int FORMAT = 1;
    private static final int MOST_MEGABYTES = 250;

    /** The index {@code parent} + e_dimension, with its solve; the first term is the centre. */
    record Term(int parent, int dimension, double node, double[] outputs) {}

    /** Terms in the noise's parameters are left out: they are zero, and the next study may have none. */
    static SavedSurrogate of(Problem problem, Interpolant interpolant, Audit audit) {
        int variables = problem.prior().dimension() - problem.noiseParameters();
        IndexSet indices = interpolant.indices();
        int[] numbers = new int[indices.size()];
        List<Term> terms = new ArrayList<>(
                List.of(new Term(0, 0, 0, interpolant.grid().sample(0).outputs())));
        for (int ordinal = 1; ordinal < numbers.length; ordinal++) {
            Index index = indices.get(ordinal);
            int last = index.slots() - 1;
            int dimension = index.dimensions[last];
            if (dimension < variables) {
                numbers[ordinal] = terms.size();
                terms.add(new Term(
                        numbers[index.parents[last].ordinal],
                        dimension,
                        interpolant.basis(dimension).node(index.levels[last]),
                        interpolant.grid().sample(ordinal).outputs()));
            }
        }
        return new SavedSurrogate(
                terms,
                List.copyOf(audit.scouts()),
                audit.samples().stream()
                        .filter(sample -> sample.isWhole(problem))
                        .toList());
    }

    /** Adds the file to a result, or says that it would be too large. */
    void attachTo(Estimate.Builder estimate, Problem problem) {
        double megabytes =
                1e-6 * Double.BYTES * modelOutputs(problem) * (terms.size() + scouts.size() + samples.size());
        if (megabytes <= MOST_MEGABYTES) {
            Map<String, String> fingerprint = problem.fingerprint();
            estimate.attachment(FILE, out -> write(problem, fingerprint, out));
        } else {
            estimate.fact(new Fact(
                    "estimator.unsaved-megabytes",
                    megabytes,
                    String.format(
                            Locale.ROOT,
                            "%s is left out: it would take %,.0f MB, and the limit is %d.",
                            FILE,
                            megabytes,
                            MOST_MEGABYTES)));
        }
    }

    private static int modelOutputs(Problem problem) {
        return problem.observations() + problem.predictions() - problem.derived();
    }

    private void write(Problem problem, Map<String, String> fingerprint, OutputStream target) throws IOException {
        CheckedOutputStream checked = new CheckedOutputStream(target, new CRC32());
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(checked));
        out.writeUTF(SIGNATURE);
        out.writeInt(FORMAT);
        out.writeInt(fingerprint.size());
        for (Map.Entry<String, String> part : fingerprint.entrySet()) {
            out.writeUTF(part.getKey());
            out.writeUTF(part.getValue());
        }
        int outputs = modelOutputs(problem);
        out.writeInt(problem.prior().dimension());
        out.writeInt(outputs);
        out.writeInt(terms.size());
        for (Term term : terms) {
            out.writeInt(term.parent());
            out.writeInt(term.dimension());
            out.writeDouble(term.node());
            write(term.outputs(), outputs, out);
        }
        for (List<Witness> witnesses : List.of(scouts, samples)) {
            out.writeInt(witnesses.size());
            for (Witness witness : witnesses) {
                write(witness.standard(), witness.standard().length, out);
                write(witness.solution().outputs(), outputs, out);
                out.writeDouble(witness.logDensity());
                out.writeBoolean(witness.overPrior());
            }
        }
        out.flush();
        out.writeInt((int) checked.getChecksum().getValue());
        out.flush();
    }

    private static void write(double[] values, int count, DataOutputStream out) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(count * Double.BYTES);
        bytes.asDoubleBuffer().put(values, 0, count);
        out.write(bytes.array());
    }

    /** Reads the file that a study names, with the misfits of that study's data. It spends one solve on testing it. */
    static Optional<SavedSurrogate> named(RunContext run) {
        return run.settings().get(REUSE).map(file -> {
            SavedSurrogate saved;
            try (CheckedInputStream checked =
                    new CheckedInputStream(new BufferedInputStream(Files.newInputStream(file)), new CRC32())) {
                DataInputStream in = new DataInputStream(checked);
                saved = read(run, in);
                if ((int) checked.getChecksum().getValue() != in.readInt()) {
                    throw new IOException("its checksum is wrong");
                }
            } catch (IOException _) {
                throw run.settings()
                        .error(
                                REUSE,
                                "names " + file + ", which is damaged or is not the " + FILE
                                        + " of a result folder; name such a file, or remove the key");
            }
            saved.requireSameModel(run);
            return saved;
        });
    }

    private static SavedSurrogate read(RunContext run, DataInputStream in) throws IOException {
        Problem problem = run.problem();
        if (!in.readUTF().equals(SIGNATURE)) {
            throw new IOException("it has no signature");
        }
        int format = in.readInt();
        if (format != FORMAT) {
            throw run.settings()
                    .error(
                            REUSE,
                            "has format " + format
                                    + ", which this release does not know; use the release that wrote it, or a later one");
        }
        Map<String, String> fingerprint = new HashMap<>();
        for (int parts = in.readInt(); parts > 0; parts--) {
            fingerprint.put(in.readUTF(), in.readUTF());
        }
        problem.fingerprint().forEach((part, digest) -> {
            if (!digest.equals(fingerprint.get(part))) {
                throw changed(run, part + " changed since it was saved");
            }
        });
        int variables = in.readInt();
        int dimension = problem.prior().dimension();
        if (variables < dimension - problem.noiseParameters()
                || variables > dimension + modelOutputs(problem)
                || in.readInt() != modelOutputs(problem)) {
            throw changed(run, "it has other parameters or probes");
        }
        List<Term> terms = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
            terms.add(new Term(in.readInt(), in.readInt(), in.readDouble(), read(modelOutputs(problem), in)));
        }
        List<Witness> scouts = readWitnesses(problem, variables, in);
        List<Witness> samples = readWitnesses(problem, variables, in);
        // A noise level's variable may have come, gone or changed its law, and then the samples' densities do not hold.
        boolean sameVariables = variables == dimension && problem.noiseParameters() == 0;
        return sameVariables
                ? new SavedSurrogate(terms, scouts, samples)
                : new SavedSurrogate(
                        terms, Stream.concat(scouts.stream(), samples.stream()).toList(), List.of());
    }

    private static List<Witness> readWitnesses(Problem problem, int variables, DataInputStream in) throws IOException {
        List<Witness> witnesses = new ArrayList<>();
        double[] point = new double[problem.prior().dimension()];
        for (int count = in.readInt(); count > 0; count--) {
            double[] standard = Arrays.copyOf(read(variables, in), point.length);
            Arrays.fill(standard, point.length - problem.noiseParameters(), point.length, 0);
            double[] outputs =
                    Arrays.copyOf(read(modelOutputs(problem), in), problem.observations() + problem.predictions());
            problem.prior().fromStandard(standard, point);
            problem.derive(point, outputs, problem.observations());
            witnesses.add(new Witness(
                    standard,
                    new Solution(outputs, problem.likelihood().misfit(point, outputs)),
                    in.readDouble(),
                    in.readBoolean()));
        }
        return witnesses;
    }

    private static double[] read(int count, DataInputStream in) throws IOException {
        double[] values = new double[count];
        byte[] bytes = new byte[Math.multiplyExact(count, Double.BYTES)];
        in.readFully(bytes);
        ByteBuffer.wrap(bytes).asDoubleBuffer().get(values);
        return values;
    }

    /** No fingerprint covers a model's code, so one solve is repeated. */
    private void requireSameModel(RunContext run) {
        Problem problem = run.problem();
        Optional<Witness> witness =
                Stream.concat(samples.stream(), scouts.stream()).findFirst();
        double[] standard =
                witness.map(Witness::standard).orElse(new double[problem.prior().dimension()]);
        double[] then = witness.map(one -> one.solution().outputs())
                .orElse(terms.getFirst().outputs());
        double[] now = run.evaluator()
                .solve(Points.of(problem.prior(), new double[][] {standard}))
                .getFirst()
                .outputs();
        for (int output = 0; output < modelOutputs(problem); output++) {
            if (!(Math.abs(now[output] - then[output])
                    <= 2 * problem.accuracy(output).at(now[output]))) {
                throw changed(run, "the model now gives " + now[output] + " where it gave " + then[output]);
            }
        }
    }

    /** Puts the terms into an empty interpolant. */
    void restore(RunContext run, Interpolant interpolant) {
        IndexSet indices = interpolant.indices();
        for (Term term : terms.subList(1, terms.size())) {
            Index index = indices.add(indices.get(term.parent()), term.dimension());
            if (interpolant.basis(term.dimension()).node(index.level(term.dimension())) != term.node()) {
                throw changed(run, "its points are not those of this prior");
            }
        }
        interpolant
                .grid()
                .adopt(terms.stream()
                        .map(term -> new Solution(term.outputs(), Double.NaN))
                        .toList());
    }

    private static InputException changed(RunContext run, String reason) {
        return run.settings()
                .error(
                        REUSE,
                        "cannot serve this study: " + reason
                                + "; undo that change, or remove the key to build a new surrogate");
    }
}
