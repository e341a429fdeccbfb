package dev.quadrille.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A study of the {@link MatrixBenchmark}. None is an example or a test, and their data are simulated.
 *
 * @param text the study, up to the keys of its {@code [data]}
 * @param probes the lines of a table of probes
 */
record MatrixStudy(String model, String size, List<String> estimators, String text, List<String> probes) {
    private static final List<String> FRUGAL = List.of("auto", "surrogate", "laplace");
    private static final List<String> COSTLY = with(FRUGAL, "smolyak", "laplace-smolyak", "qmc");
    private static final List<String> CHEAP = with(COSTLY, "smc", "mcmc", "cubature");

    /** Each model, small and at ten times its usual size. A server's model is the formula of the same size. */
    static List<MatrixStudy> all() {
        return List.of(
                formula("small", CHEAP, 12),
                formula("large", CHEAP, 10_000),
                parabolic("small", with(CHEAP, "multi-index"), 4, 64),
                parabolic("large", with(COSTLY, "multi-index"), 640, 2048),
                elliptic("small", with(CHEAP, "multi-index"), 4, 12),
                elliptic("large", with(COSTLY, "multi-index"), 16, 200),
                field("small-field", 12),
                field("large-field", 100),
                helmholtz("small", CHEAP, 4, 0.15),
                helmholtz("large", COSTLY, 16, 2),
                network("small", CHEAP, 2),
                network("large", COSTLY, 50),
                plume("small", 16),
                plume("large", 200),
                command("small", 4),
                command("large", 1000),
                server("small", 12),
                server("large", 10_000));
    }

    private static MatrixStudy formula(String size, List<String> estimators, int rows) {
        String text = """
                model = { type = "formula", parameters = ["top", "rate", "middle"], quantity = "top / (1 + exp(rate*(middle - t)))" }
                prior = { type = "uniform", lower = 1, upper = 3 }
                data.noise = 0.05
                """;
        return new MatrixStudy("formula", size, estimators, text, table("t", rows, i -> 5.0 * i / rows));
    }

    private static MatrixStudy parabolic(String size, List<String> estimators, int terms, int cells) {
        String text = """
                prior.type = "uniform"
                data.noise = 0.02
                [model]
                type = "parabolic"
                cells = %2$d
                steps = %2$d
                end-time = 0.5
                source = "20*(1 + t)*x*(1 - x)"
                coefficient = { terms = %1$d, mean = 1.0, mode = "0.4/j^2 * cos(j*pi*x)" }
                """.formatted(terms, cells);
        return new MatrixStudy(
                "parabolic",
                size,
                estimators,
                text,
                table("t,x", 8, i -> 0.25 * (1 + i / 4) + "," + (1 + i % 4) / 5.0));
    }

    private static MatrixStudy elliptic(String size, List<String> estimators, int terms, int cells) {
        String text = """
                prior.type = "gaussian"
                data.noise = 0.02
                [model]
                type = "elliptic"
                mesh = { square = %2$d }
                source = "8 + 4*x"
                coefficient = { terms = %1$d, log = true, mean = 0.0, mode = "0.3/j^2 * sin(j*x + 2*j*y)" }
                """.formatted(terms, cells);
        return new MatrixStudy("elliptic", size, estimators, text, table("x,y", 9, MatrixStudy::sensor));
    }

    private static MatrixStudy field(String size, int cells) {
        String text = """
                model = { type = "elliptic", mesh = { square = %d }, unknown = "log-coefficient", source = "8 + 4*x" }
                prior = { type = "spde", correlation-length = 0.6, std = 0.1 }
                data.noise = 0.02
                """.formatted(cells);
        return new MatrixStudy("elliptic", size, List.of("auto"), text, table("x,y", 9, MatrixStudy::sensor));
    }

    private static MatrixStudy helmholtz(String size, List<String> estimators, int terms, double radius) {
        String text = """
                prior.type = "uniform"
                data.noise = 0.05
                [model]
                type = "helmholtz"
                wavelength = 0.55
                boundary = "penetrable"
                index = [1.33, 0.01]
                polarisation = "te"
                radius = { terms = %d, mean = %s, mode = "0.02/j^2 * cos((j + 1)*phi + j)" }
                """.formatted(terms, radius);
        return new MatrixStudy(
                "helmholtz", size, estimators, text, table("quantity,angle", 12, i -> "far-abs," + 30 * i));
    }

    private static MatrixStudy network(String size, List<String> estimators, int steps) {
        String reactions = IntStream.range(0, steps)
                .mapToObj(i -> "'A%1$d + E -> B%1$d : bind%1$d', 'B%1$d -> A%2$d + E : free%1$d'".formatted(i, i + 1))
                .collect(Collectors.joining(", "));
        String rates = IntStream.range(0, steps)
                .mapToObj("bind%1$d = 3, free%1$d = 3"::formatted)
                .collect(Collectors.joining(", "));
        String text = """
                model = { type = "mass-action", reactions = [%s], rates = { %s }, initial = { A0 = 2, E = 1 } }
                prior = { type = "log-uniform", lower = 2, upper = 4 }
                data.noise = 0.02
                """.formatted(reactions, rates);
        return new MatrixStudy(
                "mass-action", size, estimators, text, table("t,quantity", 8, i -> (1 + i) / 2.0 + ",A" + (1 + i % 2)));
    }

    private static MatrixStudy plume(String size, int cells) {
        String text = """
                prior = { type = "spde", correlation-length = 0.3, std = 1 }
                data.noise = 0.02
                [model]
                type = "convection-diffusion"
                mesh = { square = %d }
                diffusion = 0.02
                wind = ["0.5 - y", "x - 0.5"]
                end-time = 1
                steps = 50
                unknown = "initial-state"
                """.formatted(cells);
        return new MatrixStudy(
                "convection-diffusion",
                size,
                List.of("low-rank"),
                text,
                table("t,x,y", 90, i -> (1 + i / 9) / 10.0 + "," + sensor(i % 9)));
    }

    private static MatrixStudy command(String size, int rows) {
        String text = """
                prior = { type = "uniform", lower = 1, upper = 3 }
                data.noise = 0.05
                [model]
                type = "command"
                command = ["awk", '{ for (i = 1; i <= %1$d; i++) printf "%%.17g\\n", $1 / (1 + $2 * i / %1$d) }']
                parameters = ["height", "fall"]
                """.formatted(rows);
        return new MatrixStudy("command", size, FRUGAL, text, table("output", rows, i -> i + 1));
    }

    private static MatrixStudy server(String size, int rows) {
        String text = """
                model.type = "um-bridge"
                prior = { type = "uniform", lower = 1, upper = 3 }
                data.noise = 0.05
                """;
        return new MatrixStudy("um-bridge", size, FRUGAL, text, table("output", rows, i -> i + 1));
    }

    private static String sensor(int i) {
        return (1 + i / 3) / 4.0 + "," + (1 + i % 3) / 4.0;
    }

    private static List<String> table(String header, int rows, IntFunction<Object> row) {
        return with(
                List.of(header),
                IntStream.range(0, rows).mapToObj(row).map(String::valueOf).toArray(String[]::new));
    }

    private static List<String> with(List<String> first, String... more) {
        List<String> all = new ArrayList<>(first);
        all.addAll(List.of(more));
        return all;
    }
}
