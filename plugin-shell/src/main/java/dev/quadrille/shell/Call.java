package dev.quadrille.shell;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.Syntax;
import dev.quadrille.api.study.StudyRunner;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Job.Status;
import org.apache.felix.service.command.Process;
import org.jspecify.annotations.Nullable;

/** One call of a {@link Verb}. A console and the verbs meet in the session's variables that are named here. */
final class Call {
    /** A {@link Runnable} that a console may run at Ctrl-C. Else it interrupts the job, which Gogo does not wait for. */
    private static final String INTERRUPT = ".interrupt";

    /** A {@link Consumer} of lines that come between commands. */
    private static final String NEWS = ".news";

    /** The exit status so far. */
    private static final String STATUS = ".status";

    private final CommandSession session;
    private final Invocation invocation;
    private volatile @Nullable Thread interruptible;

    private Call(CommandSession session, Invocation invocation) {
        this.session = session;
        this.invocation = invocation;
    }

    static @Nullable Object make(Verb verb, StudyRunner runner, CommandSession session, List<Object> arguments)
            throws Exception {
        Process process = Process.Utils.current();
        PrintWriter out = writer(process == null ? session.getConsole() : process.out());
        PrintWriter err = process == null ? out : writer(process.err());
        List<String> words = arguments.stream()
                .map(word -> word instanceof Job job ? Integer.toString(job.number()) : String.valueOf(word))
                .toList();
        try {
            if (Syntax.asksForHelp(words)) {
                verb.syntax().printHelp(out);
                return null;
            }
            boolean foreground = process != null && inForeground(process);
            boolean terminal = foreground && process != null && process.isTty(2) && session.get(".terminal") != null;
            Settings settings =
                    verb.syntax().read(words, Objects.requireNonNullElse(session.currentDir(), Path.of("")));
            return new Call(session, new Invocation(settings, runner, out, err, terminal, new CountDownLatch(1)))
                    .perform(verb, foreground);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static PrintWriter writer(PrintStream stream) {
        return new PrintWriter(stream, true, StandardCharsets.UTF_8);
    }

    private static boolean inForeground(Process process) {
        return Stream.iterate(process.job(), Objects::nonNull, job -> job.parent())
                .allMatch(job -> job.status() == Status.Foreground);
    }

    /** Ctrl-C ends in an exception, so that it also ends a loop around the command. */
    private @Nullable Object perform(Verb verb, boolean foreground) throws Exception {
        if (foreground) {
            session.put(INTERRUPT, (Runnable) this::stop);
        }
        try {
            Object answer = verb.action().perform(this);
            if (!invocation.stopRequested()) {
                return answer;
            }
        } catch (Exception e) {
            if (!invocation.stopRequested()) {
                throw e;
            }
        } finally {
            if (foreground) {
                session.put(INTERRUPT, null);
            }
            endInterrupts();
        }
        throw new CancellationException(verb.syntax().name() + " was interrupted");
    }

    private synchronized void stop() {
        invocation.stop().countDown();
        if (interruptible != null) {
            interruptible.interrupt();
        }
    }

    /** For work that cannot poll. */
    void interruptAtStop() {
        interruptible = Thread.currentThread();
    }

    /** Gogo's streams close if a thread writes to them while it is interrupted. */
    private synchronized void endInterrupts() {
        interruptible = null;
        Thread.interrupted();
    }

    Invocation invocation() {
        return invocation;
    }

    /** The invocation with the loaded study and its changes, unless it names another. */
    Invocation onStudy() {
        return new Invocation(
                workspace().complete(invocation.settings()),
                invocation.runner(),
                invocation.out(),
                invocation.err(),
                invocation.terminal(),
                invocation.stop());
    }

    <T> T get(Setting<T> setting) {
        return invocation.get(setting);
    }

    PrintWriter out() {
        return invocation.out();
    }

    Workspace workspace() {
        return Workspace.of(session);
    }

    CommandSession session() {
        return session;
    }

    /** A script goes on after a run that did not converge, and tells of it in its status. */
    void ended(ExitStatus status) {
        if (status == ExitStatus.NOT_CONVERGED) {
            session.put(STATUS, status.code());
        } else if (status != ExitStatus.DONE) {
            Optional.ofNullable(Process.Utils.current()).ifPresent(process -> process.error(status.code()));
        }
    }

    @SuppressWarnings("unchecked") // by the contract of NEWS
    void announce(String line) {
        if (session.get(NEWS) instanceof Consumer<?> console) {
            ((Consumer<String>) console).accept(line);
        } else {
            session.getConsole().println(line);
        }
    }
}
