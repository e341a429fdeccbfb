package dev.quadrille.elliptic;

import static dev.quadrille.elliptic.Study.at;
import static dev.quadrille.elliptic.Study.flux;
import static dev.quadrille.elliptic.Study.modes;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.quadrille.api.InputException;
import dev.quadrille.api.model.SolveException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RefusalTest {
    static Stream<Arguments> badStudies() {
        Study square = Study.square(4);
        Study interval = Study.interval(4);
        return Stream.of(
                arguments(square.with("cells", 4), "either cells or mesh"),
                arguments(square.with("dirichlet", List.of("lfet")), "unknown side \"lfet\"; did you mean left?"),
                arguments(interval.side("top", "value", 1), "boundary.top names the unknown side"),
                arguments(square.probing(flux(3)), "unknown side 3"),
                arguments(square.with("dirichlet", List.of()), "no Dirichlet side"),
                arguments(interval.side("all", "flux", 0), "no Dirichlet side"),
                arguments(square.with("dirichlet", List.of("top")).side("top", "flux", 1), "lists that side too"),
                arguments(square.side("all", "value", 1).side("top", "flux", 1), "overlaps the side all"),
                arguments(square.with("boundary", Map.of("top", Map.of())), "either value or flux"),
                arguments(square.side("left", "value", "1/x"), "boundary.left.value is Infinity at x = 0"),
                arguments(interval.with("source", "y"), "source"),
                arguments(interval.with("coefficient", modes(2, 1, "0.6", false)), "must stay positive"),
                arguments(interval.probing(at(1.75)), "x = 1.75, outside the mesh"),
                arguments(Study.mesh(Study.PLATE).probing(at(2, 0.5)), "x = 2.0, y = 0.5, outside the mesh"),
                arguments(interval.probing(at(0.5, 0.5)), "y does not belong"),
                arguments(square.probing(at(0.5)), "y is missing"),
                arguments(square.probing(Map.of("side", "top")), "side does not belong"),
                arguments(square.probing(Map.of("quantity", "mean", "x-min", 1)), "box outside the mesh"),
                arguments(interval.probing(Map.of("quantity", "mean", "x-min", 1e300)), "box outside the mesh"),
                arguments(square.probing(Map.of("quantity", "mean", "y-min", 1, "y-max", 0)), "above y-min"),
                arguments(square.probing(Map.of("quantity", "mean", "region", "core")), "the domain has none"),
                arguments(Study.mesh(Study.PLATE).probing(Map.of("quantity", "mean", "region", "path")), "patch?"));
    }

    @ParameterizedTest
    @MethodSource("badStudies")
    void namesTheCause(Study study, String cause) {
        assertThatThrownBy(study::prepare).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    @Test
    void everyPieceNeedsADirichletSideAndAFluxADirection(@TempDir Path folder) throws IOException {
        Study study = Study.mesh(Map.of(
                "file",
                MshText.write(
                        folder.resolve("pieces.msh"),
                        List.of("diagonal"),
                        List.of("0 0 0", "1 0 0", "1 1 0", "0 1 0", "5 0 0", "6 0 0", "5 1 0"),
                        List.of("1 1 1 1 3", "2 0 1 2 3", "2 0 1 3 4", "2 0 5 6 7"))));

        assertThatThrownBy(study.with("dirichlet", List.of("diagonal"))::prepare)
                .hasMessageContaining("separate piece of the mesh at [5.0, 0.0]");
        assertThatThrownBy(study.probing(flux("diagonal"))::prepare).hasMessageContaining("runs inside the mesh");
    }

    @ParameterizedTest
    @CsvSource({"1, true, -800", "2, true, 800", "2, true, -800", "1, false, -3", "2, false, -3"})
    void aCoefficientBeyondReachFailsItsSolve(int dimension, boolean log, double y) {
        Study study = (dimension == 1 ? Study.interval(4) : Study.square(4)).with("coefficient", modes(1, 2, "1", log));

        assertThatThrownBy(() -> study.solve(y))
                .isInstanceOf(SolveException.class)
                .hasMessageContaining("coefficient");
    }
}
