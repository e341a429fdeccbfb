package dev.quadrille.api.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers with as many digits as they deserve, in any locale. A dash stands for one that is not known. */
public final class Digits {
    private static final int MOST = 15;
    private static final int MOST_PLAIN_DECIMALS = 9;

    private Digits() {}

    public static String significant(double x, int digits) {
        return x == 0 || !Double.isFinite(x)
                ? toPlace(x, 0)
                : text(BigDecimal.valueOf(x).round(new MathContext(digits)), false);
    }

    /** Without trailing zeros, as a user would write it. */
    public static String brief(double x) {
        return Double.isFinite(x)
                ? text(BigDecimal.valueOf(x).round(new MathContext(10)).stripTrailingZeros(), false)
                : toPlace(x, 0);
    }

    /** Rounded to the place of the leading digit of {@code unit}. */
    public static String toPlace(double x, double unit) {
        if (!Double.isFinite(x)) {
            return Double.isNaN(x) ? "-" : Double.toString(x);
        }
        if (!(unit > 0 && Double.isFinite(unit))) {
            return brief(x);
        }
        int place = (int) Math.floor(Math.log10(Math.max(unit, Math.abs(x) * Math.pow(10, 1 - MOST))));
        return text(BigDecimal.valueOf(x).setScale(-place, RoundingMode.HALF_EVEN), true);
    }

    /** A quantile, to about a hundredth of its band, or of itself if a long tail makes the band far wider. */
    public static String within(double x, double lower, double upper) {
        double unit = (upper - lower) / 30;
        return toPlace(x, lower > 0 ? Math.min(unit, x / 10) : unit);
    }

    public static String band(double lower, double upper) {
        return Double.isNaN(lower) ? "-" : within(lower, lower, upper) + " to " + within(upper, lower, upper);
    }

    /** A number that is aligned in a column stays without an exponent for longer. */
    private static String text(BigDecimal x, boolean aligned) {
        int exponent = x.precision() - x.scale() - 1;
        if (x.signum() == 0) {
            return x.scale() > 0 && x.scale() <= MOST_PLAIN_DECIMALS ? x.toPlainString() : "0";
        }
        return exponent >= (aligned && x.scale() <= MOST_PLAIN_DECIMALS ? -MOST_PLAIN_DECIMALS : -4) && exponent < 12
                ? x.toPlainString()
                : x.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }

    public static String count(long n) {
        return n < 1000
                ? Long.toString(n)
                : count(n / 1000) + "," + Long.toString(1000 + n % 1000).substring(1);
    }
}
