package dev.quadrille.lowrank;

import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.convection.ConvectionDiffusionModel;
import dev.quadrille.engine.Engine;
import dev.quadrille.parabolic.ParabolicModel;
import dev.quadrille.priors.GaussianPrior;
import dev.quadrille.priors.SpdePrior;
import dev.quadrille.priors.UniformPrior;
import dev.quadrille.priors.WhiteNoisePrior;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Studies in code, and an engine that has their plugins. */
final class Studies {
    static final Engine ENGINE = new Engine(List.of(
            new ConvectionDiffusionModel(),
            new ParabolicModel(),
            new DecayModel(),
            new GaussianPrior(),
            new SpdePrior(),
            new WhiteNoisePrior(),
            new UniformPrior(),
            new LowRank()));

    private Studies() {}

    static RunResult run(Map<String, ?> tables) {
        return ENGINE.run(Study.of(tables), 1, RunMonitor.NONE);
    }

    static Map<String, Object> with(Map<String, ?> table, String key, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(table);
        changed.put(key, value);
        return changed;
    }

    static double[] component(Result result, String field, String name) {
        return result.fields().stream()
                .filter(one -> one.name().equals(field))
                .flatMap(one -> one.components().stream())
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow()
                .values();
    }

    static double fact(Result result, String name) {
        return result.facts().stream()
                .filter(fact -> fact.name().equals("estimator." + name))
                .findFirst()
                .orElseThrow()
                .value();
    }
}
