package dev.quadrille.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.command.Syntax;
import dev.quadrille.api.text.Columns;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.felix.service.command.Function;
import org.jspecify.annotations.Nullable;

/** {@code help}: these commands first, since Gogo's own help lists a hundred names and explains none. */
final class Help {
    static final Setting<Optional<String>> TOPIC = Setting.text(
                    "command", "Any command, or `all` for the names of Gogo's and Felix's too.")
            .optional();

    private Help() {}

    static Verb verb(Supplier<Map<String, Syntax>> verbs) {
        return Verb.giving(
                "help",
                "List the commands, or show one's options.",
                List.of(TOPIC),
                List.of(),
                call -> help(call, verbs.get()));
    }

    private static @Nullable Object help(Call call, Map<String, Syntax> verbs) throws Exception {
        String topic = call.get(TOPIC).orElse("").replace("quadrille:", "");
        Syntax own = verbs.get(topic);
        if (own != null) {
            own.printHelp(call.out());
        } else if (topic.isEmpty()) {
            Map<String, String> summaries = new LinkedHashMap<>();
            verbs.forEach((name, syntax) -> summaries.put(name, syntax.summary()));
            Columns.glossary(call.out(), summaries);
            call.out().println("""

                A run is an object:  r = (run); echo ($r mean y1) ($r std y1) ($r logEvidence) ($r converged)
                Felix's commands:    lb, install, start, update, uninstall, refresh
                `help COMMAND` shows its options, and `help all` names every command.""");
        } else if (topic.equals("all")) {
            Columns.wrap(call.out(), "", String.join(", ", Candidates.commandNames(call.session())));
        } else if (call.session().get("felix:" + topic) != null
                && call.session().get("felix:help") instanceof Function felix) {
            return felix.execute(call.session(), new ArrayList<>(List.of("felix:" + topic)));
        } else if (call.session().get("gogo:" + topic) instanceof Function gogo) {
            return gogo.execute(call.session(), new ArrayList<>(List.of("--help")));
        } else {
            throw new InputException("there is no help for " + topic + "; " + Spelling.cure(topic, verbs.keySet()));
        }
        return null;
    }
}
