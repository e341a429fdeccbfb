package dev.quadrille.engine;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.OpenModel;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import dev.quadrille.api.study.Solver;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.engine.output.ClaimedFolder;
import dev.quadrille.engine.output.Json;
import dev.quadrille.engine.study.ImpliedTables;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.StudyFile;
import dev.quadrille.engine.study.StudyTables;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs studies. Plain Java: {@code new Engine(plugins).run(Study.of(tables), threads, RunMonitor.NONE)}. */
public class Engine implements StudyRunner {
    private final Plugins given;
    private final Set<Path> claimed = ConcurrentHashMap.newKeySet();
    private final ActiveRuns runs = new ActiveRuns();

    /** With the plugins on the module path or class path. {@link StudyRunner#load} calls this. */
    public Engine() {
        this(ServiceLoader.load(Plugin.class, Engine.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList());
    }

    public Engine(List<? extends Plugin> plugins) {
        given = new Plugins(
                plugins.stream().map(plugin -> new Plugins.Installed(plugin, 0)).toList(), () -> {});
    }

    /** The plugins that are installed now, held until they are closed. */
    Plugins snapshot() {
        return given;
    }

    @Override
    public Study read(Path file, List<String> overrides) {
        return with(plugins -> StudyFile.read(file, overrides, plugins));
    }

    @Override
    public RunResult run(Study study, RunOptions options) {
        return with(
                study,
                (complete, plugins) -> Run.of(complete, plugins, options.watchedBy(runs.watching(options.monitor()))));
    }

    @Override
    public RunHandle start(Study study, RunOptions options) {
        Plugins plugins = snapshot();
        return runs.start(
                study.name(),
                own -> plugins.use(held -> Run.of(ImpliedTables.complete(study, held), held, options.watchedBy(own))),
                options.monitor(),
                plugins::close);
    }

    /** Ends the runs in progress, and allows no more. */
    void stop() {
        runs.stop();
    }

    @Override
    public SolveResult solve(Study study) {
        return with(study, SingleSolve::solve);
    }

    @Override
    public Simulation simulate(Study study) {
        return with(study, SingleSolve::simulate);
    }

    @Override
    public OpenModel openModel(Study study) {
        return open(study, OpenedModel::of);
    }

    @Override
    public Solver openSolver(Study study) {
        return open(study, OpenedSolver::of);
    }

    /** What is opened holds the plugins until it is closed. */
    private <T> T open(Study study, BiFunction<Study, Plugins, T> opener) {
        Plugins plugins = snapshot();
        try {
            return plugins.use(held -> opener.apply(ImpliedTables.complete(study, held), held));
        } catch (RuntimeException | Error e) {
            plugins.close();
            throw e;
        }
    }

    private <T> T with(Study study, BiFunction<Study, Plugins, T> work) {
        return with(plugins -> work.apply(ImpliedTables.complete(study, plugins), plugins));
    }

    private <T> T with(Function<Plugins, T> work) {
        try (Plugins plugins = snapshot()) {
            return plugins.use(work);
        }
    }

    @Override
    public List<Description> list() {
        return with(Plugins::descriptions);
    }

    @Override
    public List<Description> describe(String name) {
        List<Description> all = Stream.concat(list().stream(), StudyTables.DESCRIPTIONS.stream())
                .toList();
        List<Description> named =
                all.stream().filter(one -> one.type().equals(name)).toList();
        if (named.isEmpty()) {
            throw new InputException(name + " is neither an installed type nor a table of a study; "
                    + Spelling.cure(name, all.stream().map(Description::type).toList()));
        }
        return named;
    }

    @Override
    public ResultFolder claimFolder(Path folder, boolean overwrite) {
        return ClaimedFolder.at(
                folder, overwrite ? ClaimedFolder.Use.OVERWRITE : ClaimedFolder.Use.NEW, writers(), claimed);
    }

    @Override
    public ResultFolder resumeFolder(Path folder) {
        return ClaimedFolder.at(folder, ClaimedFolder.Use.RESUME, writers(), claimed);
    }

    @Override
    public ResultFolder claimNewFolder(Path parent, Study study) {
        return ClaimedFolder.newIn(parent, study.name(), writers(), claimed);
    }

    private List<ResultWriter> writers() {
        return with(plugins -> plugins.all(ResultWriter.class));
    }

    @Override
    public void writeJson(Result result, Writer out) throws IOException {
        Json.write(result, out);
    }

    @Override
    public void writeJson(List<Description> descriptions, Writer out) throws IOException {
        Json.write(descriptions, out);
    }
}
