package dev.quadrille.report;

import dev.quadrille.api.estimator.SobolIndices;
import dev.quadrille.api.study.RunResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The largest Sobol indices of a few predictions, and those averaged over all predictions if there are more. */
final class Sensitivities {
    private static final int MOST_PREDICTIONS = 5;
    private static final int MOST_AVERAGED = 1000;
    private static final int MOST_PARAMETERS = 10;

    private Sensitivities() {}

    static List<Object> of(RunResult run) {
        List<Object> figures = new ArrayList<>();
        List<RunResult.Sensitivity> all = run.parameters().size() < 2 ? List.of() : run.sensitivities();
        int single = all.size() <= MOST_PREDICTIONS
                ? all.size()
                : Math.min(run.predictions().size(), MOST_PREDICTIONS - 1);
        for (RunResult.Sensitivity one : all.subList(0, single)) {
            add(figures, RowTables.title(one.probe()), one.indices(), run);
        }
        if (single < all.size()) {
            add(
                    figures,
                    "Average over the predictions",
                    average(all, run.parameters().size()),
                    run);
        }
        return figures;
    }

    private static SobolIndices average(List<RunResult.Sensitivity> all, int parameters) {
        SobolIndices mean = new SobolIndices(new double[parameters], new double[parameters]);
        int count = 0;
        for (int i : Thinning.scattered(all.size(), MOST_AVERAGED)) {
            SobolIndices one = all.get(i).indices();
            if (isKnown(one)) {
                count++;
                for (int j = 0; j < parameters; j++) {
                    mean.firstOrder()[j] += (one.firstOrder()[j] - mean.firstOrder()[j]) / count;
                    mean.total()[j] += (one.total()[j] - mean.total()[j]) / count;
                }
            }
        }
        return mean;
    }

    private static boolean isKnown(SobolIndices indices) {
        return indices.total()[Thinning.largest(indices.total(), 1)[0]] > 0;
    }

    private static void add(List<Object> figures, String name, SobolIndices indices, RunResult run) {
        if (!isKnown(indices)) {
            return;
        }
        int[] largest = Thinning.largest(indices.total(), MOST_PARAMETERS);
        List<String> parameters = new ArrayList<>();
        for (int j : largest) {
            parameters.add(run.parameters().get(j).name());
        }
        figures.add(Map.of(
                "name",
                name,
                "parameters",
                parameters,
                "firstOrder",
                Thinning.pick(indices.firstOrder(), largest),
                "total",
                Thinning.pick(indices.total(), largest)));
    }
}
