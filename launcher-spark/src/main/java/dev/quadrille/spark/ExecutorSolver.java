package dev.quadrille.spark;

import dev.quadrille.api.study.Solver;
import dev.quadrille.api.study.Study;
import dev.quadrille.launcher.Container;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An executor's one Felix and the model in it. The first task opens them, and they last as long as the executor. */
final class ExecutorSolver {
    private static @Nullable Solver solver;

    private ExecutorSolver() {}

    static synchronized Solver get() {
        if (solver == null) {
            try {
                solver = open();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return solver;
    }

    /** Spark removes the folder of its files when the run ends. */
    private static Solver open() throws IOException {
        Path folder =
                Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()).toAbsolutePath(), "quadrille-");
        Study study = Shipment.unpack(Path.of(SparkFiles.get(Shipment.NAME)), folder);
        Container felix = new Container(folder.resolve(Shipment.BUNDLES));
        Solver opened;
        try {
            felix.start(List.of());
            opened = felix.runner().openSolver(study);
        } catch (IOException | RuntimeException e) {
            felix.close();
            throw e;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> close(opened, felix), "quadrille-executor-exit"));
        return opened;
    }

    private static void close(Solver opened, Container felix) {
        try (felix) {
            opened.close();
        } catch (IOException e) {
            LoggerFactory.getLogger(ExecutorSolver.class).warn("Felix did not close: {}", e.toString());
        }
    }
}
