package dev.quadrille.api.study;

import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Fact;
import java.util.List;

/** What a command gives, to be written as JSON or into a {@link ResultFolder}. */
public sealed interface Result permits RunResult, SolveResult, Simulation {
    List<Field> fields();

    /** What the model found as it was prepared, and then the estimator. */
    List<Fact> facts();
}
