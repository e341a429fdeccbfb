package dev.quadrille.launcher;

import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.text.Summary;
import java.io.IOException;

final class SolveCommand extends StudyCommand {
    @Override
    public String name() {
        return "solve";
    }

    @Override
    public String summary() {
        return "Solve the model once, at [solve] at or the nominal parameters.";
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        Study study = call.study();
        if (call.get(OUT).isPresent()) {
            try (ResultFolder folder = claim(call, study)) {
                return deliver(call, call.runner().solve(study), folder);
            }
        }
        SolveResult result = call.runner().solve(study);
        print(call, result);
        if (!call.get(JSON)) {
            new Summary(call.out()).notWritten(result);
        }
        return ExitStatus.DONE;
    }
}
