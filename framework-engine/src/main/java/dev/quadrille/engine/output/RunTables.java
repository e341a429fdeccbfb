package dev.quadrille.engine.output;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.estimator.SobolIndices;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Sampling;
import dev.quadrille.engine.study.Views;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables that the engine makes of a run. Those that the estimator cannot fill have no rows. */
final class RunTables {
    private RunTables() {}

    static List<CsvFile> of(RunResult run) {
        List<CsvFile> tables = new ArrayList<>(List.of(parameters(run), predictions(run.predictions()), sobol(run)));
        run.bestFit().ifPresent(best -> tables.add(CsvFile.fit(best.data())));
        run.sampling()
                .ifPresent(sampling -> tables.addAll(List.of(
                        correlations(sampling), densities(sampling.densities()), CsvFile.of(sampling.draws()))));
        return tables;
    }

    private static CsvFile parameters(RunResult run) {
        List<RunResult.Unknown> parameters = run.parameters();
        List<String> header = new ArrayList<>(List.of("name"));
        header.addAll(
                names(parameters.isEmpty() ? Map.of() : parameters.getFirst().quantiles()));
        run.bestFit().ifPresent(_ -> header.add("bestFit"));
        return new CsvFile(CsvFile.PARAMETERS, header, Views.of(parameters.size(), j -> {
            RunResult.Unknown parameter = parameters.get(j);
            List<Object> row = new ArrayList<>(List.of(parameter.name()));
            row.addAll(numbers(parameter.posterior(), parameter.quantiles()));
            run.bestFit().ifPresent(best -> row.add(best.parameters().get(j)));
            return row;
        }));
    }

    private static CsvFile predictions(List<RunResult.Prediction> predictions) {
        return CsvFile.probes(
                CsvFile.PREDICTIONS,
                predictions,
                RunResult.Prediction::probe,
                names(predictions.isEmpty() ? Map.of() : predictions.getFirst().quantiles()),
                one -> numbers(one.posterior(), one.quantiles()));
    }

    private static List<String> names(Map<String, Double> quantiles) {
        return Views.concat(List.of("mean", "std"), List.copyOf(quantiles.keySet()));
    }

    private static List<Double> numbers(Moments moments, Map<String, Double> quantiles) {
        return Views.concat(List.of(moments.mean(), moments.std()), List.copyOf(quantiles.values()));
    }

    /** A row for each prediction and parameter. */
    private static CsvFile sobol(RunResult run) {
        CsvFile probes =
                CsvFile.probes("sobol", run.sensitivities(), RunResult.Sensitivity::probe, List.of(), _ -> List.of());
        int count = run.parameters().size();
        return new CsvFile(
                probes.name(),
                CsvFile.header(probes.header(), List.of("parameter", "firstOrder", "total")),
                Views.of(Math.multiplyExact(probes.rows().size(), count), i -> {
                    SobolIndices indices = run.sensitivities().get(i / count).indices();
                    int j = i % count;
                    return Views.concat(
                            probes.rows().get(i / count),
                            List.of(run.parameters().get(j).name(), indices.firstOrder()[j], indices.total()[j]));
                }));
    }

    private static CsvFile correlations(Sampling sampling) {
        List<String> names = sampling.names();
        return new CsvFile(
                "correlations", Views.concat(List.of(""), names), Views.of(names.size() < 2 ? 0 : names.size(), q -> {
                    double[] row = sampling.correlations().get(q);
                    return Views.concat(List.of(names.get(q)), Views.of(row.length, p -> row[p]));
                }));
    }

    private static CsvFile densities(List<Sampling.Density> densities) {
        List<List<Object>> rows = new ArrayList<>();
        for (Sampling.Density density : densities) {
            for (int i = 0; i < density.values().length; i++) {
                rows.add(List.of(density.name(), density.values()[i], density.densities()[i]));
            }
        }
        return new CsvFile("densities", List.of("name", "value", "density"), rows);
    }
}
