package dev.quadrille.helmholtz;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as messages show them. */
final class Numbers {
    private Numbers() {}

    static String brief(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        BigDecimal rounded = new BigDecimal(value).round(new MathContext(4)).stripTrailingZeros();
        return Math.abs(value) >= 1e-4 && Math.abs(value) < 1e7
                ? rounded.toPlainString()
                : rounded.toString().toLowerCase(Locale.ROOT);
    }
}
