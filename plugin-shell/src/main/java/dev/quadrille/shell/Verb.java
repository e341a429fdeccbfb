package dev.quadrille.shell;

import dev.quadrille.api.Setting;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A command of the shell: its words, and what it does. */
record Verb(Syntax syntax, Action action) {
    interface Action {
        /** Gives what a script gets, if anything. */
        @Nullable
        Object perform(Call call) throws Exception;
    }

    interface Effect {
        void perform(Call call) throws Exception;
    }

    static Verb giving(
            String name, String summary, List<Setting<?>> arguments, List<Setting<?>> options, Action action) {
        return new Verb(new Syntax(name, summary, arguments, options), action);
    }

    static Verb doing(
            String name, String summary, List<Setting<?>> arguments, List<Setting<?>> options, Effect effect) {
        return giving(name, summary, arguments, options, call -> {
            effect.perform(call);
            return null;
        });
    }

    /** As on the command line, but a study may be left out for the loaded one. */
    static Verb of(Command command) {
        boolean takesStudy = command.arguments().contains(Command.STUDY);
        List<Setting<?>> arguments = command.arguments().stream()
                .<Setting<?>>map(one -> one.equals(Command.STUDY) ? Workspace.STUDY : one)
                .toList();
        return doing(command.name(), command.summary(), arguments, command.options(), call -> {
            Invocation invocation = takesStudy ? call.onStudy() : call.invocation();
            call.interruptAtStop();
            call.ended(command.execute(invocation));
        });
    }
}
