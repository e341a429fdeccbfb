package dev.quadrille.experiments;

import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import dev.quadrille.convection.ConvectionDiffusionModel;
import dev.quadrille.engine.Engine;
import dev.quadrille.lowrank.LowRank;
import dev.quadrille.priors.WhiteNoisePrior;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The experiments of Benner, Qiu and Stoll: the Hessian's spectrum, AMEn's ranks, and the convergence of its GMRES. */
final class LowRankInTime implements Experiment {
    private record Equation(String name, double diffusion, List<Object> wind, double endTime) {}

    private static final List<Object> RECIRCULATION =
            List.of("2*(2*y - 1)*(1 - (2*x - 1)^2)", "-2*(2*x - 1)*(1 - (2*y - 1)^2)");
    private static final List<Equation> EQUATIONS = List.of(
            new Equation("heat", 1, List.of(0, 0), 0.06),
            new Equation("D 0.1", 1e-1, RECIRCULATION, 0.25),
            new Equation("D 0.01", 1e-2, RECIRCULATION, 0.25),
            new Equation("D 0.001", 1e-3, RECIRCULATION, 0.25));
    private static final double[][] SENSORS = {
        {0.137, 0.211},
        {0.482, 0.118},
        {0.826, 0.243},
        {0.291, 0.463},
        {0.574, 0.529},
        {0.893, 0.604},
        {0.168, 0.782},
        {0.447, 0.861},
        {0.731, 0.817}
    };
    private static final List<Integer> SQUARES = List.of(32, 64);
    private static final List<Integer> STEPS = List.of(30, 120, 480);
    private static final double PRIOR_BETA = 1e2;
    private static final double NOISE_BETA = 1e8;

    private final Engine engine =
            new Engine(List.of(new ConvectionDiffusionModel(), new WhiteNoisePrior(), new LowRank()));
    private final Figure spectra = new Figure("low-rank-spectrum");
    private final Figure ranks = new Figure("low-rank-ranks");
    private final Figure residuals = new Figure("low-rank-gmres");

    @Override
    public String name() {
        return "low-rank";
    }

    @Override
    public Findings run() {
        StringBuilder table = new StringBuilder(
                "| equation | mesh | eigenvalues above 1 | rank, 30 steps | 120 | 480 | GMRES iterations |\n"
                        + "| --- ".repeat(7) + "|\n");
        for (Equation equation : EQUATIONS) {
            for (int squares : SQUARES) {
                Figure.Style style = new Figure.Style(
                        equation.name,
                        squares + " x " + squares,
                        squares == 32 ? Figure.Line.SOLID : Figure.Line.DASHED);
                table.append(String.format(
                        "| %s | %s | %d | %s | %d |\n",
                        equation.name,
                        style.kind(),
                        spectrum(equation, squares, style),
                        ranks(equation, squares, style),
                        gmres(equation, squares, style)));
            }
        }
        return new Findings(List.of(spectra, ranks, residuals), table.toString());
    }

    private long spectrum(Equation equation, int squares, Figure.Style style) {
        List<Double> eigenvalues =
                run(equation, squares, 30, 30, Map.of("tolerance", 1e-6)).spectrum();
        spectra.add(
                panel("eigenvalue", Figure.Scale.LOG, "index", Figure.Scale.LINEAR),
                style,
                IntStream.range(0, eigenvalues.size())
                        .mapToObj(k -> new Figure.Point(k + 1, eigenvalues.get(k)))
                        .toList());
        return eigenvalues.stream().filter(lambda -> lambda > 1).count();
    }

    /** The third solve is the first forward one. */
    private String ranks(Equation equation, int squares, Figure.Style style) {
        List<Figure.Point> points = new ArrayList<>();
        for (int steps : STEPS) {
            RunResult result = run(
                    equation, squares, steps, 1, Map.of("route", "amen", "solver-tolerance", 1e-8, "max-solves", 3));
            points.add(new Figure.Point(
                    steps,
                    rows(result, "ranks").stream()
                            .mapToDouble(row -> row[2])
                            .max()
                            .orElseThrow()));
        }
        ranks.add(panel("largest rank", Figure.Scale.LINEAR, "time steps", Figure.Scale.LOG), style, points);
        return points.stream().map(point -> Long.toString((long) point.y())).collect(Collectors.joining(" | "));
    }

    /** The slowest system of the first solve. */
    private int gmres(Equation equation, int squares, Figure.Style style) {
        RunResult result = run(
                equation,
                squares,
                30,
                1,
                Map.of("route", "amen", "solver-tolerance", 1e-4, "gmres-tolerance", 1e-8, "max-solves", 1));
        List<double[]> slowest = Collections.max(
                rows(result, "gmres").stream()
                        .collect(Collectors.groupingBy(row -> row[1], TreeMap::new, Collectors.toList()))
                        .values(),
                Comparator.comparingInt(List::size));
        residuals.add(
                panel("relative residual", Figure.Scale.LOG, "GMRES iteration", Figure.Scale.LINEAR),
                style,
                slowest.stream().map(row -> new Figure.Point(row[2], row[3])).toList());
        return slowest.size();
    }

    private static Figure.Panel panel(String y, Figure.Scale yScale, String x, Figure.Scale xScale) {
        return new Figure.Panel(new Figure.Axis(y, yScale), new Figure.Axis(x, xScale), "");
    }

    private static List<double[]> rows(RunResult result, String name) {
        return result.tables().stream()
                .filter(table -> table.name().equals(name))
                .findFirst()
                .orElseThrow()
                .rows();
    }

    /** None of these figures depends on the data's values. */
    private RunResult run(Equation equation, int squares, int steps, int readings, Map<String, ?> estimator) {
        List<Map<String, Double>> rows = new ArrayList<>();
        for (int k = 1; k <= readings; k++) {
            for (double[] sensor : SENSORS) {
                rows.add(Map.of("t", equation.endTime * k / readings, "x", sensor[0], "y", sensor[1], "value", 0.0));
            }
        }
        Map<String, ?> model = Map.of(
                "type",
                "convection-diffusion",
                "mesh",
                Map.of("square", squares),
                "diffusion",
                equation.diffusion,
                "wind",
                equation.wind,
                "end-time",
                equation.endTime,
                "steps",
                steps);
        Study study = Study.of(Map.of(
                "model",
                model,
                "prior",
                Map.of("type", "white-noise", "beta", PRIOR_BETA),
                "data",
                Map.of("noise", squares / Math.sqrt(NOISE_BETA), "rows", rows),
                "estimator",
                estimator));
        return engine.run(study, 1, RunMonitor.NONE);
    }
}
