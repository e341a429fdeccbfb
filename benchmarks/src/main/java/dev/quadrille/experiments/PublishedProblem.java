package dev.quadrille.experiments;

import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.elliptic.Elliptic;
import dev.quadrille.engine.Engine;
import dev.quadrille.parabolic.ParabolicModel;
import dev.quadrille.priors.GaussianPrior;
import dev.quadrille.priors.UniformPrior;
import dev.quadrille.quadrature.rule.ClenshawCurtis;
import dev.quadrille.quadrature.rule.GaussHermite;
import dev.quadrille.quadrature.rule.GaussPatterson;
import dev.quadrille.quadrature.rule.GenzKeister;
import dev.quadrille.quadrature.rule.RLeja;
import dev.quadrille.quadrature.smolyak.Smolyak;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One of Schillings and Schwab's inverse problems, whose modes fall like j^-zeta.
 *
 * @param rules the published ones
 * @param tables the study's model, prior and data
 * @param grid the points that stand for the whole solution
 */
record PublishedProblem(String name, int zeta, List<String> rules, Map<String, ?> tables, Map<String, ?> grid) {
    private static final Engine ENGINE = new Engine(List.of(
            new ParabolicModel(),
            new Elliptic(),
            new UniformPrior(),
            new GaussianPrior(),
            new Smolyak(),
            new MonteCarlo(),
            new ClenshawCurtis(),
            new RLeja(),
            new GaussHermite(),
            new GaussPatterson(),
            new GenzKeister()));

    private static final Map<String, ?> INNER_POINTS = Map.of("from", 1 / 32.0, "to", 31 / 32.0, "count", 31);

    static PublishedProblem parabolic(int terms, double amplitude, int zeta) {
        String mode = amplitude + "/j^" + zeta + " * between(x, (j-1)/" + terms + ", j/" + terms + ")";
        return new PublishedProblem(
                "parabolic-" + terms,
                zeta,
                List.of("clenshaw-curtis", "r-leja"),
                Map.of(
                        "model",
                                Map.of(
                                        "type",
                                        "parabolic",
                                        "cells",
                                        2048,
                                        "steps",
                                        2048,
                                        "source",
                                        "100*t*x",
                                        "coefficient",
                                        Map.of("terms", terms, "mean", 1, "mode", mode)),
                        "prior", Map.of("type", "uniform"),
                        "data", data(Map.of("t", 0.5), 2.1, 1.9, 2.6)),
                Map.of("t", List.of(0.25, 0.5, 0.75, 1.0), "x", INNER_POINTS));
    }

    static PublishedProblem lognormal(int zeta) {
        String mode = "0.1/j^" + zeta + " * if(mod(j, 2) == 0, cos(j*pi*x), sin(j*pi*x))";
        return new PublishedProblem(
                "lognormal-64",
                zeta,
                List.of("gauss-hermite"),
                Map.of(
                        "model",
                                Map.of(
                                        "type",
                                        "elliptic",
                                        "cells",
                                        2048,
                                        "source",
                                        "100*x",
                                        "coefficient",
                                        Map.of("terms", 64, "log", true, "mode", mode)),
                        "prior", Map.of("type", "gaussian"),
                        "data", data(Map.of(), 4.2, 5.9, 5.8)),
                Map.of("x", INNER_POINTS));
    }

    /** Values at x = 1/4, 1/2 and 3/4. */
    private static Map<String, ?> data(Map<String, ?> otherColumns, double... values) {
        List<Map<String, Object>> rows = new ArrayList<>();
        for (double value : values) {
            Map<String, Object> row = new HashMap<>(otherColumns);
            row.putAll(Map.of("x", (rows.size() + 1) / 4.0, "value", value));
            rows.add(row);
        }
        return Map.of("noise", 1, "rows", rows);
    }

    /** Runs for Z alone, or for the solution as well. */
    RunResult run(boolean withSolution, int solves, Map<String, ?> settings) {
        Map<String, Object> estimator = new HashMap<>(settings);
        estimator.put("max-solves", solves);
        estimator.put("control", withSolution ? List.of("evidence", "predictions") : List.of("evidence"));
        Map<String, Object> study = new HashMap<>(tables);
        study.put("estimator", estimator);
        study.put("predict", withSolution ? Map.of("grid", grid, "fields", List.of()) : Map.of());
        return ENGINE.run(Study.of(study), Runtime.getRuntime().availableProcessors(), RunMonitor.NONE);
    }
}
