package dev.quadrille.api.study;

import java.math.BigDecimal;
import java.util.List;

/** The names under which results hold quantiles: of a parameter or prediction, and as components of a field. */
public final class Quantiles {
    public static final String MEDIAN = "median";

    /** The ends of the credible band, with 2.5% of the posterior beyond each. */
    public static final String LOWER = "lower95";

    public static final String UPPER = "upper95";

    /** The ends of the band of a new measurement, which has noise as well. */
    public static final String NEW_LOWER = "newLower95";

    public static final String NEW_UPPER = "newUpper95";

    private Quantiles() {}

    public static boolean isName(String name) {
        return List.of(MEDIAN, LOWER, UPPER, NEW_LOWER, NEW_UPPER).contains(name) || name.startsWith("q0.");
    }

    /** The name of a further level that a study asks for, such as {@code q0.05}. */
    public static String at(double level) {
        return "q" + BigDecimal.valueOf(level).stripTrailingZeros().toPlainString();
    }
}
