package dev.quadrille.numerics.expansion;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The places at which a model needs a field.
 *
 * @param names of the coordinates
 * @param coordinates for each name, its value at every site
 * @param measures the length or area that each site stands for, in any unit
 */
record Sites(List<String> names, double[][] coordinates, double[] measures) {
    Sites {
        if (coordinates.length != names.size()) {
            throw new IllegalArgumentException("the sites need the coordinates " + names);
        }
    }

    int size() {
        return coordinates[0].length;
    }

    /** A site as a message shows it: "x = 0.25, y = 0.5". */
    String describe(int site) {
        return IntStream.range(0, names.size())
                .mapToObj(axis -> names.get(axis) + " = " + brief(coordinates[axis][site]))
                .collect(Collectors.joining(", "));
    }

    static String brief(double value) {
        return new BigDecimal(value)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }
}
