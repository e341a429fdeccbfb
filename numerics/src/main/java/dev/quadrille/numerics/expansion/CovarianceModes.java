package dev.quadrille.numerics.expansion;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Fact;
import dev.quadrille.numerics.covariance.Correlation;
import dev.quadrille.numerics.covariance.KarhunenLoeve;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The Karhunen-Loeve modes of the covariance that an expansion's table names. */
final class CovarianceModes implements Modes {
    private enum Kind {
        MATERN,
        EXPONENTIAL,
        SQUARED_EXPONENTIAL
    }

    private static final Setting<Kind> COVARIANCE = Setting.choice(
            "covariance",
            "in place of mode: the modes are this covariance's Karhunen-Loeve modes, for y_j that are N(0, 1)",
            Kind.class);
    private static final Setting<Value> LENGTH = Setting.of(
            "correlation-length",
            "the covariance's l, as in exp(-r/l), exp(-r^2/(2 l^2)) and Matern's sqrt(2 nu) r/l",
            "positive number, or a list with one for each axis",
            value -> value);
    private static final Setting<Double> STD = Setting.positive(
                    "std", "the covariance's standard deviation; with log, that of the logarithm")
            .orElse(1.0);
    private static final Setting<Double> SMOOTHNESS = Setting.of(
            "smoothness",
            "Matern's nu: 0.5 is the exponential covariance, and 1.5 gives once differentiable fields",
            "number from 0.01 to 10000",
            value -> within(value, new Interval(0.01, 1e4), "from 0.01 to 10000"));

    static final List<Setting<?>> SETTINGS =
            List.of(COVARIANCE.optional(), LENGTH.optional(), STD, SMOOTHNESS.optional());

    private final Settings table;
    private final int terms;
    private final Correlation correlation;
    private final double[] lengths;
    private final double std;

    private CovarianceModes(Settings table, int dimension) {
        this.table = table;
        Kind kind = table.get(COVARIANCE);
        if (kind != Kind.MATERN && table.has(SMOOTHNESS)) {
            throw table.error(SMOOTHNESS, "belongs to covariance = \"matern\"; remove it, or choose that covariance");
        }
        correlation = switch (kind) {
            case MATERN -> Correlation.matern(table.get(SMOOTHNESS));
            case EXPONENTIAL -> Correlation.matern(0.5);
            case SQUARED_EXPONENTIAL -> Correlation.SQUARED_EXPONENTIAL;
        };
        lengths = lengths(table.get(LENGTH), dimension);
        std = table.get(STD);
        terms = table.get(Expansion.TERMS);
        if (!table.has(Expansion.TERMS)) {
            throw table.error(Expansion.TERMS, "is missing; add it to say how many of the covariance's modes to keep");
        }
        if (terms > KarhunenLoeve.MOST_TERMS) {
            throw table.error(
                    Expansion.TERMS,
                    "is " + terms + ", and the limit with a covariance is " + KarhunenLoeve.MOST_TERMS + "; use fewer");
        }
    }

    /** Empty if the table names no covariance. */
    static Optional<Modes> read(Settings table, int dimension) {
        if (table.has(COVARIANCE)) {
            return Optional.of(new CovarianceModes(table, dimension));
        }
        SETTINGS.stream().filter(table::has).findFirst().ifPresent(key -> {
            throw table.error(
                    key, "belongs to a covariance; remove it, or add one, as in covariance = \"exponential\"");
        });
        return Optional.empty();
    }

    private static double[] lengths(Value written, int dimension) {
        List<Value> each = written.content() instanceof List ? written.list() : Collections.nCopies(dimension, written);
        if (each.size() != dimension) {
            throw written.mustBe("one number, or a list of " + dimension + ": one for each axis");
        }
        return each.stream()
                .mapToDouble(length -> within(length, new Interval(1e-30, 1e30), "positive, from 1e-30 to 1e30"))
                .toArray();
    }

    private static double within(Value value, Interval range, String requirement) {
        if (!range.contains(value.number())) {
            throw value.mustBe(requirement);
        }
        return value.number();
    }

    @Override
    public Sampled at(Sites sites) {
        if (terms > sites.size()) {
            throw table.error(
                    Expansion.TERMS,
                    "is " + terms + ", but the mesh has this field at only " + sites.size()
                            + " places, and so no more modes; use fewer terms or a finer mesh");
        }
        double[][] scaled = new double[lengths.length][];
        Arrays.setAll(
                scaled,
                axis -> Arrays.stream(sites.coordinates()[axis])
                        .map(x -> x / lengths[axis])
                        .toArray());
        KarhunenLoeve expansion = new KarhunenLoeve(correlation, scaled, sites.measures(), terms);
        return new Sampled(j -> expansion.mode(j - 1, std), List.of(varianceKept(expansion)));
    }

    private Fact varianceKept(KarhunenLoeve expansion) {
        String key = table.origin().key();
        double share = expansion.varianceKept();
        // Rounded down, so that 100% means all.
        String percent = Sites.brief(Math.floor(1e4 * share + 1e-6) / 100);
        String text = "With terms = " + terms + ", " + key + " keeps " + percent + "% of its covariance's variance.";
        if (expansion.rank() < terms) {
            text += " The modes after the first " + expansion.rank() + " are below rounding, and count as 0.";
        }
        return new Fact(key + ".variance-kept", share, text);
    }
}
