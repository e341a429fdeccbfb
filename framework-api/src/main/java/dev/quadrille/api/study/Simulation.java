package dev.quadrille.api.study;

import dev.quadrille.api.Settings;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.model.Fact;
import java.util.List;

/**
 * Synthetic data, and the truth behind them.
 *
 * @param drawn whether the truth was drawn from the prior, and not given by {@code [solve] at}
 * @param rows the study's data rows, each with its synthetic {@code value}
 * @param solve the solve at the truth, compared with those data
 */
public record Simulation(long seed, boolean drawn, List<Truth> parameters, List<Settings> rows, SolveResult solve)
        implements Result {
    public record Truth(String name, double value) {}

    @Override
    public List<Field> fields() {
        return solve.fields();
    }

    @Override
    public List<Fact> facts() {
        return solve.facts();
    }
}
