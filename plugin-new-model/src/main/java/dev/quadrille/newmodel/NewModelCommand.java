package dev.quadrille.newmodel;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** {@code quadrille new-model}: a lab's own bundle project, ready to build. */
@Component
public final class NewModelCommand implements Command {
    private static final Setting<Names> NAME =
            Setting.of("name", "The name of the model and of its new folder, such as heat-2d.", "text", Names::of);

    @Override
    public String name() {
        return "new-model";
    }

    @Override
    public String summary() {
        return "Write a Maven project for a model of your own.";
    }

    @Override
    public List<Setting<?>> arguments() {
        return List.of(NAME);
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        Names names = call.get(NAME);
        if (call.runner().list().stream().anyMatch(installed -> installed.type().equals(names.type()))) {
            throw call.settings()
                    .error(NAME, "gives the type " + names.type() + ", which is installed; choose another");
        }
        Path folder = call.settings().origin().folder().resolve(names.folder());
        try {
            Files.createDirectory(folder);
        } catch (FileAlreadyExistsException _) {
            throw new InputException(folder.toAbsolutePath() + " exists already; choose another name, or move it away");
        } catch (IOException _) {
            throw new InputException(folder.toAbsolutePath() + " cannot be made; go to a folder that you may write in");
        }
        Project project = new Project(names, folder);
        project.write();
        call.out().println("Wrote the model " + names.type() + ": " + folder.resolve(project.modelFile()));
        call.out().println("To build it and run its study:");
        call.out().println("  cd " + quoted(names.folder()));
        call.out().println("  ./mvnw package");
        call.out().println("  " + quoted(script()) + " run study.toml --bundles target");
        return ExitStatus.DONE;
    }

    /** Of a checkout or of a release. */
    private static String script() {
        return Stream.ofNullable(System.getProperty("quadrille.home"))
                .flatMap(home -> Stream.of(Path.of(home, "quadrille"), Path.of(home, "bin", "quadrille")))
                .filter(Files::isRegularFile)
                .map(Path::toString)
                .findFirst()
                .orElse("quadrille");
    }

    private static String quoted(String word) {
        return word.matches("[-\\w./]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
