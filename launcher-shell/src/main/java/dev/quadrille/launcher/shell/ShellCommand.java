package dev.quadrille.launcher.shell;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.study.Deployment;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A session on the terminal, or else on a script. */
@Component
public final class ShellCommand implements Command {
    private static final Setting<Optional<Path>> SCRIPT = Command.path(
                    "script", "A file of commands. Default: the terminal, or what is piped in.", "FILE")
            .optional();

    private final BundleContext context;
    private final CommandProcessor processor;
    private final Deployment deployment;

    @Activate
    public ShellCommand(
            BundleContext context, @Reference CommandProcessor processor, @Reference Deployment deployment) {
        this.context = context;
        this.processor = processor;
        this.deployment = deployment;
    }

    @Override
    public String name() {
        return "shell";
    }

    @Override
    public String summary() {
        return "Open a session in which studies run and bundles can be swapped.";
    }

    @Override
    public List<Setting<?>> arguments() {
        return List.of(SCRIPT);
    }

    @Override
    @SuppressWarnings("SystemConsoleNull") // from Java 25 on it is null without a terminal
    public ExitStatus execute(Invocation call) throws IOException {
        Optional<Path> file = call.get(SCRIPT);
        if (file.isPresent() && (!Files.isReadable(file.get()) || Files.isDirectory(file.get()))) {
            throw new InputException(file.get() + " is not a readable file; name a script, or pipe one in");
        }
        try (Builtins builtins = new Builtins(context, processor)) {
            if (file.isEmpty() && System.console() != null) {
                return Prompt.converse(builtins, deployment, call);
            }
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                    file.isPresent() ? Files.newInputStream(file.get()) : System.in, StandardCharsets.UTF_8))) {
                return new Script(file.map(Path::toString).orElse("standard input"), call)
                        .play(lines, builtins, deployment);
            }
        }
    }
}
