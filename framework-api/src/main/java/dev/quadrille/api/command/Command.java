package dev.quadrille.api.command;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that adds {@code quadrille NAME}, and the same command in the shell. The host reads the words, answers
 * {@code --help} and reports exceptions as {@link Failure} does. One instance serves many calls at once.
 */
@ConsumerType
public interface Command {
    /** The argument that {@link Invocation#study} reads. */
    Setting<Path> STUDY = path("study", "A study file.", "FILE");

    /** The option that goes with {@link #STUDY}. */
    Setting<List<String>> SET = Setting.of(
                    "set", "Change any key, as in estimator.tolerance=1e-8.", "KEY=VALUE", Value::text)
            .list()
            .orElse(List.of());

    Setting<Boolean> JSON =
            Setting.flag("json", "Print one JSON document and nothing else.").orElse(false);

    String name();

    /** One sentence for {@code --help}. */
    String summary();

    /** The words that follow the name, in order. */
    default List<Setting<?>> arguments() {
        return List.of();
    }

    /** Each is written {@code --key VALUE}. A flag takes no value, and a list takes one each time it is named. */
    default List<Setting<?>> options() {
        return List.of();
    }

    /**
     * Does the work, and prints only to the call's streams.
     *
     * @throws InputException for bad input, which is {@link ExitStatus#BAD_INPUT}
     */
    ExitStatus execute(Invocation call) throws IOException;

    /**
     * A file or folder that need not exist, relative to the caller's folder.
     *
     * @param label what help shows in its place, such as DIR
     */
    static Setting<Path> path(String key, String help, String label) {
        return Setting.of(key, help, label, value -> {
            try {
                return value.origin().folder().resolve(value.text());
            } catch (InvalidPathException e) {
                throw value.mustBe("a file name (" + e.getReason() + ")");
            }
        });
    }
}
