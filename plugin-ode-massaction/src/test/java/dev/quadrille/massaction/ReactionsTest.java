package dev.quadrille.massaction;

import static dev.quadrille.massaction.Models.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.testkit.ForwardModelContract;
import dev.quadrille.testkit.Setups;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReactionsTest extends ForwardModelContract {
    private static final Map<String, ?> RATES = new TreeMap<>(Map.of("a", 2.0, "b", 0.5));

    @Override
    public ForwardModel plugin() {
        return new MassAction();
    }

    @Override
    protected ModelSetup setup() {
        return Setups.model(model("2 A <-> B : a, b"), List.of(at(0.5, "A"), at(2, "B / A")), new Interval(0.5, 2));
    }

    private static Map<String, Object> model(String... reactions) {
        return new HashMap<>(Map.of("reactions", List.of(reactions), "rates", RATES, "initial", Map.of("A", 3)));
    }

    /** A(1) from A(0) = 3, with a = 2 and b = 1/2. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A -> : a              | 3*exp(-2)
            A → ∅:a               | 3*exp(-2)
            A => 0 : a*b          | 3*exp(-1)
            -> A : b              | 3.5
            2 A -> B : a          | 3/13
            2A->B:a               | 3/13
            A + A --> B : a       | 3/13
            2*A -> A : a          | 3/7
            A -> 1.5 A : a        | 3*exp(1)
            A <-> B : a, b        | 0.6 + 2.4*exp(-2.5)
            A ⇌ B : max(a, b), b  | 0.6 + 2.4*exp(-2.5)
            A -> : 2*t            | 3*exp(-1)
            A -> A + B : a        | 3
            Ø –> A : b            | 3.5
            A ⟶ 2B : a            | 3*exp(-2)
            A -> : a / A          | 1
            A + I -> : a          | 3
            """)
    void followsTheLawOfMassAction(String reaction, String exact) {
        assertThat(Models.solve(model(reaction), List.of(at(1, "A")))[0])
                .isCloseTo(Formula.parse(exact, List.of()).evaluate(), within(1e-6));
    }

    @Test
    void ratesAndInitialValuesMayBeUncertain() {
        Map<String, Object> model = model("A -> B : a");
        model.put("initial", Map.of("A", 3, "B", "4 * b"));
        model.put("uncertain", List.of("A", "b", "a"));
        Simulator simulator = Models.prepare(model, List.of(at(1, "amount(A)"), at(Double.POSITIVE_INFINITY, "B")));
        assertThat(simulator.parameters())
                .containsExactly(new Parameter("A", 3), new Parameter("b", 0.5), new Parameter("a", 2));
        assertThat(simulator.solve(new double[] {5, 2, 1}))
                .containsExactly(new double[] {5 / Math.E, 13}, within(1e-6));
    }

    @Test
    void aSpreadScalesEachNominalValueEvenWhereSpeciesAreNamedLikeItsParameters() {
        Map<String, ?> model =
                Map.of("reactions", List.of("-> y1 : a", "-> y2 : b"), "rates", RATES, "spread", "0.5/j");
        Simulator simulator = Models.prepare(model, List.of(at(1, "y1"), at(1, "y2")));
        assertThat(simulator.parameters()).isEqualTo(Parameter.numbered(2));
        assertThat(simulator.solve(new double[] {1, -1})).containsExactly(new double[] {3, 0.375}, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A B : a           | has no arrow
            A -> B            | no colon and rate constant
            A -> B :          | lacks a rate constant
            A -> B -> C : a   | two arrows
            A + -> B : a      | lacks a species
            A B -> C : a      | "A B" for a species
            -2 A -> C : a     | "-2 A" for a species
            1.5 A -> B : a    | whole number from 1 to 100
            101 A -> B : a    | whole number from 1 to 100
            A <-> B : a       | needs two rate constants
            A -> B : a, b     | needs one rate constant
            -> : a            | has no species
            A -> B : c        | unknown rate c
            A -> B : a * c    | unknown name c
            A -> a : b        | rates.a is a species too
            B -> C : a        | initial.A is not a species
            A -> B : -1       | must be finite, and 0 or more
            A -> B : a*A      | multiplies by them again
            A -> : a*A/(b+A)  | multiplies by them again
            2 A -> B : a*A^2  | multiplies by them again
            A <-> B : a, b*B  | multiplies by them again
            3PG -> 2PG + A: a | may be a name or a count of PG
            null -> A : a     | nothing makes null; write 0 for an empty side
            A + c -> C : a    | nothing makes c; write C
            """)
    void namesWhatIsWrong(String reaction, String complaint) {
        assertThatThrownBy(() -> Models.prepare(model(reaction), List.of()))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void refusesNamesThatTheModelLacksAndValuesThatDependOnThemselves() {
        Map<String, Object> model = model("A -> B : a");
        assertThatThrownBy(() -> Models.prepare(model, List.of(at(1, "X")))).hasMessageContaining("unknown name X");
        model.put("initial", Map.of("A", "B", "B", "2 * A"));
        assertThatThrownBy(() -> Models.prepare(model, List.of(at(1, "A")))).hasMessageContaining("A -> B -> A");
        model.put("uncertain", List.of("c"));
        assertThatThrownBy(() -> Models.prepare(model, List.of())).hasMessageContaining("uncertain names c");
    }

    /** In a JVM of its own, whose heap is far smaller than a parser that lost its bounds would need. */
    @Test
    void anyTextIsReadOrRefusedInLittleMemory(@TempDir Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process fuzz = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        ReactionFuzz.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(fuzz.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(fuzz.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            fuzz.destroyForcibly();
        }
    }
}
