package dev.quadrille.launcher.shell;

import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Failure;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.study.Deployment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jline.builtins.Completers;
import org.jline.reader.Candidate;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;

/** A session on a terminal, with history and completion. */
final class Prompt {
    private final Terminal terminal;
    private final LineReader reader;
    private final Session session;

    private Prompt(Terminal terminal, Builtins builtins) {
        this.terminal = terminal;
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(Prompt::parse)
                .completer((_, line, candidates) -> complete(line, candidates))
                .variable(LineReader.HISTORY_FILE, Path.of(System.getProperty("user.home"), ".quadrille_history"))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "> ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.AUTO_FRESH_LINE, true)
                .option(LineReader.Option.INSERT_TAB, false)
                .build();
        session = new Session(
                builtins.processor(), terminal.input(), terminal.output(), terminal.output(), reader::printAbove);
        session.gogo().put(".terminal", terminal);
        session.gogo().put(".reader", reader);
    }

    @SuppressWarnings("try") // the watch and the relay only have to last
    static ExitStatus converse(Builtins builtins, Deployment deployment, Invocation call) throws IOException {
        try (Terminal system = Terminals.system();
                Terminal terminal = Terminals.withoutSignals(system)) {
            Prompt prompt = new Prompt(terminal, builtins);
            Thread reading = Thread.currentThread();
            try (Deployment.Hold watch = deployment.watch(prompt.reader::printAbove);
                    Session session = prompt.session;
                    StopRelay relay = new StopRelay(call, () -> {
                        session.interrupt();
                        if (prompt.reader.isReading()) {
                            reading.interrupt();
                        }
                    })) {
                terminal.handle(Terminal.Signal.INT, _ -> {
                    prompt.say("");
                    session.interrupt();
                });
                prompt.say("Quadrille's shell. `help` lists the commands, Tab completes, and Ctrl-D leaves.");
                return prompt.converse(call);
            }
        }
    }

    /** Runs that are going on are given up only if the user asks twice in a row. */
    private ExitStatus converse(Invocation call) {
        boolean warned = false;
        while (!call.stopRequested()) {
            Optional<ExitStatus> exit = step();
            if (exit.isPresent() && (warned || session.running() == 0)) {
                return exit.get();
            }
            warned = exit.isPresent();
            if (warned) {
                say("A run is still going on. `wait` waits for it, and leaving again cancels it.");
            }
        }
        return ExitStatus.FAILED;
    }

    private Optional<ExitStatus> step() {
        try {
            session.gogo().put(".status", null);
            session.execute(reader.readLine("quadrille> "), true)
                    .map(Failure::message)
                    .filter(message -> !message.isEmpty())
                    .ifPresent(message -> say("error: " + message));
            return session.takeExit();
        } catch (UserInterruptException _) {
            return Optional.empty();
        } catch (EndOfFileException _) {
            return Optional.of(ExitStatus.DONE);
        }
    }

    private void say(String line) {
        terminal.writer().println(line);
        terminal.flush();
    }

    /** JLine splits the words, since Gogo's adapter fails to complete a name with spaces. */
    private static ParsedLine parse(String line, int cursor, Parser.ParseContext context) {
        if (context == Parser.ParseContext.ACCEPT_LINE && !Session.isComplete(line)) {
            throw new EOFError(-1, -1, "the command goes on");
        }
        return new DefaultParser().parse(line, cursor, context);
    }

    /** Only the words of the innermost command count. */
    private void complete(ParsedLine line, List<Candidate> candidates) {
        List<String> words = new ArrayList<>();
        for (String word : line.words().subList(0, line.wordIndex())) {
            if (word.matches("=|.*[;|&{(]") || word.startsWith("(")) {
                words.clear();
            }
            if (!word.matches("=|.*[;|&{(]")) {
                words.add(word.replaceFirst("^\\(+", ""));
            }
        }
        words.add(line.word());
        List<String> values = session.candidates(words);
        if (values == null) {
            new Completers.FilesCompleter(session.gogo().currentDir()).complete(reader, line, candidates);
            return;
        }
        for (String value : values) {
            candidates.add(new Candidate(value, value, null, null, null, null, !value.matches(".*[.=]")));
        }
    }
}
