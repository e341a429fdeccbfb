package dev.quadrille.massaction.petab;

import dev.quadrille.api.Value;
import dev.quadrille.numerics.formula.Scope;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/** A parameter's objective prior as a study's table: a law on the linear scale, cut off at the bounds. */
record PriorRow(Row row) {
    static final String TYPE = "objectivePriorType";
    static final String PARAMETERS = "objectivePriorParameters";

    private static final List<String> TYPES = List.of(
            "parameterScaleUniform",
            "parameterScaleNormal",
            "parameterScaleLaplace",
            "uniform",
            "normal",
            "laplace",
            "logNormal",
            "logLaplace");

    private String scale() {
        return row.choice(ParameterTable.SCALE, List.of("lin", "log", "log10"));
    }

    double middle() {
        double lower = row.get(ParameterTable.LOWER).number();
        double upper = row.get(ParameterTable.UPPER).number();
        return scale().equals("lin") || lower <= 0 ? lower / 2 + upper / 2 : Math.sqrt(lower) * Math.sqrt(upper);
    }

    /** The law's plugin checks the values, and names their cells; a single solve needs none of them. */
    Value table() {
        String type = row.choice(TYPE, TYPES);
        boolean onScale = type.startsWith("parameterScale") && !scale().equals("lin");
        boolean ofLogarithm = onScale || type.startsWith("log");
        double unit = onScale && scale().equals("log10") ? Math.log(10) : 1;
        Map<String, Object> table = new LinkedHashMap<>();
        table.put("lower", bound(ParameterTable.LOWER));
        table.put("upper", bound(ParameterTable.UPPER));
        if (type.endsWith("niform")) {
            table.put("type", ofLogarithm ? "log-uniform" : "uniform");
            if (row.find(PARAMETERS).isPresent()) {
                narrow(table, ofLogarithm ? end -> Math.exp(unit * end) : end -> end);
            }
        } else {
            List<String> keys = type.endsWith("ormal")
                    ? ofLogarithm
                            ? List.of("lognormal", "log-mean", "log-std")
                            : List.of("truncated-gaussian", "mean", "std")
                    : ofLogarithm
                            ? List.of("log-laplace", "log-location", "log-scale")
                            : List.of("laplace", "location", "scale");
            double[] numbers = numbers();
            if (numbers[1] <= 0) {
                throw row.get(PARAMETERS).mustBe("a location and a positive scale");
            }
            table.put("type", keys.get(0));
            table.put(keys.get(1), unit * numbers[0]);
            table.put(keys.get(2), unit * numbers[1]);
        }
        return Value.of(table, row.origin());
    }

    private Value bound(String column) {
        Value cell = row.get(column);
        return cell.content() instanceof String text && text.matches("(?i)[-+]?inf(inity)?")
                ? new Value(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY, cell.origin())
                : new Value(cell.number(), cell.origin());
    }

    /** A uniform law has ends of its own, besides the bounds. */
    private void narrow(Map<String, Object> table, DoubleUnaryOperator toLinear) {
        double[] ends = Arrays.stream(numbers()).map(toLinear).toArray();
        double lower = Math.max(ends[0], (Double) bound(ParameterTable.LOWER).content());
        double upper = Math.min(ends[1], (Double) bound(ParameterTable.UPPER).content());
        if (lower >= upper) {
            throw row.get(PARAMETERS).mustBe("the ends of an interval that overlaps lowerBound to upperBound");
        }
        table.put("lower", lower);
        table.put("upper", upper);
    }

    private double[] numbers() {
        Value cell = row.get(PARAMETERS);
        List<Value> parts = Row.parts(Optional.of(cell));
        if (parts.size() != 2) {
            throw cell.mustBe("two numbers with a semicolon between them");
        }
        Scope constants = new Scope(List.of());
        return parts.stream()
                .mapToDouble(part -> constants.read(part).evaluate())
                .toArray();
    }
}
