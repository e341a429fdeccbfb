package dev.quadrille.launcher;

import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.Study;
import java.io.IOException;

final class SimulateCommand extends StudyCommand {
    @Override
    public String name() {
        return "simulate";
    }

    @Override
    public String summary() {
        return "Write synthetic data for the study's probes, and the truth behind them: [solve] at, or else a draw"
                + " from the prior.";
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        Study study = call.study();
        try (ResultFolder folder = claim(call, study)) {
            return deliver(call, call.runner().simulate(study), folder);
        }
    }
}
