package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.SolveException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** Turns a command line into an exit status. */
public final class Launcher {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int NOT_CONVERGED = 3;

    private final Path bundles;
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;

    /**
     * @param bundles the folder of the bundles that every command has
     * @param terminal whether {@code err} can show a progress bar
     */
    public Launcher(Path bundles, PrintWriter out, PrintWriter err, boolean terminal) {
        this.bundles = bundles;
        this.out = out;
        this.err = err;
        this.terminal = terminal;
    }

    /** The script sets {@code quadrille.bundles} and {@code quadrille.terminal}. */
    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        // Whatever a plugin prints must not end up in the JSON.
        System.setOut(System.err);
        Launcher launcher = new Launcher(
                Path.of(System.getProperty("quadrille.bundles", "bundles")),
                out,
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                Boolean.getBoolean("quadrille.terminal"));
        System.exit(launcher.execute(arguments));
    }

    public int execute(String... arguments) {
        try (Interruption interruption = new Interruption();
                Container container = new Container(bundles)) {
            int status =
                    new Commands(container, out, () -> new ProgressBar(err, terminal, interruption)).execute(arguments);
            if (out.checkError()) {
                throw new IOException("standard output could not be written");
            }
            return status;
        } catch (CommandLine.ParameterException e) {
            err.println("error: " + e.getMessage());
            CommandLine.UnmatchedArgumentException.printSuggestions(e, err);
            err.println("See `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
            return BAD_INPUT;
        } catch (InputException e) {
            return fail(e, e.getMessage(), BAD_INPUT);
        } catch (SolveException | CancellationException | IOException | UncheckedIOException e) {
            return fail(e, e.getMessage(), FAILED);
        } catch (OutOfMemoryError e) {
            return fail(
                    e, "out of memory; make the study smaller, or allow more, as in QUADRILLE_OPTS=-Xmx32g", FAILED);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            return fail(
                    e,
                    e + "\nThis is a fault in Quadrille or a plugin. For its stack trace, set"
                            + " QUADRILLE_OPTS=-Dorg.slf4j.simpleLogger.log.dev.quadrille=debug",
                    FAILED);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private int fail(Throwable cause, @Nullable String message, int status) {
        err.println("error: " + message);
        LoggerFactory.getLogger(Launcher.class).debug("The command failed", cause);
        return status;
    }
}
