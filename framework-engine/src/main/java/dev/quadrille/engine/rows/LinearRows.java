package dev.quadrille.engine.rows;

import dev.quadrille.api.model.Reading;
import dev.quadrille.engine.rows.Formulas.Step;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Formula rows as readings of a linear evolution, which a weighted sum of readings at one time is again. */
public final class LinearRows {
    private final Layout layout;
    private final List<Reading> own;
    private final Map<Integer, Reading> combined = new HashMap<>();
    private @Nullable Step obstacle;

    /** Starts from the readings of the model's own probes. */
    public LinearRows(Layout layout, List<Reading> own) {
        this.layout = layout;
        this.own = own;
        for (Step step : layout.formulas().steps()) {
            List<Reading> parts =
                    layout.formulas().rowsRead(step).mapToObj(this::ofRow).toList();
            if (!isLinear(step.formula().expression())
                    || parts.stream()
                            .anyMatch(part -> part.step() != parts.getFirst().step()
                                    || part.ofSource() != parts.getFirst().ofSource())) {
                obstacle = step;
                break;
            }
            combined.put(step.row(), sum(step, parts));
        }
    }

    private static boolean isLinear(Expression expression) {
        if (expression instanceof Expression.Call call) {
            return call.operation() == Operation.NEGATE
                    && isLinear(call.arguments().getFirst());
        }
        if (!(expression instanceof Expression.Chain chain)) {
            return expression instanceof Expression.Variable;
        }
        boolean constant = chain.first() instanceof Expression.Constant;
        boolean linear = isLinear(chain.first());
        for (Expression.Link link : chain.links()) {
            boolean byConstant = link.operand() instanceof Expression.Constant;
            linear = switch (link.operation()) {
                case ADD, SUBTRACT -> linear && isLinear(link.operand());
                case MULTIPLY -> constant ? isLinear(link.operand()) : linear && byConstant;
                case DIVIDE -> linear && byConstant;
                default -> false;
            };
            constant = false;
        }
        return linear;
    }

    private Reading sum(Step step, List<Reading> parts) {
        Map<Integer, Double> weights = new TreeMap<>();
        double[] origin = new double[layout.formulas().slots()];
        for (int k = 0; k < parts.size(); k++) {
            double factor = Dual.of(step.formula().expression(), origin, step.inputs()[k])
                    .slope();
            Reading part = parts.get(k);
            for (int i = 0; i < part.nodes().length; i++) {
                weights.merge(part.nodes()[i], factor * part.weights()[i], Double::sum);
            }
        }
        return new Reading(
                weights.keySet().stream().mapToInt(node -> node).toArray(),
                weights.values().stream().mapToDouble(weight -> weight).toArray(),
                parts.getFirst().step(),
                parts.getFirst().ofSource());
    }

    private Reading ofRow(int row) {
        Reading known = combined.get(row);
        return known != null ? known : own.get(layout.ownOf(row));
    }

    /** The first formula row that is no reading. */
    public Optional<Integer> obstacle() {
        return Optional.ofNullable(obstacle).map(Step::row);
    }

    /** A reading for each output, if there is no obstacle. */
    public List<Reading> readings() {
        int[] rowOf = layout.rowsOfOutputs();
        return IntStream.range(0, rowOf.length)
                .mapToObj(output -> rowOf[output] >= 0 ? ofRow(rowOf[output]) : own.get(layout.ownOfSpread(output)))
                .toList();
    }
}
