package dev.quadrille.numerics.formula;

/** The operations that {@link Math} lacks, or in which it would lose a NaN. Compiled formulas call these by name. */
final class Functions {
    private static final double LOG_2 = Math.log(2);
    /** Beyond this, x^2 + 1 and x^2 - 1 round to x^2. */
    private static final double LARGE = 0x1p28;

    private Functions() {}

    static double equal(double a, double b) {
        return truth(a == b, a, b);
    }

    static double unequal(double a, double b) {
        return truth(a != b, a, b);
    }

    static double less(double a, double b) {
        return truth(a < b, a, b);
    }

    static double atMost(double a, double b) {
        return truth(a <= b, a, b);
    }

    static double greater(double a, double b) {
        return less(b, a);
    }

    static double atLeast(double a, double b) {
        return atMost(b, a);
    }

    static double between(double x, double lower, double upper) {
        return atMost(lower, x) * less(x, upper);
    }

    static double and(double a, double b) {
        return truth(a != 0 && b != 0, a, b);
    }

    static double or(double a, double b) {
        return truth(a != 0 || b != 0, a, b);
    }

    static double not(double a) {
        return equal(a, 0);
    }

    static double finite(double a) {
        return Double.isFinite(a) ? 1 : 0;
    }

    private static double truth(boolean holds, double a, double b) {
        return Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : holds ? 1 : 0;
    }

    /** Whole exponents up to 7 become products; for a constant exponent the JIT leaves only those. */
    static double power(double base, double exponent) {
        int whole = (int) exponent;
        if (whole != exponent || whole < -7 || whole > 7) {
            return exponent == 0.5 ? Math.sqrt(base) : Math.pow(base, exponent);
        }
        if (whole == 0) {
            return Double.isNaN(base) ? base : 1;
        }
        int bits = whole < 0 ? -whole : whole;
        double square = base * base;
        double product = (bits & 1) != 0 ? base : 1;
        product *= (bits & 2) != 0 ? square : 1;
        product *= (bits & 4) != 0 ? square * square : 1;
        return whole < 0 ? 1 / product : product;
    }

    static double hypot(double a, double b) {
        return Double.isNaN(a) || Double.isNaN(b) ? Double.NaN : Math.hypot(a, b);
    }

    /** Exact at powers of two, so that floor(log2(j)) is right. */
    static double log2(double x) {
        int exponent = Math.getExponent(x * Math.sqrt(2));
        return exponent + Math.log(Math.scalb(x, -exponent)) / LOG_2;
    }

    static double asinh(double x) {
        double a = Math.abs(x);
        return Math.copySign(a > LARGE ? Math.log(a) + LOG_2 : Math.log1p(a + a * a / (1 + Math.sqrt(1 + a * a))), x);
    }

    static double acosh(double x) {
        if (x < 1) {
            return Double.NaN;
        }
        return x > LARGE ? Math.log(x) + LOG_2 : Math.log1p(x - 1 + Math.sqrt((x - 1) * (x + 1)));
    }

    static double atanh(double x) {
        return (Math.log1p(x) - Math.log1p(-x)) / 2;
    }

    /** Halves go away from zero. */
    static double round(double x) {
        double nearest = Math.rint(x);
        return Math.abs(x - nearest) == 0.5 ? x + Math.copySign(0.5, x) : nearest;
    }

    /** That of the whole part, and NaN below 0. */
    static double factorial(double n) {
        double product = n >= 0 ? 1 : Double.NaN;
        for (int k = 2; k <= n && Double.isFinite(product); k++) {
            product *= k;
        }
        return product;
    }

    /** a - b floor(a / b): the result has the sign of b. */
    static double mod(double a, double b) {
        double remainder = a % b;
        return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder + 0.0;
    }
}
