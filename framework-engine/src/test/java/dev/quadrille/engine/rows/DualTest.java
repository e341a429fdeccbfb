package dev.quadrille.engine.rows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Operation;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DualTest {
    @ParameterizedTest
    @EnumSource(Operation.class)
    void slopesMatchDifferences(Operation operation) {
        Expression call = new Expression.Call(
                operation,
                IntStream.range(0, operation.arity())
                        .<Expression>mapToObj(k -> new Expression.Variable("x" + k, k))
                        .toList());
        double[] at = {operation == Operation.ACOSH ? 1.7 : 0.7, 0.3, 0.9};
        for (int k = 0; k < at.length; k++) {
            double[] up = at.clone();
            double[] down = at.clone();
            up[k] += 1e-6;
            down[k] -= 1e-6;
            assertThat(Dual.of(call, at, k).slope())
                    .isCloseTo((call.evaluate(up) - call.evaluate(down)) / 2e-6, within(1e-8));
        }
    }
}
