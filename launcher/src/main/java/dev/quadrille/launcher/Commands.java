package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.DescribeCommand;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.ListCommand;
import dev.quadrille.api.command.Syntax;
import dev.quadrille.api.text.Columns;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the command that a line names, among the launcher's own and the plugins', and calls it. */
final class Commands {
    private static final Setting<List<Path>> BUNDLES = Command.path(
                    "bundles", "Also install the bundles in this folder.", "DIR")
            .list()
            .orElse(List.of());
    private static final Path HERE = Path.of("");

    private final List<Command> builtIn;
    private final Container container;
    private final Path commandFolders;
    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final Interruption interruption;

    /** The bundles in {@code commandFolders/NAME} are installed for the command of that name alone. */
    Commands(
            Container container,
            Path commandFolders,
            PrintWriter out,
            PrintWriter err,
            boolean terminal,
            Interruption interruption) {
        builtIn = List.of(
                new RunCommand(container),
                new SolveCommand(),
                new SimulateCommand(),
                new ListCommand(),
                new DescribeCommand());
        this.container = container;
        this.commandFolders = commandFolders;
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.interruption = interruption;
    }

    ExitStatus execute(List<String> line) throws IOException {
        container.start(labFolders(line));
        if (line.isEmpty() || (line.getFirst().startsWith("-") && Syntax.asksForHelp(line))) {
            printHelp();
            return line.isEmpty() ? ExitStatus.BAD_INPUT : ExitStatus.DONE;
        }
        Command command = named(line.getFirst());
        List<String> words = line.subList(1, line.size());
        Syntax syntax = new Syntax(
                "quadrille " + command.name(),
                command.summary(),
                command.arguments(),
                Stream.concat(command.options().stream(), Stream.of(BUNDLES)).toList());
        if (Syntax.asksForHelp(words)) {
            syntax.printHelp(out);
            return ExitStatus.DONE;
        }
        return command.execute(
                new Invocation(syntax.read(words, HERE), container.runner(), out, err, terminal, interruption.stop()));
    }

    /** These are read before the other words, since one of their bundles may declare the command. */
    private static List<Path> labFolders(List<String> line) throws IOException {
        List<String> words = new ArrayList<>();
        for (int i = 0; i < line.size(); i++) {
            if (line.get(i).startsWith("--bundles") || (i > 0 && line.get(i - 1).equals("--bundles"))) {
                words.add(line.get(i));
            }
        }
        List<Path> folders = new ArrayList<>(new Syntax("quadrille", "", List.of(), List.of(BUNDLES))
                .read(words, HERE)
                .get(BUNDLES));
        for (Path folder : folders) {
            Bundles.requireJarsIn(folder);
        }
        Optional.ofNullable(System.getProperty("quadrille.deploy"))
                .map(Path::of)
                .ifPresent(folders::add);
        return folders;
    }

    /** The plugins' commands are loaded only if none of the launcher's own has the name. */
    private Command named(String name) throws IOException {
        for (Command command : builtIn) {
            if (command.name().equals(name)) {
                return command;
            }
        }
        Command command = all(name::equals).get(name);
        if (command == null) {
            throw new InputException(name + " is not a command; "
                    + Spelling.cure(name, all(_ -> true).keySet()) + "\nSee `quadrille --help`.");
        }
        return command;
    }

    private Map<String, Command> all(Predicate<String> wanted) throws IOException {
        if (Files.isDirectory(commandFolders)) {
            try (Stream<Path> folders = Files.list(commandFolders)) {
                for (Path folder : folders.filter(Files::isDirectory).sorted().toList()) {
                    if (wanted.test(String.valueOf(folder.getFileName()))) {
                        container.add(folder);
                    }
                }
            }
        }
        Map<String, Command> byName = new LinkedHashMap<>();
        Stream.concat(builtIn.stream(), container.commands().stream())
                .forEach(command -> byName.putIfAbsent(command.name(), command));
        return byName;
    }

    private void printHelp() throws IOException {
        Map<String, String> summaries = new LinkedHashMap<>();
        all(_ -> true).forEach((name, command) -> summaries.put(name, command.summary()));
        out.println("Usage: quadrille COMMAND [OPTIONS]");
        out.println("Bayesian inverse problems. Try: quadrille run examples/parabolic.toml\n");
        Columns.glossary(out, summaries);
        out.println("\n`quadrille COMMAND --help` shows a command's options.");
        out.println("Exit status: 0 done and converged, 2 bad input, 3 not converged, 1 otherwise.");
    }
}
