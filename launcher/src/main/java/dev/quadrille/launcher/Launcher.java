package dev.quadrille.launcher;

import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Failure;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Turns a command line into an exit status. */
public final class Launcher {
    private final Path bundles;
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;

    /**
     * @param bundles the folder of the bundles that every command has; beside it, {@code commands} has those of single commands
     * @param terminal whether {@code err} can show a progress bar
     */
    public Launcher(Path bundles, PrintWriter out, PrintWriter err, boolean terminal) {
        this.bundles = bundles;
        this.out = out;
        this.err = err;
        this.terminal = terminal;
    }

    /** The script sets {@code quadrille.bundles}, {@code quadrille.deploy} and {@code quadrille.terminal}. */
    public static void main(String[] arguments) {
        System.exit(ofThisProcess().execute(arguments));
    }

    static Launcher ofThisProcess() {
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
        // Whatever a plugin prints must not end up in the JSON.
        System.setOut(System.err);
        return new Launcher(
                Path.of(System.getProperty("quadrille.bundles", "bundles")),
                out,
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                Boolean.getBoolean("quadrille.terminal"));
    }

    public int execute(String... arguments) {
        String command = arguments.length == 0 ? "" : arguments[0];
        // In a session any bundle may be swapped, so each needs its own class loader.
        try (Interruption interruption = new Interruption(command.equals("run"));
                Container container = new Container(
                        bundles, command.equals("shell") ? ClassPathBundles.NONE : ClassPathBundles.ofThisProcess())) {
            ExitStatus status = new Commands(
                            container, bundles.resolveSibling("commands"), out, err, terminal, interruption)
                    .execute(List.of(arguments));
            if (out.checkError()) {
                throw new IOException("standard output could not be written");
            }
            return status.code();
        } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
            Failure failure = Failure.of(e);
            err.println("error: " + failure.message());
            LoggerFactory.getLogger(Launcher.class).debug("The command failed", e);
            return failure.status().code();
        } finally {
            out.flush();
            err.flush();
        }
    }
}
