package dev.quadrille.benchmarks;

import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The main job on two threads and on one, in a warm JVM. It needs two idle cores. */
public final class ThreadsBenchmark {
    private static final String SMOLYAK = "estimator.type=smolyak";

    private ThreadsBenchmark() {}

    public static void main(String[] arguments) {
        compare("the main job", Studies.read("examples/parabolic.toml", SMOLYAK));
        compare(
                "the main job at tolerance 1e-7",
                Studies.read("examples/parabolic.toml", SMOLYAK, "estimator.tolerance=1e-7"));
        compare(
                "with a source of no low rank",
                Studies.read(
                        "examples/parabolic.toml", SMOLYAK, "model.source=100*abs(x - t)", "estimator.tolerance=1e-3"));
    }

    private static void compare(String name, Study study) {
        double[] seconds = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        Set<List<?>> results = new HashSet<>();
        for (double spent = 0; spent < 8; spent += seconds[0] + seconds[1]) {
            for (int threads = 1; threads <= 2; threads++) {
                RunResult result = Studies.run(study, threads);
                seconds[threads - 1] = Math.min(seconds[threads - 1], result.seconds());
                results.add(List.of(result.logZ(), result.errorEstimate(), result.parameters()));
            }
        }
        System.out.printf(
                "%-34s one thread %.3f s; two are %.2f times as fast; %s bits%n",
                name, seconds[0], seconds[0] / seconds[1], results.size() == 1 ? "the same" : "DIFFERENT");
    }
}
