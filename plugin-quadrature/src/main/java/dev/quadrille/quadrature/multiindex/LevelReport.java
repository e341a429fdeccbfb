package dev.quadrille.quadrature.multiindex;

import dev.quadrille.api.estimator.Estimate;
import dev.quadrille.api.estimator.Table;
import dev.quadrille.api.model.Fact;
import dev.quadrille.api.model.MeshLevel;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells where the solves went. Costs are in solves on the study's own mesh. */
record LevelReport(LevelSolves solves, Hierarchy hierarchy) {
    Estimate.Builder addTo(Estimate.Builder estimate) {
        List<MeshLevel> used = IntStream.rangeClosed(solves.first(), solves.last())
                .filter(level -> solves.count(level) > 0)
                .mapToObj(solves::level)
                .toList();
        double cost = used.stream().mapToDouble(this::cost).sum();
        String counts = used.stream()
                .map(level -> String.format(Locale.ROOT, "%,d with %s", solves.count(level.number()), level.name()))
                .collect(Collectors.joining(", "));
        return estimate.table(new Table(
                        "levels",
                        List.of("level", "costPerSolve", "solves", "cost", "terms", "errorEstimate"),
                        used.stream().map(this::row).toList()))
                .fact(new Fact(
                        "multi-index.cost",
                        cost,
                        used.isEmpty()
                                ? ""
                                : String.format(
                                        Locale.ROOT,
                                        "The solves cost as much as %,.0f on the study's own mesh: %s.",
                                        cost,
                                        counts)))
                .fact(new Fact("multi-index.base-level", hierarchy.base(), ""))
                .fact(new Fact("multi-index.finest-level", hierarchy.finest(), ""))
                .fact(new Fact(
                        "multi-index.discretisation-error", hierarchy.tail().error(), ""));
    }

    private double cost(MeshLevel level) {
        return level.cost() * (double) solves.count(level.number());
    }

    private double[] row(MeshLevel level) {
        Optional<Correction> correction = hierarchy.corrections().stream()
                .filter(one -> one.level() == level.number())
                .findFirst();
        return new double[] {
            level.number(),
            level.cost(),
            (double) solves.count(level.number()),
            cost(level),
            correction.map(Correction::terms).orElse(0),
            correction.map(Correction::error).orElse(0.0)
        };
    }
}
