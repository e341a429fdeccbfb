package dev.quadrille.numerics.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormulaTest {
    private static final List<String> XY = List.of("x", "y");

    /** The value, once the tree and its compiled form are seen to agree to the bit. */
    private static double bothWays(Expression expression, double... values) {
        double walked = expression.evaluate(values);
        for (boolean shared : new boolean[] {false, true}) {
            Kernel kernel = KernelCompiler.compile(expression, new KernelClasses(), shared);
            assertThat(Double.doubleToLongBits(kernel.evaluate(values, 0))).isEqualTo(Double.doubleToLongBits(walked));
        }
        return walked;
    }

    private static double value(String text, double x, double y) {
        return bothWays(Formula.parse(text, XY).expression(), x, y);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            -x^2; -4
            x^y^2; 512
            x^-1; 0.5
            x^-y*8; 1
            (-x)^7; -128
            x^8; 256
            1/2; 0.5
            12/x/y; 2
            12/x*y; 18
            1 - x - y; -4
            x - -y; 5
            1 + x < y + 1; 1
            x != 2; 0
            x >= 2; 1
            if(x > y, 1/0, .5e1); 5
            between(x, 2, 3) + 2*between(y, 2, 3); 1
            mod(-x, y); 1
            mod(x, -y); -1
            round(x + 0.5) - round(-0.5); 4
            floor(log2(x^29)); 29
            log2(y); 1.584962500721156
            min(y, 7, x) + max(x, y); 5
            and(x, y, 0) + 2*or(0, x) + 4*not(0); 6
            asinh(sinh(-x)) + acosh(cosh(y)) + atanh(tanh(0.5)); 1.5
            cos(pi*x) + ln(exp(y)); 4
            x**y; 8
            −x × y ÷ 1e−1; -60
            cos(π) ≤ x; 1
            """)
    void meansWhatMathematicsDoes(String text, double expected) {
        assertThat(value(text, 2, 3)).isCloseTo(expected, within(2e-15));
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FINITE")
    void everyOperationCompilesToItsOwnBitsAndKeepsNaN(Operation operation) {
        Expression call = new Expression.Call(
                operation,
                IntStream.range(0, operation.arity())
                        .<Expression>mapToObj(i -> new Expression.Variable("v", i))
                        .toList());
        double[] samples = {-2.5, 0, 0.3, 2, Double.POSITIVE_INFINITY, Double.NaN};
        for (double a : samples) {
            for (double b : samples) {
                double result = bothWays(call, a, b, 1.5);
                if (Double.isNaN(a) || (Double.isNaN(b) && operation.arity() > 1 && operation != Operation.IF)) {
                    assertThat(result).isNaN();
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            2x | operator missing before x at character 2; write a product with *
            x*z | unknown name z at character 3; use one of x, y, pi
            xy | did you mean x*y?
            sqr(x) | did you mean sqrt?
            Sin(x) | did you mean sin?
            x(1 - x) | write x*(...)
            sin x | write sin(...)
            e^x | write exp(x)
            sin(x | unclosed ( at character 4
            x) | closes nothing
            x + | value missing at its end
            `` | value missing
            x * / y | value missing before /
            0,5*x | decimals take a point
            if(x, 1) | if with 2 arguments at character 1; it takes 3
            0 < x < 1 | between(x, a, b)
            x = 1 | compare with ==
            x² | write a power as x^2
            x && y | write and(a, b)
            1e999 | too large
            """)
    void namesPositionCauseAndCure(String text, String message) {
        assertThatThrownBy(() -> Formula.parse(text, XY))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Property(seed = "1", tries = 3000)
    void anyTextIsReadOrRefused(
            @ForAll
                    @net.jqwik.api.constraints.StringLength(max = 7)
                    @net.jqwik.api.constraints.Chars({'x', '1', '.', 'e', '-', '*', '^', '(', ')', ',', '<', '=', ' '})
                    String text) {
        try {
            value(text, 2, 3);
        } catch (InputException e) {
            assertThat(e).hasMessageContaining(" at ");
        }
    }

    @Test
    void aLongSumInManyVariablesKeepsItsOrder() {
        int terms = 100_000;
        List<String> names = IntStream.range(0, terms).mapToObj(j -> "y" + j).toList();
        String text = IntStream.range(0, terms).mapToObj(j -> j + ".5*y" + j).collect(Collectors.joining(" - "));
        double[] values = new SplittableRandom(1).doubles(terms).toArray();
        double expected = 0.5 * values[0];
        for (int j = 1; j < terms; j++) {
            expected -= (j + 0.5) * values[j];
        }
        assertThat(bothWays(Formula.parse("1 + abs(" + text + ")", names).expression(), values))
                .isEqualTo(1 + Math.abs(expected));
    }

    @Test
    void nestingWorksToItsLimitAndIsRefusedBeyond() {
        int depth = Parser.MOST_NESTING;
        assertThat(value("1 + x*if(y < 0, 0, ".repeat(depth) + "0" + ")".repeat(depth), 1, 1))
                .isEqualTo(depth);
        for (String opening : List.of("(", "-", "x^", "sin(")) {
            assertThatThrownBy(() -> Formula.parse(opening.repeat(100_000) + "x", XY))
                    .hasMessageContaining("256 levels of nesting");
        }
    }

    @Test
    void valuesKeepTheirBitsAcrossThreadsAndCompilation() {
        Formula formula = Formula.parse("exp(-x)*sin(y) + x^1.5 + tanh(x)^3 + log(x)", XY);
        double first = formula.evaluate(0.3, 0.7);
        assertThat(IntStream.range(0, 500_000).parallel().allMatch(_ -> formula.evaluate(0.3, 0.7) == first))
                .isTrue();
    }

    @Test
    void formulasOfOneShapeShareAClassButNotTheirValues() {
        KernelClasses classes = new KernelClasses();
        Kernel first = KernelCompiler.compile(Formula.parse("2*x^3 + y", XY).expression(), classes, true);
        Kernel second = KernelCompiler.compile(Formula.parse("5*y^2 + x", XY).expression(), classes, true);
        assertThat(second).hasSameClassAs(first);
        assertThat(first.evaluate(new double[] {2, 3}, 0)).isEqualTo(19);
        assertThat(second.evaluate(new double[] {2, 3}, 0)).isEqualTo(47);
    }

    @Test
    void aSettingTakesNumbersAndStrings() {
        Setting<Formula> source = FormulaSetting.of("source", "the load", "t", "x");
        assertThat(Settings.of(Map.of("source", -1e-7)).get(source).evaluate(0, 0))
                .isEqualTo(-1e-7);
        Formula formula = Settings.of(Map.of("source", "2*3*x")).get(source);
        assertThat(formula.evaluate(0, 2)).isEqualTo(12);
        assertThat(List.of(formula.uses("t"), formula.uses("x"))).containsExactly(false, true);
        assertThatThrownBy(() -> Settings.of(Map.of("source", "2*y")).get(source))
                .hasMessage("source = \"2*y\" has the unknown name y at character 3; use one of t, x, pi");
        assertThatThrownBy(() -> Settings.of(Map.of("source", "log(0)")).get(source))
                .hasMessageContaining("must be finite");
    }
}
