package dev.quadrille.numerics.covariance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.numerics.dense.Vectors;
import dev.quadrille.numerics.mesh.TriangleMesh;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KarhunenLoeveTest {
    private static final Correlation EXPONENTIAL = Correlation.matern(0.5);

    private static double[] sample(int count, IntToDoubleFunction value) {
        return IntStream.range(0, count).mapToDouble(value).toArray();
    }

    private static KarhunenLoeve on(TriangleMesh mesh, Correlation correlation, double length, int terms, int nodes) {
        double[][] centroids = {
            sample(mesh.cells(), cell -> mesh.centroidX(cell) / length),
            sample(mesh.cells(), cell -> mesh.centroidY(cell) / length)
        };
        return new KarhunenLoeve(correlation, centroids, sample(mesh.cells(), mesh::area), terms, nodes);
    }

    private static double meanSquare(double[] values) {
        return Vectors.dot(values, values) / values.length;
    }

    /** The values are mpmath's, from the Bessel function. */
    @ParameterizedTest
    @CsvSource({
        "0.01, 1e-06, 0.2722140291631374",
        "0.2, 0.003, 0.921664473617209",
        "1.0, 0.7, 0.6061478437438632",
        "2.7, 2.5, 0.06256325038193339",
        "40.0, 1.3, 0.4243998862990552",
        "5000.0, 2, 0.1353352868426671"
    })
    void maternHasAnySmoothness(double nu, double r, double expected) {
        assertThat(new CorrelationTable(Correlation.matern(nu)).atSquared(r * r))
                .isCloseTo(expected, within(1e-12));
    }

    /** On (0, 1), exp(-c r) has the eigenvalues 2 c / (w^2 + c^2), where w + 2 atan(w / c) = j pi. */
    @ParameterizedTest
    @CsvSource({
        "800, 1, 0.3, 3e-4",
        "800, 2, 0.3, 1e-3",
        "20000, 1, 0.3, 2e-5",
        "20000, 2, 0.3, 2e-5",
        "20000, 1, 0.02, 1e-4"
    })
    void theExponentialKernelHasItsClosedForm(int cells, int grading, double length, double tolerance) {
        double[] edges = sample(cells + 1, i -> Math.pow((double) i / cells, grading));
        double[] x = sample(cells, i -> (edges[i] + edges[i + 1]) / 2);
        KarhunenLoeve expansion = new KarhunenLoeve(
                EXPONENTIAL,
                new double[][] {sample(cells, i -> x[i] / length)},
                sample(cells, i -> edges[i + 1] - edges[i]),
                8,
                1000);
        double c = 1 / length;
        double kept = 0;
        for (int j = 1; j <= 8; j++) {
            double w = j * Math.PI;
            for (int step = 0; step < 200; step++) {
                w = j * Math.PI - 2 * Math.atan(w / c);
            }
            double frequency = w;
            double eigenvalue = 2 * c / (w * w + c * c);
            double amplitude = Math.sqrt(eigenvalue / (0.5 + c / (w * w + c * c)));
            assertThat(expansion.mode(j - 1, 2))
                    .containsExactly(
                            sample(cells, i -> 2 * amplitude * Math.sin(frequency * x[i] + Math.atan(frequency / c))),
                            within(2 * amplitude * tolerance));
            kept += eigenvalue;
        }
        assertThat(expansion.varianceKept()).isCloseTo(kept, within(tolerance));
    }

    @Property(tries = 30, seed = "1")
    void allModesTogetherGiveTheCovariance(@ForAll @IntRange(min = 1, max = 40) int sites, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double extent = Math.pow(10, random.nextDouble(-3, 3));
        double[][] places = {
            random.doubles(sites, 0, extent).toArray(),
            random.doubles(sites, 0, extent).toArray()
        };
        KarhunenLoeve expansion = new KarhunenLoeve(
                Correlation.matern(1.5), places, random.doubles(sites, 0.1, 1).toArray(), sites);
        double[][] modes =
                IntStream.range(0, sites).mapToObj(j -> expansion.mode(j, 1)).toArray(double[][]::new);
        for (int i = 0; i < sites; i++) {
            int site = i;
            double z = Math.sqrt(3) * Math.hypot(places[0][i] - places[0][0], places[1][i] - places[1][0]);
            assertThat(Arrays.stream(modes)
                            .mapToDouble(mode -> mode[0] * mode[site])
                            .sum())
                    .isCloseTo((1 + z) * Math.exp(-z), within(1e-9));
        }
        assertThat(expansion.varianceKept()).isCloseTo(1, within(1e-10));
    }

    @Test
    void theLatticeGivesTheExactModesOnAMesh() {
        TriangleMesh mesh = TriangleMesh.square(32);
        KarhunenLoeve exact = on(mesh, Correlation.matern(1.5), 0.3, 10, mesh.cells());
        KarhunenLoeve interpolated = on(mesh, Correlation.matern(1.5), 0.3, 10, 900);
        for (int j = 0; j < 10; j++) {
            assertThat(meanSquare(interpolated.mode(j, 1)) / meanSquare(exact.mode(j, 1)))
                    .isCloseTo(1, within(2e-3));
        }
        assertThat(interpolated.mode(0, 1)).containsExactly(exact.mode(0, 1), within(1e-3));
    }

    /** The leading eigenvalues tend to the kernel's integral, 2 pi l^2, however coarse the lattice is. */
    @Test
    void aCorrelationShorterThanTheLatticeGainsNoVariance() {
        assertThat(on(TriangleMesh.square(200), EXPONENTIAL, 0.005, 4, 400).varianceKept())
                .isCloseTo(4 * 2 * Math.PI * 0.005 * 0.005, within(1e-5));
    }

    @Test
    void repeatedEigenvaluesHaveOneBasisInAnyOrderOfSitesAndAtAnyCut() {
        int n = 12;
        double[][] places = {sample(n * n, i -> 0.3 * (i % n)), sample(n * n, i -> 0.3 * Math.floorDiv(i, n))};
        IntUnaryOperator shuffle = i -> (7 * i + 5) % (n * n);
        double[][] shuffled = {
            sample(n * n, i -> places[0][shuffle.applyAsInt(i)]), sample(n * n, i -> places[1][shuffle.applyAsInt(i)])
        };
        double[] measures = sample(n * n, _ -> 1);
        KarhunenLoeve whole = new KarhunenLoeve(EXPONENTIAL, places, measures, 20);
        assertThat(meanSquare(whole.mode(1, 1))).isCloseTo(meanSquare(whole.mode(2, 1)), within(1e-12));
        for (int terms : new int[] {2, 7, 20}) {
            KarhunenLoeve other = new KarhunenLoeve(EXPONENTIAL, shuffled, measures, terms);
            for (int j = 0; j < terms; j++) {
                double[] expected = whole.mode(j, 1);
                assertThat(other.mode(j, 1))
                        .containsExactly(sample(n * n, i -> expected[shuffle.applyAsInt(i)]), within(1e-7));
            }
        }
    }

    /** Twelve equal pieces, far apart, have each eigenvalue twelve times. */
    @Test
    void everyCopyOfAnEigenvalueIsFound() {
        double[] x = sample(12 * 50, i -> 1024 * Math.floorDiv(i, 50) + (i % 50) / 16.0);
        double one = new KarhunenLoeve(EXPONENTIAL, new double[][] {Arrays.copyOf(x, 50)}, sample(50, _ -> 1), 1)
                .varianceKept();
        assertThat(new KarhunenLoeve(EXPONENTIAL, new double[][] {x}, sample(x.length, _ -> 1), 12).varianceKept())
                .isCloseTo(one, within(1e-10));
    }

    @Test
    void modesBelowRoundingAreZero() {
        KarhunenLoeve expansion = on(TriangleMesh.square(16), Correlation.SQUARED_EXPONENTIAL, 5, 60, 2500);
        assertThat(expansion.rank()).isBetween(10, 40);
        assertThat(expansion.mode(59, 1)).containsOnly(0);
        assertThat(expansion.varianceKept()).isCloseTo(1, within(1e-12));
    }
}
