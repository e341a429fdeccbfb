package dev.quadrille.launcher;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.ProgressBar;
import dev.quadrille.api.command.StudyCommand;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

final class RunCommand extends StudyCommand {
    private static final Setting<Optional<String>> SPARK = Setting.of(
                    "spark", "Solve on an Apache Spark cluster, such as spark://HOST:7077.", "MASTER", Value::text)
            .optional();

    private final Container container;

    RunCommand(Container container) {
        this.container = container;
    }

    @Override
    public String name() {
        return "run";
    }

    @Override
    public String summary() {
        return "Estimate the posterior, print a summary and write a result folder.";
    }

    @Override
    public List<Setting<?>> options() {
        return List.of(SET, OUT, OVERWRITE, RESUME, THREADS, SPARK, JSON);
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        Study study = call.study();
        try (ResultFolder folder = claim(call, study)) {
            return deliver(call, run(call, study, folder), folder);
        }
    }

    private RunResult run(Invocation call, Study study, ResultFolder folder) throws IOException {
        int threads = call.get(THREADS).orElse(Runtime.getRuntime().availableProcessors());
        // spark-submit names its master in this property.
        String master = call.get(SPARK).orElse(System.getProperty("spark.master"));
        try (ClusterConnector.Connection cluster = master == null ? null : connect(master);
                ProgressBar bar = new ProgressBar(call)) {
            RunOptions options = RunOptions.of(threads).watchedBy(bar).journalledIn(folder);
            return call.runner().run(study, cluster == null ? options : options.solvedOn(cluster));
        }
    }

    private ClusterConnector.Connection connect(String master) throws IOException {
        return ServiceLoader.load(ClusterConnector.class, RunCommand.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "--spark needs Spark on the class path; use the quadrille script or spark-submit"))
                .connect(master, container.jars());
    }
}
