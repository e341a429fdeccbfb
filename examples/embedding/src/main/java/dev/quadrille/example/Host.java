package dev.quadrille.example;

import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.RunHandle;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunOptions;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** What a program does with a runner, wherever that came from. */
final class Host {
    private Host() {}

    /** Runs a study built in code and those in the folder {@code -Dstudies}, all at once, and writes their results. */
    static void runStudies(StudyRunner runner) throws IOException {
        List<Study> studies = new ArrayList<>(List.of(line("smolyak")));
        studyFiles().forEach(file -> studies.add(runner.read(file, List.of())));
        List<Started> runs = studies.stream().map(study -> start(runner, study)).toList();
        cancelALongRun(runner);
        for (Started started : runs) {
            try (ResultFolder folder = started.folder()) {
                RunResult result = started.run().result().join();
                folder.write(result);
                System.out.println(started.name() + ": converged " + result.converged() + ", logZ " + result.logZ());
            }
        }
    }

    private record Started(String name, ResultFolder folder, RunHandle run) {}

    private static Started start(StudyRunner runner, Study study) {
        ResultFolder folder = runner.claimNewFolder(Path.of("results"), study);
        return new Started(
                study.name(), folder, runner.start(study, RunOptions.of(2).journalledIn(folder)));
    }

    /** The datum 1 = 2 y + noise, with standard normal y and noise: Z = exp(-1/10) / sqrt(5). */
    private static Study line(String estimator) {
        return Study.of(Map.of(
                "model", Map.of("type", "formula", "parameters", List.of("y"), "quantity", "2*y"),
                "prior", Map.of("type", "gaussian"),
                "data", Map.of("noise", 1, "rows", List.of(Map.of("value", 1))),
                "estimator", Map.of("type", estimator, "tolerance", 1e-8, "max-solves", 1_000_000_000)));
    }

    private static void cancelALongRun(StudyRunner runner) {
        CompletableFuture<RunMonitor.Progress> begun = new CompletableFuture<>();
        RunHandle run = runner.start(line("mcmc"), 1, new RunMonitor() {
            @Override
            public void progress(Progress progress) {
                begun.complete(progress);
            }
        });
        CompletableFuture.anyOf(begun, run.result()).join();
        run.cancel();
        try {
            run.result().join();
        } catch (CancellationException _) {
            System.out.println("cancelled after " + run.progress().orElseThrow().solves() + " solves");
        }
    }

    private static List<Path> studyFiles() throws IOException {
        String folder = System.getProperty("studies");
        if (folder == null) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(".toml")).toList();
        }
    }
}
