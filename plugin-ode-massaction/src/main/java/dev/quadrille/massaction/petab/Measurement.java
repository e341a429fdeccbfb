package dev.quadrille.massaction.petab;

import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A row of the table of measurements, checked against the other tables. */
record Measurement(Row row, Observable observable, List<Value> values, List<Value> noiseValues) {
    static final String CONDITION = "simulationConditionId";
    static final String PREEQUILIBRATION = "preequilibrationConditionId";
    static final String VALUE = "measurement";
    static final String TIME = "time";
    static final String PARAMETERS = "observableParameters";
    static final String NOISE_PARAMETERS = "noiseParameters";

    static List<Measurement> readAll(
            List<Path> files, Map<String, Observable> observables, Map<String, Row> conditions) {
        List<Measurement> all = new ArrayList<>();
        for (Row row : Row.read(
                files,
                List.of(Observable.ID, CONDITION, VALUE, TIME),
                List.of(PREEQUILIBRATION, PARAMETERS, NOISE_PARAMETERS))) {
            Observable observable = Row.lookUp(row.get(Observable.ID), observables, "observable");
            Row.lookUp(row.get(CONDITION), conditions, "condition");
            row.find(PREEQUILIBRATION).ifPresent(id -> Row.lookUp(id, conditions, "condition"));
            all.add(new Measurement(
                    row,
                    observable,
                    observable
                            .placeholders()
                            .filled(row.find(PARAMETERS), row.origin().child(PARAMETERS)),
                    observable
                            .noisePlaceholders()
                            .filled(row.find(NOISE_PARAMETERS), row.origin().child(NOISE_PARAMETERS))));
        }
        return all;
    }

    String condition() {
        return row.get(CONDITION).text();
    }

    /** A cell's text, which is empty if the cell is. */
    String text(String column) {
        return row.find(column).map(cell -> cell.content().toString()).orElse("");
    }

    /** What is equal between measurements whose formulas are. */
    List<String> formulas() {
        return List.of(observable.id(), text(PARAMETERS), text(NOISE_PARAMETERS));
    }
}
