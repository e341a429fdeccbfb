package dev.quadrille.benchmarks;

import dev.quadrille.api.Setting;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.auto.Auto;
import dev.quadrille.elliptic.Elliptic;
import dev.quadrille.engine.Engine;
import dev.quadrille.laplace.Laplace;
import dev.quadrille.parabolic.ParabolicModel;
import dev.quadrille.priors.GaussianPrior;
import dev.quadrille.priors.UniformPrior;
import dev.quadrille.quadrature.multiindex.MultiIndex;
import dev.quadrille.quadrature.rule.ClenshawCurtis;
import dev.quadrille.quadrature.rule.GaussPatterson;
import dev.quadrille.quadrature.rule.GenzKeister;
import dev.quadrille.quadrature.rule.RLeja;
import dev.quadrille.quadrature.smolyak.RecentredSmolyak;
import dev.quadrille.quadrature.smolyak.Smolyak;
import dev.quadrille.quadrature.surrogate.Surrogate;
import dev.quadrille.sampling.QuasiMonteCarlo;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs studies through the Java API, with no OSGi. */
final class Studies {
    private static final Setting<Integer> DIMENSION = Setting.integer("dimension", "parameters", 1, 100_000);

    /** The sum of 0.9 y_j / j^2: so cheap that the grid's own cost shows. */
    private static final class Ridge implements ForwardModel {
        @Override
        public String type() {
            return "ridge";
        }

        @Override
        public String summary() {
            return "A weighted sum of the parameters.";
        }

        @Override
        public List<Setting<?>> settings() {
            return List.of(DIMENSION);
        }

        @Override
        public List<Setting<?>> probeColumns() {
            return List.of();
        }

        @Override
        public Simulator prepare(ModelSetup setup) {
            double[] slopes = IntStream.rangeClosed(1, setup.settings().get(DIMENSION))
                    .mapToDouble(j -> 0.9 / j / j)
                    .toArray();
            return Simulator.of(Parameter.numbered(slopes.length), point -> {
                double sum = 0;
                for (int j = 0; j < slopes.length; j++) {
                    sum += slopes[j] * point[j];
                }
                return new double[] {sum};
            });
        }
    }

    private static final Engine ENGINE = new Engine(List.of(
            new Ridge(),
            new ParabolicModel(),
            new UniformPrior(),
            new Smolyak(),
            new ClenshawCurtis(),
            new GaussPatterson(),
            new RLeja(),
            new GenzKeister(),
            new Elliptic(),
            new GaussianPrior(),
            new Auto(),
            new Surrogate(),
            new RecentredSmolyak(),
            new Laplace(),
            new QuasiMonteCarlo(),
            new MultiIndex()));

    private Studies() {}

    /** The evidence for the datum 0.5 of the weighted sum, to a tolerance that no grid meets. */
    static RunResult ridge(int dimension, Map<String, ?> settings) {
        Map<String, Object> estimator =
                new HashMap<>(Map.of("type", "smolyak", "control", List.of("evidence"), "tolerance", 1e-30));
        estimator.putAll(settings);
        return run(
                Study.of(Map.of(
                        "model", Map.of("type", "ridge", "dimension", dimension),
                        "prior", Map.of("type", "uniform"),
                        "data", Map.of("noise", 1, "rows", List.of(Map.of("value", 0.5))),
                        "estimator", estimator)),
                1);
    }

    static Study read(String file, String... overrides) {
        return ENGINE.read(Path.of(file), List.of(overrides));
    }

    static RunResult run(Study study, int threads) {
        return ENGINE.run(study, threads, RunMonitor.NONE);
    }
}
