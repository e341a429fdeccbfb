package dev.quadrille.quadrature.surrogate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.Interval;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.numerics.probability.TruncatedGaussian;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TabulatedLawTest {
    @ParameterizedTest
    @CsvSource({"0, 1, -1, 1", "0, 1, -3, 3", "0, 1, 0, Infinity", "5, 0.01, 0, 10", "0, 1, 20, 21"})
    void aTableMatchesItsMapAndKeepsToTheSupport(double mean, double std, double lower, double upper) {
        Law exact = TruncatedGaussian.of(mean, std, new Interval(lower, upper));
        Law table = ((IndependentLaws) TabulatedLaw.of(IndependentLaws.repeat(exact, 1)))
                .laws()
                .getFirst();
        double reach = exact.standard() == StandardVariable.NORMAL ? 9 : 1;
        new SplittableRandom(1).doubles(20_000, -reach, reach).forEach(z -> {
            double value = exact.fromStandard(z);
            assertThat(table.fromStandard(z))
                    .isCloseTo(value, within(1e-13 * (std + Math.abs(value))))
                    .isBetween(lower, upper);
        });
    }
}
