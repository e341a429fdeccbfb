package dev.quadrille.api.command;

import dev.quadrille.api.Setting;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.text.Catalogue;
import java.io.IOException;
import java.util.List;

/** {@code describe}, which every host has. */
public final class DescribeCommand implements Command {
    private static final Setting<String> NAME =
            Setting.text("name", "A type from `list`, or model, prior, data, predict, estimator, results or solve.");

    @Override
    public String name() {
        return "describe";
    }

    @Override
    public String summary() {
        return "Show the settings of a type, or of a study's table such as data.";
    }

    @Override
    public List<Setting<?>> arguments() {
        return List.of(NAME);
    }

    @Override
    public List<Setting<?>> options() {
        return List.of(JSON);
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        List<Description> descriptions = call.runner().describe(call.get(NAME));
        if (call.get(JSON)) {
            call.runner().writeJson(descriptions, call.out());
        } else {
            descriptions.forEach(new Catalogue(call.out())::describe);
        }
        return ExitStatus.DONE;
    }
}
