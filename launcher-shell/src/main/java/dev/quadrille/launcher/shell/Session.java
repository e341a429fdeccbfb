package dev.quadrille.launcher.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Failure;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.felix.gogo.runtime.CommandNotFoundException;
import org.apache.felix.gogo.runtime.EOFError;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.SyntaxError;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.apache.felix.service.command.Job;
import org.jline.builtins.Options;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A Gogo session that survives Ctrl-C, and turns what goes wrong into a message and a status. */
final class Session implements AutoCloseable {
    private final CommandProcessor processor;
    private final InputStream in;
    private final OutputStream out;
    private final OutputStream err;
    private final List<CommandSession> opened = new ArrayList<>();
    private volatile CommandSession gogo;

    /** Drops what an interrupted command still has to say, which would come after the next prompt. */
    private volatile Runnable mute = () -> {};

    private volatile boolean interrupted;
    private volatile int lastError;
    private volatile @Nullable ExitStatus exit;

    /** @param news takes the lines that come between commands */
    Session(CommandProcessor processor, InputStream in, OutputStream out, OutputStream err, Consumer<String> news) {
        this.processor = processor;
        this.in = new FilterInputStream(in) {
            @Override
            public void close() {}
        };
        this.out = keptOpen(out);
        this.err = err;
        gogo = open();
        gogo.put("SCOPE", "quadrille:gogo:felix:*");
        gogo.put(".news", news);
        gogo.put("exit", (Function) (_, words) -> exit(words));
    }

    private static OutputStream keptOpen(OutputStream stream) {
        return new PrintStream(stream, true, StandardCharsets.UTF_8) {
            @Override
            public void close() {
                flush();
            }
        };
    }

    private CommandSession open() {
        AtomicBoolean muted = new AtomicBoolean();
        mute = () -> muted.set(true);
        CommandSession session = processor.createSession(in, out, keptOpen(new FilterOutputStream(err) {
            @Override
            public void write(byte[] bytes, int from, int count) throws IOException {
                if (!muted.get()) {
                    err.write(bytes, from, count);
                }
            }
        }));
        // Gogo's file commands fail by a number, which only the job has.
        session.setJobListener((job, before, _) -> {
            if (before == Job.Status.Foreground && job.parent() == null && job.result() != null) {
                lastError = job.result().error();
            }
        });
        opened.add(session);
        return session;
    }

    CommandSession gogo() {
        return gogo;
    }

    private Object exit(List<Object> words) {
        String code = words.isEmpty() ? String.valueOf(status().code()) : String.valueOf(words.getFirst());
        exit = withCode(code).orElseThrow(() -> new InputException("exit takes a status from 0 to 3, not " + code));
        throw new CancellationException("exit");
    }

    private static Optional<ExitStatus> withCode(Object code) {
        return Stream.of(ExitStatus.values())
                .filter(status -> String.valueOf(status.code()).equals(code.toString()))
                .findFirst();
    }

    /** The status that {@code exit} has asked for, once. */
    Optional<ExitStatus> takeExit() {
        Optional<ExitStatus> asked = Optional.ofNullable(exit);
        exit = null;
        return asked;
    }

    /** Of the commands so far, if none has failed. */
    ExitStatus status() {
        return Optional.ofNullable(gogo.get(".status"))
                .flatMap(Session::withCode)
                .orElse(ExitStatus.DONE);
    }

    /** Whether it has no bracket or quote left open. */
    static boolean isComplete(CharSequence command) {
        try {
            new Parser(command).program();
            return true;
        } catch (SyntaxError e) {
            return !(e instanceof EOFError);
        }
    }

    /** Runs a command and prints its answer. A failure has no message if the command has printed its own. */
    Optional<Failure> execute(String command, boolean printsAnswer) {
        lastError = 0;
        // Felix's own commands look here for the current folder.
        gogo.put("_cwd", gogo.currentDir().toFile());
        try {
            Object answer = gogo.execute(command);
            gogo.put("_", answer);
            if (answer != null && printsAnswer) {
                gogo.getConsole()
                        .println(gogo.format(answer, Converter.INSPECT)
                                .toString()
                                .stripTrailing());
            }
            return lastError == 0
                    ? Optional.empty()
                    : Optional.of(new Failure(withCode(lastError).orElse(ExitStatus.FAILED), ""));
        } catch (Options.HelpException usage) {
            gogo.getConsole().println(usage.getMessage());
            return Optional.empty();
        } catch (Exception e) {
            gogo.put("exception", e);
            LoggerFactory.getLogger(Session.class).debug("The command failed", e);
            return exit != null ? Optional.empty() : Optional.of(explain(e));
        } finally {
            if (interrupted) {
                renew();
            }
        }
    }

    private Failure explain(Throwable thrown) {
        if (thrown instanceof ExecutionException && thrown.getCause() != null) {
            return explain(thrown.getCause());
        }
        if (thrown instanceof InterruptedException) {
            return new Failure(ExitStatus.FAILED, "the command was interrupted");
        }
        if (thrown instanceof CommandNotFoundException unknown) {
            String name = unknown.getCommand();
            return new Failure(
                    ExitStatus.BAD_INPUT,
                    name + " is not a command; "
                            + Optional.of(Spelling.cure(
                                            name, Objects.requireNonNullElse(candidates(List.of("")), List.of())))
                                    .filter(cure -> cure.startsWith("did"))
                                    .orElse("`help` lists them"));
        }
        String message = String.valueOf(thrown.getMessage());
        if (message.startsWith("no matches found")) {
            return new Failure(ExitStatus.BAD_INPUT, message + "; put a formula in 'quotes'");
        }
        StackTraceElement[] trace = thrown.getStackTrace();
        boolean fromGogo = trace.length > 0 && trace[0].getClassName().startsWith("org.apache.felix.gogo.");
        if (thrown.getCause() instanceof URISyntaxException) {
            return new Failure(ExitStatus.BAD_INPUT, message + "; Felix takes a URL, so write a space as %20");
        }
        return fromGogo ? new Failure(ExitStatus.BAD_INPUT, message) : Failure.of(thrown);
    }

    /** An interrupt may have closed the session's channels, which nothing can open again. */
    private void renew() {
        interrupted = false;
        CommandSession old = gogo;
        CommandSession fresh = open();
        fresh.currentDir(old.currentDir());
        for (Object name : (Collection<?>) old.get(".variables")) {
            fresh.put(name.toString(), old.get(name.toString()));
        }
        gogo = fresh;
    }

    /** Asks the command in the foreground to stop. One that does not listen, or is asked again, is interrupted. */
    void interrupt() {
        interrupted = true;
        if (gogo.put(".interrupt", null) instanceof Runnable stop) {
            stop.run();
        } else if (gogo.foregroundJob() != null) {
            mute.run();
            Optional.ofNullable(gogo.foregroundJob()).ifPresent(Job::interrupt);
        }
    }

    /** What may take the place of the last of a command's words; null for a file. */
    @Nullable
    List<String> candidates(List<String> words) {
        return ask("__candidates", words) instanceof Collection<?> all
                ? all.stream().map(String::valueOf).toList()
                : null;
    }

    /** How many runs are going on. */
    int running() {
        return ask("__running", List.of()) instanceof Integer count ? count : 0;
    }

    private @Nullable Object ask(String name, List<String> words) {
        try {
            return gogo.get("quadrille:" + name) instanceof Function function
                    ? function.execute(gogo, new ArrayList<>(words))
                    : null;
        } catch (Exception e) {
            LoggerFactory.getLogger(Session.class).debug("{} failed", name, e);
            return null;
        }
    }

    /** Cancels the runs that are still going on. */
    @Override
    public void close() {
        if (running() > 0) {
            execute("quadrille:cancel", false);
        }
        opened.forEach(CommandSession::close);
    }
}
