package dev.quadrille.api.command;

import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.RunResult;

/** How a command ended. */
public enum ExitStatus {
    DONE(0),
    FAILED(1),
    BAD_INPUT(2),
    NOT_CONVERGED(3);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    /** The status of the process. */
    public int code() {
        return code;
    }

    public static ExitStatus of(Result result) {
        return result instanceof RunResult run && !run.converged() ? NOT_CONVERGED : DONE;
    }
}
