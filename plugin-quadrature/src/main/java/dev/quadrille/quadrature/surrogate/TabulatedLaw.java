package dev.quadrille.quadrature.surrogate;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A law whose map is read from piecewise polynomials, since a quantile can cost more than all of a surrogate. A piece
 * that does not match the map to rounding, as at a singular end, is not used.
 */
final class TabulatedLaw implements Law {
    private static final int PIECES = 128;
    private static final double NORMAL_REACH = 8;
    private static final double ACCURACY = 1e-14;
    private static final double[] CHECKS = {0, 0.5, 1};
    /** Chebyshev's, on [0, 1]. */
    private static final double[] NODES = IntStream.range(0, 8)
            .mapToDouble(k -> (1 - StrictMath.cos(Math.PI * (k + 0.5) / 8)) / 2)
            .toArray();

    /** Newton's coefficients; none if the piece is not to be used. Its field is final, so threads may race to make it. */
    private record Piece(double[] coefficients) {
        double at(double t) {
            double value = 0;
            for (int k = NODES.length - 1; k >= 0; k--) {
                value = coefficients[k] + (t - NODES[k]) * value;
            }
            return value;
        }
    }

    private final Law exact;
    private final double least;
    private final double most;
    private final double reach;
    private final @Nullable Piece[] pieces = new Piece[PIECES];

    private TabulatedLaw(Law exact) {
        this.exact = exact;
        least = exact.support().clampInside(-Double.MAX_VALUE);
        most = exact.support().clampInside(Double.MAX_VALUE);
        reach = exact.standard() == StandardVariable.NORMAL ? NORMAL_REACH : 1;
    }

    /** The same prior, with a table for each independent law whose map is not a straight line. */
    static JointLaw of(JointLaw prior) {
        if (!(prior instanceof IndependentLaws independent)) {
            return prior;
        }
        Map<Law, Law> tables = new HashMap<>();
        return new IndependentLaws(independent.laws().stream()
                .map(law -> tables.computeIfAbsent(law, one -> isStraight(one) ? one : new TabulatedLaw(one)))
                .toList());
    }

    private static boolean isStraight(Law law) {
        double[] at = {law.fromStandard(0), law.fromStandard(0.375), law.fromStandard(0.75)};
        return Math.abs(at[0] - 2 * at[1] + at[2]) <= ACCURACY * (Math.abs(at[0]) + Math.abs(at[2]));
    }

    @Override
    public double fromStandard(double standard) {
        double place = (standard + reach) * (PIECES / 2.0 / reach);
        if (!(place > 0 && place < PIECES)) {
            return exact.fromStandard(standard);
        }
        int index = (int) place;
        Piece piece = pieces[index];
        if (piece == null) {
            piece = fit(index);
            pieces[index] = piece;
        }
        return piece.coefficients.length == 0
                ? exact.fromStandard(standard)
                : Math.max(least, Math.min(most, piece.at(place - index)));
    }

    private Piece fit(int index) {
        DoubleUnaryOperator map = t -> exact.fromStandard((index + t) * (2 * reach / PIECES) - reach);
        double[] differences = Arrays.stream(NODES).map(map).toArray();
        for (int order = 1; order < NODES.length; order++) {
            for (int k = NODES.length - 1; k >= order; k--) {
                differences[k] = (differences[k] - differences[k - 1]) / (NODES[k] - NODES[k - order]);
            }
        }
        Piece piece = new Piece(differences);
        // The second part is what rounding the standard variable does.
        double allowed = ACCURACY * (Math.abs(differences[0]) + Math.abs(differences[1]) * PIECES / 4);
        return Arrays.stream(CHECKS).allMatch(t -> Math.abs(piece.at(t) - map.applyAsDouble(t)) <= allowed)
                ? piece
                : new Piece(new double[0]);
    }

    @Override
    public StandardVariable standard() {
        return exact.standard();
    }

    @Override
    public double logDensity(double value) {
        return exact.logDensity(value);
    }

    @Override
    public Interval support() {
        return exact.support();
    }
}
