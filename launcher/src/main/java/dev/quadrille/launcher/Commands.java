package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** The commands and their options. They are declared in code, since reading annotations slows every start. */
final class Commands {
    private static final int MOST_THREADS = 4096;

    private final Container container;
    private final PrintWriter out;
    private final Supplier<ProgressBar> progressBars;

    Commands(Container container, PrintWriter out, Supplier<ProgressBar> progressBars) {
        this.container = container;
        this.out = out;
        this.progressBars = progressBars;
    }

    int execute(String... arguments) throws IOException {
        CommandLine commandLine = new CommandLine(specification())
                .setExpandAtFiles(false)
                .setUsageHelpWidth(Columns.PAGE_WIDTH)
                .setOverwrittenOptionsAllowed(true);
        ParseResult parsed = commandLine.parseArgs(arguments);
        ParseResult command = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
        if (!parsed.hasSubcommand() || parsed.isUsageHelpRequested() || command.isUsageHelpRequested()) {
            command.commandSpec().commandLine().usage(out, CommandLine.Help.Ansi.OFF);
            return arguments.length == 0 ? Launcher.BAD_INPUT : Launcher.DONE;
        }
        StudyRunner runner = container.runner(command.matchedOptionValue("--bundles", List.of()));
        boolean json = command.hasMatchedOption("--json");
        String name = command.commandSpec().name();
        if (List.of("run", "solve", "simulate").contains(name)) {
            return compute(runner, command, json);
        }
        boolean list = name.equals("list");
        List<Description> descriptions = list ? runner.list() : runner.describe(command.matchedPositionalValue(0, ""));
        if (json) {
            runner.writeJson(descriptions, out);
        } else if (list) {
            new Catalogue(out).list(descriptions);
        } else {
            descriptions.forEach(new Catalogue(out)::describe);
        }
        return Launcher.DONE;
    }

    private int compute(StudyRunner runner, ParseResult command, boolean json) throws IOException {
        int threads =
                command.matchedOptionValue("--threads", Runtime.getRuntime().availableProcessors());
        if (threads < 1 || threads > MOST_THREADS) {
            throw new InputException("--threads is " + threads + "; it must be from 1 to " + MOST_THREADS);
        }
        Study study = study(runner, command);
        try (ResultFolder folder = claim(runner, command, study)) {
            Result result = switch (command.commandSpec().name()) {
                case "solve" -> runner.solve(study);
                case "simulate" -> runner.simulate(study);
                default -> run(runner, study, threads);
            };
            // Printed first, so that a full disk does not lose the answer.
            if (json) {
                runner.writeJson(result, out);
            } else {
                new Summary(out).print(result);
            }
            if (folder != null) {
                List<String> files = write(result, folder);
                if (!json) {
                    new Summary(out).written(result, folder.path(), files);
                }
            } else if (!json) {
                new Summary(out).notWritten((SolveResult) result);
            }
            return result instanceof RunResult run && !run.converged() ? Launcher.NOT_CONVERGED : Launcher.DONE;
        }
    }

    private RunResult run(StudyRunner runner, Study study, int threads) {
        try (ProgressBar bar = progressBars.get()) {
            return runner.run(study, threads, bar);
        }
    }

    /** A single solve has a folder only if one is named. */
    private static @Nullable ResultFolder claim(StudyRunner runner, ParseResult command, Study study) {
        if (command.hasMatchedOption("--out")) {
            return runner.claimFolder(
                    command.matchedOptionValue("--out", Path.of("")), command.hasMatchedOption("--overwrite"));
        }
        return command.commandSpec().name().equals("solve") ? null : runner.claimNewFolder(Path.of("results"), study);
    }

    private static List<String> write(Result result, ResultFolder folder) throws IOException {
        try {
            return folder.write(result);
        } catch (IOException e) {
            throw new IOException("the result could not be written to " + folder.path() + ": " + e.getMessage(), e);
        }
    }

    private static Study study(StudyRunner runner, ParseResult command) {
        return runner.read(
                command.matchedPositionalValue(0, Path.of("")), command.matchedOptionValue("--set", List.of()));
    }

    private static CommandSpec specification() {
        String newFolder = "The result folder. Default: a new one in ./results.";
        String oneThread = "Accepted as for run; one solve uses one thread.";
        CommandSpec run = withStudy(
                "Estimate the posterior, print a summary and write a result folder.",
                newFolder,
                "Threads that solve; the result does not depend on it. Default: all cores.");
        CommandSpec solve = withStudy(
                "Solve the model once, at [solve] at or the nominal parameters.",
                "Write the outputs and the model's fields into this folder.",
                oneThread);
        CommandSpec simulate = withStudy(
                "Write synthetic data for the study's probes, and the truth behind them: [solve] at, or else a draw from the prior.",
                newFolder,
                oneThread);
        CommandSpec describe = command("Show the settings of a type, or of a study's table such as data.")
                .addPositional(argument(
                        "NAME",
                        String.class,
                        "A type from `list`, or model, prior, data, predict, estimator or solve."));
        CommandSpec quadrille = CommandSpec.create()
                .name("quadrille")
                .addOption(help())
                .addSubcommand("run", run)
                .addSubcommand("solve", solve)
                .addSubcommand("simulate", simulate)
                .addSubcommand("list", command("List the installed models, priors, estimators and rules."))
                .addSubcommand("describe", describe);
        quadrille
                .usageMessage()
                .description("Bayesian inverse problems. Try: quadrille run examples/parabolic.toml")
                .footer(
                        "",
                        "`quadrille COMMAND --help` shows a command's options.",
                        "Exit status: 0 done and converged, 2 bad input, 3 not converged, 1 otherwise.");
        return quadrille;
    }

    private static CommandSpec command(String description) {
        CommandSpec command = CommandSpec.create()
                .addOption(help())
                .addOption(flag("--json", "Print one JSON document and nothing else."))
                .addOption(repeatable(
                        "--bundles", "DIR", Path.class, "Also install the bundles in this folder. Repeatable."));
        command.usageMessage().description(description).abbreviateSynopsis(true);
        return command;
    }

    private static CommandSpec withStudy(String description, String outHelp, String threadsHelp) {
        return command(description)
                .addPositional(argument("STUDY", Path.class, "A TOML study."))
                .addOption(option("--out", "DIR", Path.class, outHelp))
                .addOption(flag("--overwrite", "Replace an earlier result in --out. Other files there are kept."))
                .addOption(option("--threads", "N", int.class, threadsHelp))
                .addOption(repeatable(
                        "--set",
                        "KEY=VALUE",
                        String.class,
                        "Change any key, as in estimator.tolerance=1e-8. Repeatable."));
    }

    private static OptionSpec help() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }

    private static OptionSpec flag(String name, String help) {
        return OptionSpec.builder(name).arity("0").description(help).build();
    }

    private static OptionSpec option(String name, String label, Class<?> type, String help) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .type(type)
                .description(help)
                .build();
    }

    private static OptionSpec repeatable(String name, String label, Class<?> type, String help) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .type(List.class)
                .auxiliaryTypes(type)
                .description(help)
                .build();
    }

    private static PositionalParamSpec argument(String label, Class<?> type, String help) {
        return PositionalParamSpec.builder()
                .index("0")
                .arity("1")
                .required(true)
                .paramLabel(label)
                .type(type)
                .description(help)
                .build();
    }
}
