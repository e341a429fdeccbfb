package dev.quadrille.massaction.petab;

import dev.quadrille.api.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A problem's tables, checked against each other but not yet against its model. */
public final class PetabProblem {
    static final String CONDITION_ID = "conditionId";

    private final ProblemFile files;
    private final ParameterTable parameters;
    private final Map<String, Row> conditions;
    private final Map<String, Observable> observables;
    private final List<Measurement> measurements;

    private PetabProblem(ProblemFile files) {
        this.files = files;
        parameters = new ParameterTable(files.parameters());
        conditions = Row.byId(
                Row.read(
                        files.conditions(),
                        List.of(CONDITION_ID),
                        List.of(),
                        column -> !column.equalsIgnoreCase("conditionName")),
                CONDITION_ID);
        observables = Observable.readAll(files.observables());
        measurements = Measurement.readAll(files.measurements(), observables, conditions);
    }

    /** Reads the tables, and refuses by file and line whatever is malformed or unsupported. */
    public static PetabProblem read(Path file) {
        return new PetabProblem(ProblemFile.read(file));
    }

    public Path sbml() {
        return files.sbml();
    }

    public ParameterTable parameters() {
        return parameters;
    }

    Map<String, Row> conditions() {
        return conditions;
    }

    Map<String, Observable> observables() {
        return observables;
    }

    List<Measurement> measurements() {
        return measurements;
    }

    Origin measurementsOrigin() {
        Path file = files.measurements().get(0);
        return new Origin(file.toString(), 0, "data", file.resolveSibling(""));
    }
}
