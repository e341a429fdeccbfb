package dev.quadrille.numerics.complex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.numerics.kernel.ComplexStrips;
import dev.quadrille.numerics.kernel.WarmUp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ComplexLuTest {
    @Property(tries = 30, seed = "1")
    void solvesBothWaysWithTheSameBitsFromEitherKernel(@ForAll @IntRange(min = 1, max = 75) int size) {
        SplittableRandom random = new SplittableRandom(size);
        List<ComplexVector> columns = new ArrayList<>();
        for (int j = 0; j < size; j++) {
            columns.add(new ComplexVector(
                    random.doubles(size, -1, 1).toArray(),
                    random.doubles(size, -1, 1).toArray()));
        }
        if (size > 1) {
            columns.getFirst().set(0, Complex.ZERO);
        }
        ComplexLu plain = factorised(columns, ComplexStrips.PLAIN);
        assertThat(factorised(columns, ComplexStrips.widest()).entries()).isEqualTo(plain.entries());

        // A's columns and rows, as right-hand sides, give the unit vectors.
        List<ComplexVector> sides = columns.stream()
                .map(column -> new ComplexVector(column.re.clone(), column.im.clone()))
                .toList();
        plain.solve(sides);
        for (int i = 0; i < size; i++) {
            ComplexVector row = new ComplexVector(size);
            for (int j = 0; j < size; j++) {
                row.set(j, columns.get(j).get(i));
            }
            plain.solveTransposed(row);
            for (int j = 0; j < size; j++) {
                assertThat(sides.get(i).get(j).plus(i == j ? -1 : 0).abs()).isLessThan(1e-11);
                assertThat(row.get(j).plus(i == j ? -1 : 0).abs()).isLessThan(1e-11);
            }
        }
    }

    private static ComplexLu factorised(List<ComplexVector> columns, ComplexStrips kernel) {
        ComplexLu lu = new ComplexLu(columns.size(), new WarmUp<>(kernel, kernel, _ -> 0));
        Arrays.fill(lu.entries(), Double.NaN);
        for (int j = 0; j < lu.size(); j++) {
            for (int i = 0; i < lu.size(); i++) {
                lu.set(i, j, columns.get(j).get(i));
            }
        }
        lu.factorise();
        return lu;
    }
}
