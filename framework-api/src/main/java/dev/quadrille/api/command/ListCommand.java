package dev.quadrille.api.command;

import dev.quadrille.api.Setting;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.text.Catalogue;
import java.io.IOException;
import java.util.List;

/** {@code list}, which every host has. */
public final class ListCommand implements Command {
    @Override
    public String name() {
        return "list";
    }

    @Override
    public String summary() {
        return "List the installed models, priors, estimators and rules.";
    }

    @Override
    public List<Setting<?>> options() {
        return List.of(JSON);
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        List<Description> descriptions = call.runner().list();
        if (call.get(JSON)) {
            call.runner().writeJson(descriptions, call.out());
        } else {
            new Catalogue(call.out()).list(descriptions);
        }
        return ExitStatus.DONE;
    }
}
