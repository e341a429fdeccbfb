package dev.quadrille.command;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.opaque.ExternalModel;
import dev.quadrille.numerics.opaque.ParameterList;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** A model that runs an existing program once a point. */
@Component
public final class CommandModel implements ForwardModel {
    static final Setting<List<String>> COMMAND = Setting.text(
                    "command", "the program and its arguments, in which {NAME} is a parameter's value")
            .list();
    static final Setting<List<Path>> FILES = Setting.file("files", "files to copy into each solve's working folder")
            .list()
            .orElse(List.of());
    static final Setting<List<Path>> TEMPLATES = Setting.file(
                    "templates", "files to copy there with each {NAME} replaced")
            .list()
            .orElse(List.of());
    static final Setting<Optional<String>> OUTPUT_FILE = Setting.text(
                    "output-file", "the file in which the program leaves its numbers, if it does not print them")
            .optional();
    static final Setting<Optional<Integer>> OUTPUTS = Setting.integer(
                    "outputs",
                    "how many numbers the program gives, by default the highest that a probe names",
                    1,
                    ExternalModel.MOST_OUTPUTS)
            .optional();
    static final Setting<Optional<Integer>> CONCURRENCY = ExternalModel.CONCURRENCY.optional();
    static final Setting<Optional<Path>> SCRATCH = Command.path(
                    "scratch", "a folder for the working folders, where those of failed solves stay", "folder name")
            .optional();

    @Override
    public String type() {
        return "command";
    }

    @Override
    public String summary() {
        return "A program in any language, run once a point.";
    }

    @Override
    public List<Setting<?>> incidentalSettings() {
        return List.of(CONCURRENCY, ExternalModel.TIMEOUT, SCRATCH);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(
                COMMAND,
                ParameterList.SETTING,
                OUTPUTS,
                OUTPUT_FILE,
                FILES,
                TEMPLATES,
                ExternalModel.TIMEOUT,
                CONCURRENCY,
                ExternalModel.ACCURACY,
                SCRATCH);
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return List.of(ExternalModel.OUTPUT);
    }

    @Override
    public List<Path> files(Settings settings) {
        return new Program(settings).files();
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        return new CommandSimulator(setup);
    }
}
