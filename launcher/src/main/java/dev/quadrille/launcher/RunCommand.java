package dev.quadrille.launcher;

import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.ProgressBar;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;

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
    public ExitStatus execute(Invocation call) throws IOException {
        Study study = call.study();
        try (ResultFolder folder = claim(call, study)) {
            return deliver(call, run(call, study), folder);
        }
    }

    private static RunResult run(Invocation call, Study study) {
        int threads = call.get(THREADS).orElse(Runtime.getRuntime().availableProcessors());
        try (ProgressBar bar = new ProgressBar(call)) {
            return call.runner().run(study, threads, bar);
        }
    }
}
