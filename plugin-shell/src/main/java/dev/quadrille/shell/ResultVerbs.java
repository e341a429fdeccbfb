package dev.quadrille.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.text.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Showing, saving and comparing results. */
final class ResultVerbs {
    private static final Setting<Optional<Integer>> RUN = Workspace.number("run", "the last");
    private static final Setting<Optional<Integer>> FIRST = Workspace.number("first", "the last but one");
    private static final Setting<Optional<Integer>> SECOND = Workspace.number("second", "the last");
    private static final Setting<Optional<Path>> OUT = Command.path(
                    StudyCommand.OUT.key(), "The result folder. Default: a new one in ./results.", "DIR")
            .optional();

    private ResultVerbs() {}

    static List<Verb> all() {
        return List.of(
                Verb.giving(
                        "show",
                        "Show a run's result, or its progress.",
                        List.of(RUN),
                        List.of(Command.JSON),
                        ResultVerbs::show),
                Verb.doing(
                        "save",
                        "Write a run's result folder.",
                        List.of(RUN),
                        List.of(OUT, StudyCommand.OVERWRITE),
                        ResultVerbs::save),
                Verb.doing(
                        "compare",
                        "Show two posteriors side by side.",
                        List.of(FIRST, SECOND),
                        List.of(),
                        ResultVerbs::compare));
    }

    private static @Nullable Object show(Call call) throws IOException {
        Job job = call.workspace().job(call.get(RUN));
        if (job.done() || call.get(Command.JSON)) {
            StudyCommand.print(call.invocation(), finished(job).result());
        }
        return call.get(Command.JSON) ? null : job;
    }

    private static void save(Call call) throws IOException {
        Job job = finished(call.workspace().job(call.get(RUN)));
        Result result = job.result();
        try (ResultFolder folder = StudyCommand.claim(call.invocation(), job.study())) {
            new Summary(call.out()).written(result, folder.path(), folder.write(result));
        }
    }

    private static void compare(Call call) {
        Workspace workspace = call.workspace();
        List<Job> runs = workspace.jobs().stream().filter(Job::hasPosterior).toList();
        if (call.get(SECOND).isEmpty() && runs.size() < 2) {
            throw new InputException("fewer than two runs have a result; `runs` lists them");
        }
        Job first = call.get(FIRST).isPresent() ? workspace.job(call.get(FIRST)) : runs.get(runs.size() - 2);
        Job second = call.get(SECOND).isPresent() ? workspace.job(call.get(SECOND)) : runs.getLast();
        new Comparison(finished(first), finished(second)).print(call.out());
    }

    private static Job finished(Job job) {
        if (!job.done()) {
            throw new InputException(
                    "run " + job.number() + " is still going on; `wait " + job.number() + "` waits for it");
        }
        return job;
    }
}
