package dev.quadrille.engine.output;

import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Simulation;
import dev.quadrille.api.study.SolveResult;
import java.util.ArrayList;
import java.util.List;

/** A file of a result folder, beside its JSON. */
interface ResultFile extends Attachment.Content {
    String name();

    String suffix();

    /**
     * A name that stays within the folder, whatever a plugin has called its table or field.
     *
     * @param copy 1, or more where that name is taken
     */
    default String fileName(int copy) {
        return name().replaceAll("[^A-Za-z0-9_-]", "_") + (copy == 1 ? "" : "-" + copy) + suffix();
    }

    static ResultFile of(Field field) {
        return field.shape() instanceof Mesh mesh && mesh.dimension() == 2
                ? new VtuFile(field.name(), mesh, field.components())
                : CsvFile.of(field);
    }

    static List<ResultFile> of(Result result, List<ResultWriter> writers) {
        List<ResultFile> files = new ArrayList<>();
        switch (result) {
            case RunResult run -> RunTables.of(run).forEach(table -> addUnlessEmpty(files, table));
            case Simulation simulation -> {
                files.add(CsvFile.probes(CsvFile.DATA, simulation.rows(), row -> row, List.of(), _ -> List.of()));
                addUnlessEmpty(files, CsvFile.truth(simulation.parameters()));
                addOutputs(files, simulation.solve());
            }
            case SolveResult solve -> addOutputs(files, solve);
        }
        result.fields().forEach(field -> files.add(of(field)));
        if (result instanceof RunResult run) {
            run.tables().forEach(table -> files.add(CsvFile.of(table)));
            run.attachments().forEach(attachment -> files.add(new AttachedFile(attachment)));
        }
        writers.forEach(writer -> files.addAll(AttachedFile.writtenBy(writer, result)));
        return files;
    }

    private static void addOutputs(List<ResultFile> files, SolveResult solve) {
        addUnlessEmpty(files, CsvFile.fit(solve.data()));
        addUnlessEmpty(
                files,
                CsvFile.probes(
                        CsvFile.PREDICTIONS,
                        solve.predictions(),
                        SolveResult.Prediction::probe,
                        List.of("value"),
                        one -> List.of(one.value())));
    }

    private static void addUnlessEmpty(List<ResultFile> files, CsvFile table) {
        if (!table.rows().isEmpty()) {
            files.add(table);
        }
    }
}
