package dev.quadrille.experiments;

import dev.quadrille.experiments.Errors.Step;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How adaptive Smolyak quadrature converges on the published problems, beside the lazy default and Monte Carlo. */
final class Convergence implements Experiment {
    private static final int DRAWS = 1 << 14;

    /** Rates are fitted from so many indices on, to errors that are so many times the reference's uncertainty. */
    private static final int LEAST_INDICES = 5;

    private static final double CLEARANCE = 10;

    /** The error in Z at which the methods' solves are compared. */
    private static final double TARGET = 1e-9;

    private final Map<String, Figure> figures = new LinkedHashMap<>();
    private final StringBuilder rates = new StringBuilder("""
        | problem | zeta | rule | proven | Z | Z, estimated | Z' | Z', estimated | Z by solves | Z' by solves |
        | --- | --- | --- | --- | --- | --- | --- | --- | --- | --- |
        """);
    private final StringBuilder costs = new StringBuilder("""
        | problem | zeta | solves to 1e-9, published | solves to 1e-9, lazy | Monte Carlo's rate for Z | for Z' |
        | --- | --- | --- | --- | --- | --- |
        """);

    /** One method's steps toward Z, or toward Z'. */
    private record Course(List<Step> steps, double floor) {
        String rate(ToDoubleFunction<Step> x, ToDoubleFunction<Step> y) {
            List<Step> settled = steps.stream()
                    .filter(step -> !(step.indices() < LEAST_INDICES))
                    .toList();
            return fit(curve(settled, x, y), floor);
        }

        /** The solves from which the true error stays below the target. */
        String solvesToTarget() {
            int first = steps.size();
            while (first > 0 && steps.get(first - 1).actual() < TARGET) {
                first--;
            }
            return first == steps.size()
                    ? "not reached"
                    : String.format(Locale.ROOT, "%,.0f", steps.get(first).solves());
        }
    }

    @Override
    public String name() {
        return "convergence";
    }

    @Override
    public Findings run() {
        List<IntFunction<PublishedProblem>> families = List.of(
                zeta -> PublishedProblem.parabolic(64, 0.9, zeta),
                zeta -> PublishedProblem.parabolic(128, 0.6, zeta),
                PublishedProblem::lognormal);
        families.forEach(family -> IntStream.of(2, 3, 4).mapToObj(family).forEach(this::measure));
        return new Findings(List.copyOf(figures.values()), "\n" + rates + "\n" + costs + "\n");
    }

    private void measure(PublishedProblem problem) {
        List<Errors> errors = List.of(new Errors(problem, false), new Errors(problem, true));
        System.err.printf(
                Locale.ROOT,
                "%s, zeta = %d: the references for Z and Z' hold to %.0e and %.0e%n",
                problem.name(),
                problem.zeta(),
                errors.get(0).uncertainty(),
                errors.get(1).uncertainty());
        List<double[]> draws = problem.run(true, DRAWS, Map.of("type", "monte-carlo"))
                .tables()
                .get(0)
                .rows();
        List<Course> sampled = follow(problem, "Monte Carlo", errors, one -> one.ofMonteCarlo(draws));
        List<Course> lazy = follow(problem, "lazy (the default)", errors, one -> one.ofSmolyak(Map.of()));
        List<String> published = new ArrayList<>();
        for (String rule : problem.rules()) {
            List<Course> courses = follow(
                    problem,
                    "published, " + rule,
                    errors,
                    one -> one.ofSmolyak(Map.of("refinement", "published", "rule", rule)));
            Course z = courses.get(0);
            Course solution = courses.get(1);
            published.add(z.solvesToTarget());
            rates.append(row(
                    problem.name(),
                    problem.zeta(),
                    rule,
                    problem.zeta() - 1,
                    z.rate(Step::indices, Step::actual),
                    z.rate(Step::indices, Step::estimated),
                    solution.rate(Step::indices, Step::actual),
                    solution.rate(Step::indices, Step::estimated),
                    z.rate(Step::solves, Step::actual),
                    solution.rate(Step::solves, Step::actual)));
        }
        costs.append(row(
                problem.name(),
                problem.zeta(),
                String.join(" and ", published),
                lazy.get(0).solvesToTarget(),
                sampled.get(0).rate(Step::solves, Step::actual),
                sampled.get(1).rate(Step::solves, Step::actual)));
    }

    private static String row(Object... cells) {
        return Stream.of(cells).map(Object::toString).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    /** Runs a method for Z and for Z', and draws both. */
    private List<Course> follow(
            PublishedProblem problem, String method, List<Errors> errors, Function<Errors, List<Step>> run) {
        List<Course> courses = new ArrayList<>();
        for (Errors one : errors) {
            // A grid has no estimate until it has tried the directions that it starts with.
            List<Step> steps = run.apply(one).stream()
                    .dropWhile(step -> Double.isInfinite(step.estimated()))
                    .toList();
            draw(problem, method, courses.isEmpty() ? "Z" : "Z'", steps);
            courses.add(new Course(steps, CLEARANCE * one.uncertainty()));
        }
        return courses;
    }

    private void draw(PublishedProblem problem, String method, String quantity, List<Step> steps) {
        Figure figure = figures.computeIfAbsent(problem.name(), Figure::new);
        Figure.Axis row = new Figure.Axis("relative error, zeta = " + problem.zeta(), Figure.Scale.LOG);
        for (String cost : List.of("indices", "solves")) {
            Figure.Panel panel = new Figure.Panel(row, new Figure.Axis(cost, Figure.Scale.LOG), quantity);
            ToDoubleFunction<Step> x = cost.equals("indices") ? Step::indices : Step::solves;
            figure.add(panel, new Figure.Style(method, "true", Figure.Line.SOLID), curve(steps, x, Step::actual));
            figure.add(
                    panel, new Figure.Style(method, "estimated", Figure.Line.DASHED), curve(steps, x, Step::estimated));
        }
    }

    /** The points that a logarithmic plot can show, at most one in each 10% of x, so that all decades weigh alike. */
    private static List<Figure.Point> curve(List<Step> steps, ToDoubleFunction<Step> x, ToDoubleFunction<Step> y) {
        List<Figure.Point> points = new ArrayList<>();
        for (Step step : steps) {
            Figure.Point point = new Figure.Point(x.applyAsDouble(step), y.applyAsDouble(step));
            double least = points.isEmpty() ? 1 : 1.1 * points.getLast().x();
            if (point.x() >= least && Double.isFinite(Math.log(point.y()))) {
                points.add(point);
            }
        }
        return points;
    }

    /** The least-squares r in y = C x^-r, up to where y stays below the floor. */
    private static String fit(List<Figure.Point> curve, double floor) {
        int end = curve.size();
        while (end > 0 && curve.get(end - 1).y() < floor) {
            end--;
        }
        if (end < 3) {
            return "";
        }
        List<Figure.Point> points = curve.subList(0, end);
        double centre = points.stream()
                .mapToDouble(point -> Math.log(point.x()))
                .average()
                .orElseThrow();
        double covariance = 0;
        double variance = 0;
        for (Figure.Point point : points) {
            double deviation = Math.log(point.x()) - centre;
            covariance += deviation * Math.log(point.y());
            variance += deviation * deviation;
        }
        return String.format(Locale.ROOT, "%.1f", -covariance / variance);
    }
}
