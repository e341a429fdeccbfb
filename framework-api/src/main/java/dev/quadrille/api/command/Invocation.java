package dev.quadrille.api.command;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.study.Study;
import dev.quadrille.api.study.StudyRunner;
import java.io.PrintWriter;
import java.util.concurrent.CountDownLatch;

/**
 * One call of a {@link Command}.
 *
 * @param settings its arguments and options, already checked; their origin's folder is the caller's
 * @param out for the answer; flush it before a long wait
 * @param err for everything else
 * @param terminal whether {@code err} can show a progress bar
 * @param stop reaches zero at Ctrl-C; a command that takes long awaits or polls it, tidies up and returns
 */
public record Invocation(
        Settings settings,
        StudyRunner runner,
        PrintWriter out,
        PrintWriter err,
        boolean terminal,
        CountDownLatch stop) {
    public <T> T get(Setting<T> setting) {
        return settings.get(setting);
    }

    /** Reads {@link Command#STUDY}, changed by {@link Command#SET}. */
    public Study study() {
        return runner.read(get(Command.STUDY), get(Command.SET));
    }

    public boolean stopRequested() {
        return stop.getCount() == 0;
    }
}
