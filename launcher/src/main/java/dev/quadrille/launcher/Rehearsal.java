package dev.quadrille.launcher;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;

/** A few short commands, from which the JVM records its ahead-of-time cache. It runs in a copy of the examples. */
final class Rehearsal {
    private static final String LOOSE = "--set=estimator.tolerance=1e-2";

    private Rehearsal() {}

    static void main() {
        System.setProperty(VectorModule.LEAVE_OUT, "true");
        Launcher launcher = Launcher.ofThisProcess();
        launcher.execute("run", "curve-fit.toml", LOOSE);
        launcher.execute("run", "parabolic.toml", LOOSE, "--json");
        // Long enough for a journal.
        launcher.execute("run", "plate.toml", "--set=estimator={type='qmc', tolerance=1e-12, max-time=1.7}");
        launcher.execute("solve", "receptor/problem.yaml");
        System.setIn(new ByteArrayInputStream(("run curve-fit.toml " + LOOSE).getBytes(StandardCharsets.UTF_8)));
        launcher.execute("shell");
        System.exit(0);
    }
}
