package dev.quadrille.elliptic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.testkit.AdjointContract;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodalEllipticTest {
    private static final Study NODAL = new Study(
                    Map.of("mesh", Study.PLATE, "unknown", "log-coefficient", "source", "1 + x"), List.of())
            .probing(Study.at(0.5, 0.5), Study.flux("wall"));

    private static NodalElliptic prepare(Study study) {
        return (NodalElliptic) new Elliptic().prepare(study.setup());
    }

    @Test
    void aLinearLogarithmGivesWhatItsFormulaGives() {
        NodalElliptic nodal = prepare(NODAL);
        double[] x = nodal.unknown().domain().x();
        double[] y = nodal.unknown().domain().y();
        double[] point = IntStream.range(0, x.length)
                .mapToDouble(node -> x[node] - 2 * y[node])
                .toArray();
        double[] expected = new Study(
                        Map.of("mesh", Study.PLATE, "coefficient", Map.of("mean", "exp(x - 2*y)"), "source", "1 + x"),
                        NODAL.probes())
                .solve();
        assertThat(nodal.solve(point)).containsExactly(expected, within(1e-12));
    }

    @Test
    void adjointAgreesWithDifferences() {
        NodalElliptic nodal = prepare(NODAL);
        double[] point =
                new SplittableRandom(1).doubles(nodal.unknown().size(), -1, 1).toArray();
        AdjointContract.check(nodal, point, 1e-3, 1e-7);
    }

    @Test
    void refusesOtherUnknowns() {
        assertThatThrownBy(() -> prepare(NODAL.with("coefficient", Map.of("mean", 1))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("cannot stand beside unknown");
        assertThatThrownBy(() -> prepare(NODAL.with("source", Study.modes(2, 0, "x^j", false))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("must be the only unknown");
    }
}
