package dev.quadrille.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.command.Command;
import java.util.List;

/** Loading a study and changing its settings. */
final class StudyVerbs {
    static final Setting<String> CHANGE = Setting.of(
            "key=value",
            "Any key, as in estimator.tolerance=1e-8. Put a formula in 'quotes'.",
            "KEY=VALUE",
            Value::text);
    static final Setting<String> KEY = Setting.text("key", "A key that `study` shows as changed.");

    private StudyVerbs() {}

    static List<Verb> all() {
        return List.of(
                Verb.doing(
                        "load",
                        "Load a study for the commands that follow.",
                        List.of(Command.STUDY),
                        List.of(Command.SET),
                        StudyVerbs::load),
                Verb.doing(
                        "set",
                        "Change a setting of the loaded study. Its file stays as it is.",
                        List.of(CHANGE),
                        List.of(),
                        StudyVerbs::set),
                Verb.doing("unset", "Take back a change.", List.of(KEY), List.of(), StudyVerbs::unset),
                Verb.doing(
                        "study",
                        "Show which study is loaded, and the changes to it.",
                        List.of(),
                        List.of(),
                        StudyVerbs::show));
    }

    private static void load(Call call) {
        call.workspace()
                .load(
                        new Workspace.Loaded(call.get(Command.STUDY), call.get(Command.SET)),
                        call.invocation().runner());
    }

    private static void set(Call call) {
        call.workspace()
                .load(
                        call.workspace().requireLoaded().with(call.get(CHANGE)),
                        call.invocation().runner());
    }

    private static void unset(Call call) {
        Workspace.Loaded study = call.workspace().requireLoaded();
        Workspace.Loaded less = study.without(call.get(KEY));
        if (less.changes().equals(study.changes())) {
            throw new InputException(call.get(KEY) + " has not been changed; `study` shows the changes");
        }
        call.workspace().load(less, call.invocation().runner());
    }

    private static void show(Call call) {
        Workspace.Loaded study = call.workspace().requireLoaded();
        call.out().println(study.file());
        study.changes().forEach(change -> call.out().println("  " + change));
    }
}
