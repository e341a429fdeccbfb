package dev.quadrille.massaction.petab;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Spelling;
import dev.quadrille.massaction.network.Network;
import dev.quadrille.massaction.network.Vocabulary;
import dev.quadrille.massaction.sbml.SbmlNetwork;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

    /** The model, with the parameter table's values. */
    public Network network() {
        return SbmlNetwork.read(files.sbml()).with(parameters.nominal());
    }

    /** Refuses a parameter that nothing names: a misspelt row would leave the SBML file's value in force. */
    public void requireEveryParameterUsed(Network network) {
        Stream<String> cells = Stream.of(
                        observables.values().stream().map(Observable::text),
                        measurements.stream().flatMap(measurement -> measurement.formulas().stream()),
                        conditions.values().stream()
                                .flatMap(row -> row.cells().values().stream())
                                .map(cell -> cell.content().toString()))
                .flatMap(texts -> texts);
        Set<String> named = Vocabulary.wordsOf(cells.distinct().collect(Collectors.joining(" ")));
        List<String> others = network.symbols().keySet().stream()
                .filter(name -> !parameters.nominal().containsKey(name))
                .toList();
        parameters.nominal().forEach((name, value) -> {
            if (value.origin().equals(network.symbols().get(name)) && !named.contains(name)) {
                throw value.origin()
                        .error("is " + name + ", which neither the model nor another table names; "
                                + Spelling.cure(name, others));
            }
        });
    }

    /** Refuses a name to which a study would give a value in vain. */
    public void requireNotSetByEveryCondition(String name, Origin where) {
        if (!conditions.isEmpty()
                && conditions.values().stream().allMatch(row -> row.find(name).isPresent())) {
            throw where.error(
                    "would have no effect, since every condition sets " + name + "; change the condition table");
        }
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
        Path file = files.measurements().getFirst();
        return new Origin(file.toString(), 0, "data", file.resolveSibling(""));
    }
}
