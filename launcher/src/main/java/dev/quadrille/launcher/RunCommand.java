package dev.quadrille.launcher;

import dev.quadrille.api.Setting;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.ProgressBar;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.util.List;

final class RunCommand extends StudyCommand {
    @Override
    public String name() {
        return "run";
    }

    @Override
    public String summary() {
        return "Estimate the posterior, print a summary and write a result folder.";
    }

    @Override
    public List<Setting<?>> options() {
        return List.of(SET, OUT, OVERWRITE, RESUME, THREADS, JSON);
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        Study study = call.study();
        try (ResultFolder folder = claim(call, study)) {
            return deliver(call, run(call, study, folder), folder);
        }
    }

    private static RunResult run(Invocation call, Study study, ResultFolder folder) {
        int threads = call.get(THREADS).orElse(Runtime.getRuntime().availableProcessors());
        try (ProgressBar bar = new ProgressBar(call)) {
            return call.runner()
                    .run(study, RunOptions.of(threads).watchedBy(bar).journalledIn(folder));
        }
    }
}
