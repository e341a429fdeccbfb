package dev.quadrille.api.command;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultFolder;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.text.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A command that computes a result from a study, prints it and writes it into a folder. */
public abstract class StudyCommand implements Command {
    public static final Setting<Optional<Path>> OUT = Command.path(
                    "out", "The result folder. Default: a new one in ./results, or none for solve.", "DIR")
            .optional();
    public static final Setting<Boolean> OVERWRITE = Setting.flag(
                    "overwrite", "Replace an earlier result in --out. Other files there are kept.")
            .orElse(false);
    public static final Setting<Boolean> RESUME = Setting.flag(
                    "resume", "Go on with the run in --out, reusing the solves in its journal.")
            .orElse(false);
    public static final Setting<Optional<Integer>> THREADS = Setting.integer(
                    "threads", "Threads that solve; the result does not depend on it. Default: all cores.", 1, 4096)
            .optional();

    @Override
    public List<Setting<?>> arguments() {
        return List.of(STUDY);
    }

    @Override
    public List<Setting<?>> options() {
        return List.of(SET, OUT, OVERWRITE, THREADS, JSON);
    }

    public static ResultFolder claim(Invocation call, Study study) {
        if (call.get(RESUME)) {
            return resume(call);
        }
        return call.get(OUT)
                .map(folder -> call.runner().claimFolder(folder, call.get(OVERWRITE)))
                .orElseGet(() -> call.runner()
                        .claimNewFolder(call.settings().origin().folder().resolve("results"), study));
    }

    private static ResultFolder resume(Invocation call) {
        if (call.get(OVERWRITE)) {
            throw new InputException("--resume goes on with a run, and --overwrite starts it again; keep one of them");
        }
        return call.runner()
                .resumeFolder(call.get(OUT)
                        .orElseThrow(() -> new InputException("--resume needs the run's folder; name it with --out")));
    }

    public static void print(Invocation call, Result result) throws IOException {
        if (call.get(JSON)) {
            call.runner().writeJson(result, call.out());
        } else {
            new Summary(call.out()).print(result);
        }
    }

    /** Prints first, so that a full disk does not lose the answer. */
    public static ExitStatus deliver(Invocation call, Result result, ResultFolder folder) throws IOException {
        print(call, result);
        List<String> files;
        try {
            files = folder.write(result);
        } catch (IOException e) {
            throw new IOException("the result could not be written to " + folder.path() + ": " + e.getMessage(), e);
        }
        if (!call.get(JSON)) {
            new Summary(call.out()).written(result, folder.path(), files);
        }
        return ExitStatus.of(result);
    }
}
