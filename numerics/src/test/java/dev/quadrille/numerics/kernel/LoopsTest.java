package dev.quadrille.numerics.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LoopsTest {
    @Test
    void exponentialIsWithinTwoUnitsInTheLastPlace() {
        SplittableRandom random = new SplittableRandom(1);
        for (double reach : new double[] {1e-9, 1, 30, 760}) {
            double[] x = random.doubles(20_001, -reach, reach).toArray();
            double[] values = x.clone();
            Loops.exp(values);
            for (int i = 0; i < x.length; i++) {
                double exact = StrictMath.exp(x[i]);
                if (values[i] != exact) {
                    assertThat(values[i]).isCloseTo(exact, within(2 * Math.ulp(exact)));
                }
            }
        }
    }

    @Test
    void exponentialKeepsSpecialValues() {
        double[] values = {0, Double.NEGATIVE_INFINITY, 1e300, Double.NaN};
        Loops.exp(values);
        assertThat(values).isEqualTo(new double[] {1, 0, Double.POSITIVE_INFINITY, Double.NaN});
    }
}
