package dev.quadrille.benchmarks;

import dev.quadrille.api.study.RunResult;
import java.util.List;

/** How many solves the two 64-parameter problems take. The counts are the same on every machine. */
public final class SolvesBenchmark {
    private static final String LOGNORMAL = "benchmarks/studies/lognormal.toml";
    /** From 200,000 solves; other rules agree to 5e-12. */
    static final double LOGNORMAL_LOG_Z = -0.23319456782450856;

    private static final String INFORMATIVE = "data.rows=[{x=0.25,value=3.68},{x=0.5,value=5.85},{x=0.75,value=5.15}]";

    private SolvesBenchmark() {}

    public static void main(String[] arguments) {
        for (String estimator : List.of("smolyak", "auto")) {
            nineDigits("examples/parabolic.toml", DakotaBenchmark.LOG_Z, estimator);
            nineDigits(LOGNORMAL, LOGNORMAL_LOG_Z, estimator);
        }
        for (String noise : List.of("0.1", "0.01", "0.001")) {
            RunResult result =
                    Studies.run(Studies.read(LOGNORMAL, INFORMATIVE, "data.noise=" + noise, "predict.fields=[]"), 2);
            System.out.printf("noise %s: %s after %,d solves%n", noise, result.stop(), result.forwardSolves());
        }
    }

    /** Lowers the budget by a twentieth at a time, until the error exceeds 1e-9. */
    private static void nineDigits(String study, double logZ, String estimator) {
        int least = 0;
        for (int budget = estimator.equals("auto") ? 1500 : 4000; ; budget -= budget / 20) {
            RunResult result = Studies.run(
                    Studies.read(
                            study,
                            "estimator.type=" + estimator,
                            "estimator.control=['evidence']",
                            "estimator.tolerance=1e-12",
                            "estimator.max-solves=" + budget),
                    2);
            if (!(Math.abs(result.logZ() - logZ) <= 1e-9)) {
                break;
            }
            least = budget;
        }
        System.out.printf("%s, %s: nine digits from %,d solves on%n", study, estimator, least);
    }
}
