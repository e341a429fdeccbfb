package dev.quadrille.quadrature.rule;

/** A number of about 31 digits, as an unevaluated sum (Dekker, 1971). Small weights need it to keep their own digits. */
record Wide(double high, double low) {
    static final Wide ZERO = of(0);
    static final Wide ONE = of(1);

    static Wide of(double value) {
        return new Wide(value, 0);
    }

    /** a + b, exactly. */
    static Wide sum(double a, double b) {
        double sum = a + b;
        double shareOfB = sum - a;
        return new Wide(sum, (a - (sum - shareOfB)) + (b - shareOfB));
    }

    static Wide sqrt(double value) {
        double root = Math.sqrt(value);
        return sum(root, Math.fma(-root, root, value) / (2 * root));
    }

    Wide plus(Wide other) {
        Wide leading = sum(high, other.high);
        return sum(leading.high, leading.low + (low + other.low));
    }

    Wide minus(Wide other) {
        return plus(new Wide(-other.high, -other.low));
    }

    Wide times(Wide other) {
        double product = high * other.high;
        return sum(product, Math.fma(high, other.high, -product) + (high * other.low + low * other.high));
    }

    Wide over(Wide other) {
        double quotient = high / other.high;
        return sum(quotient, minus(other.times(of(quotient))).high / other.high);
    }
}
