package dev.quadrille.api.study;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.SolveException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Reads and runs studies with the installed plugins. Many threads may use it at once; each call holds the plugins that
 * were installed when it began.
 */
@ProviderType
public interface StudyRunner {
    /**
     * A runner for a program without OSGi. It has each {@link dev.quadrille.api.Plugin} that {@link ServiceLoader} finds
     * on the module path or class path.
     *
     * @throws IllegalStateException if the engine is on neither
     */
    static StudyRunner load() {
        return ServiceLoader.load(StudyRunner.class, StudyRunner.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("framework-engine is not on the module path or class path;"
                        + " add it, or in OSGi use the StudyRunner service"));
    }

    /**
     * Reads a TOML study, or a file that an installed {@link StudyFormat} takes. Its keys are checked when it runs.
     *
     * @param overrides each {@code dotted.key=value}; a value that is not TOML is text
     * @throws InputException if the file or an override cannot be read
     */
    Study read(Path file, List<String> overrides);

    /**
     * Estimates the posterior. The result does not depend on the number of threads, and none of them outlives the call.
     *
     * @throws InputException for a bad study, or one that is not that of the run to resume, before any solve
     * @throws java.io.UncheckedIOException if the journal cannot be written
     * @throws SolveException naming the point at which the model failed
     * @throws java.util.concurrent.CancellationException if the monitor cancels or the calling thread is interrupted
     */
    RunResult run(Study study, RunOptions options);

    /** A {@link #run(Study, RunOptions)} without a journal. */
    default RunResult run(Study study, int threads, RunMonitor monitor) {
        return run(study, RunOptions.of(threads).watchedBy(monitor));
    }

    /**
     * Begins a {@link #run} on a thread of its own, and returns at once. Any number may go on together. Each keeps the
     * JVM alive until it ends, and is cancelled if the engine's bundle stops.
     */
    RunHandle start(Study study, RunOptions options);

    default RunHandle start(Study study, int threads, RunMonitor monitor) {
        return start(study, RunOptions.of(threads).watchedBy(monitor));
    }

    /** Solves once, at {@code [solve] at} or the nominal parameters. It fails as {@link #run} does. */
    SolveResult solve(Study study);

    /**
     * Makes data for the study's probes: a solve at {@code [solve] at}, or else at a draw from the prior, plus a draw of
     * the noise. Both draws follow from the seed. It fails as {@link #run} does.
     */
    Simulation simulate(Study study);

    /**
     * Prepares the study's model for solves anywhere in its prior, or if it has none, anywhere at all.
     *
     * @throws InputException for a bad study
     */
    OpenModel openModel(Study study);

    /**
     * Prepares the study's model for a worker of a {@link Cluster}.
     *
     * @throws InputException for a bad study
     */
    Solver openSolver(Study study);

    /** The installed plugins, by kind and type. */
    List<Description> list();

    /**
     * The plugins of a type, or the study's table of that name.
     *
     * @throws InputException if there is none
     */
    List<Description> describe(String name);

    /**
     * Claims a folder for a result, making it if need be. Call this before the run, so that no solve is wasted.
     *
     * @param overwrite whether the folder may hold files; even then only those of an earlier result are replaced
     * @throws InputException if the folder is taken or cannot be written
     */
    ResultFolder claimFolder(Path folder, boolean overwrite);

    /**
     * Claims a folder so as to go on with its run, finished or not. Where none has begun, one will.
     *
     * @throws InputException if the folder is taken, cannot be written, or holds a result that no run can go on from
     */
    ResultFolder resumeFolder(Path folder);

    /** Claims a new folder in {@code parent}, named after the study and the time. */
    ResultFolder claimNewFolder(Path parent, Study study);

    /** Writes the document that {@code result.json} holds. The writer stays open, here and below. */
    void writeJson(Result result, Writer out) throws IOException;

    void writeJson(List<Description> descriptions, Writer out) throws IOException;
}
