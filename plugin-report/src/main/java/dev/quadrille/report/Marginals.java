package dev.quadrille.report;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Value;
import dev.quadrille.api.prior.Law;
import dev.quadrille.api.prior.StandardVariable;
import dev.quadrille.api.study.Quantiles;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Sampling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The most informed parameters before and after the data, their pairs, and the densities of a few predictions. */
final class Marginals {
    private static final int MOST_PARAMETERS = 16;
    private static final int LEAST_PARAMETERS = 4;

    /** With less information, in nats, a posterior looks like its prior. */
    private static final double UNMOVED = 0.005;

    private static final int MOST_PREDICTIONS = 12;
    private static final int MOST_PAIRED = 5;
    private static final int MOST_DRAWS = 1000;
    private static final int PRIOR_POINTS = 81;

    /** A positive quantity whose values span a larger ratio, and crowd toward the low end, is shown by its logarithm. */
    private static final double WIDE_RATIO = 30;

    private final RunResult run;
    private final Map<String, Sampling.Density> densities = new HashMap<>();

    Marginals(RunResult run) {
        this.run = run;
        if (run.sampling().isPresent()) {
            for (Sampling.Density density : run.sampling().get().densities()) {
                densities.put(density.name(), density);
            }
        }
    }

    void addTo(Map<String, Object> tree) {
        List<RunResult.Unknown> all = run.parameters();
        double[] information = new double[all.size()];
        for (int j = 0; j < information.length && run.observations() > 0; j++) {
            information[j] = information(all.get(j));
        }
        int[] shown = Thinning.largest(information, MOST_PARAMETERS);
        int count = shown.length;
        while (all.size() > MOST_PARAMETERS && count > LEAST_PARAMETERS && information[shown[count - 1]] < UNMOVED) {
            count--;
        }
        shown = Arrays.copyOf(shown, count);
        int[] paired = Arrays.copyOf(shown, Math.min(shown.length, MOST_PAIRED));
        Arrays.sort(shown);
        Arrays.sort(paired);
        List<Object> parameters = new ArrayList<>();
        for (int j : shown) {
            parameters.add(parameter(all.get(j), information[j]));
        }
        tree.put("parameterCount", all.size());
        tree.put("parameters", parameters);
        tree.put("predictionDensities", predictions());
        if (run.sampling().isPresent() && run.observations() > 0) {
            tree.put("effectiveSamples", Math.round(run.sampling().get().effectiveSize()));
            tree.put("pairs", pairs(run.sampling().get(), paired, shown));
        }
    }

    /** From the densities where there are both, since moments overlook a second mode and overrate a long tail. */
    private double information(RunResult.Unknown unknown) {
        Sampling.Density density = densities.get(unknown.name());
        Law law = lawOf(unknown);
        if (density == null || law == null) {
            return unknown.information();
        }
        double sum = 0;
        double mass = 0;
        for (int i = 1; i < density.values().length; i++) {
            double height = (density.densities()[i - 1] + density.densities()[i]) / 2;
            double width = density.values()[i] - density.values()[i - 1];
            if (height > 0) {
                mass += width * height;
                sum += width * height * (Math.log(height) - law.logDensity(density.values()[i] - width / 2));
            }
        }
        return Double.isFinite(sum) ? Math.max(0, sum / mass - Math.log(mass)) : unknown.information();
    }

    /** Of parameters that depend on each other, only Gaussian ones have prior moments. */
    private static @Nullable Law lawOf(RunResult.Unknown unknown) {
        return unknown.law()
                .orElse(
                        unknown.prior().std() > 0
                                ? new Bell(
                                        unknown.prior().mean(), unknown.prior().std())
                                : null);
    }

    private record Bell(double mean, double std) implements Law {
        @Override
        public StandardVariable standard() {
            return StandardVariable.NORMAL;
        }

        @Override
        public double fromStandard(double standard) {
            return mean + std * standard;
        }

        @Override
        public double logDensity(double value) {
            return -Math.pow((value - mean) / std, 2) / 2 - Math.log(std * Math.sqrt(2 * Math.PI));
        }

        @Override
        public Interval support() {
            return Interval.REAL_LINE;
        }
    }

    private Map<String, Object> parameter(RunResult.Unknown unknown, double information) {
        Sampling.Density density = densities.get(unknown.name());
        Map<String, Object> figure = density == null ? new LinkedHashMap<>() : marginal(density, unknown.quantiles());
        figure.put("name", unknown.name());
        figure.put("mean", unknown.posterior().mean());
        figure.put("std", unknown.posterior().std());
        figure.put("priorMean", unknown.prior().mean());
        figure.put("priorStd", unknown.prior().std());
        figure.put("information", information);
        Law law = lawOf(unknown);
        if (density != null && law != null) {
            figure.put("prior", prior(law, density.values(), isLog(density, unknown.quantiles())));
        }
        return figure;
    }

    /** Unnamed rows, if there are many, are points of a curve. */
    private List<Object> predictions() {
        List<Object> figures = new ArrayList<>();
        int size = run.predictions().size();
        for (int i = 0; i < size && figures.size() < MOST_PREDICTIONS && !densities.isEmpty(); i++) {
            RunResult.Prediction row = run.predictions().get(i);
            Value name = row.probe().values().get("name");
            Sampling.Density density = densities.get(name == null ? "prediction " + (i + 1) : name.text());
            if (density != null && (name != null || size <= MOST_PREDICTIONS)) {
                Map<String, Object> figure = marginal(density, row.quantiles());
                figure.put("name", RowTables.title(row.probe()));
                figures.add(figure);
            }
        }
        return figures;
    }

    private static Map<String, Object> marginal(Sampling.Density density, Map<String, Double> quantiles) {
        boolean log = isLog(density, quantiles);
        return new LinkedHashMap<>(Map.of(
                "log", log,
                "posterior", curve(density.values(), density.densities(), log),
                "lower", quantiles.getOrDefault(Quantiles.LOWER, Double.NaN),
                "upper", quantiles.getOrDefault(Quantiles.UPPER, Double.NaN)));
    }

    private static boolean isLog(Sampling.Density density, Map<String, Double> quantiles) {
        double low = density.values()[0];
        double high = density.values()[density.values().length - 1];
        return low > 0 && high > WIDE_RATIO * low && high > 8 * quantiles.getOrDefault(Quantiles.MEDIAN, high);
    }

    private static Map<String, Object> curve(double[] values, double[] densities, boolean log) {
        double[] heights = densities.clone();
        for (int i = 0; log && i < heights.length; i++) {
            heights[i] *= values[i];
        }
        return Map.of("values", values, "heights", heights);
    }

    /** The prior's bulk if that leaves the posterior a sixth of the width, and else a margin around the posterior. */
    private static Map<String, Object> prior(Law law, double[] posterior, boolean log) {
        double reach = law.standard() == StandardVariable.NORMAL ? 3 : 1 - 1e-4;
        double[] ends = {
            posterior[0], posterior[posterior.length - 1], law.fromStandard(-reach), law.fromStandard(reach)
        };
        for (int i = 0; log && i < ends.length; i++) {
            ends[i] = Math.log(Math.max(0, ends[i]));
        }
        double width = ends[1] - ends[0];
        double margin = Math.max(ends[1], ends[3]) - Math.min(ends[0], ends[2]) < 6 * width ? 6 * width : width / 2;
        double low = Math.min(ends[0], Math.max(ends[2], ends[0] - margin));
        double high = Math.max(ends[1], Math.min(ends[3], ends[1] + margin));
        double[] values = new double[PRIOR_POINTS];
        double[] densities = new double[PRIOR_POINTS];
        for (int i = 0; i < PRIOR_POINTS; i++) {
            // Just inside the ends, where a bounded density may be infinite.
            double place = low + (high - low) * (i + 0.1) / (PRIOR_POINTS - 0.8);
            values[i] = log ? Math.exp(place) : place;
            densities[i] = Math.exp(law.logDensity(values[i]));
        }
        return curve(values, densities, log);
    }

    private List<Object> pairs(Sampling sampling, int[] paired, int[] shown) {
        List<Object> members = new ArrayList<>();
        List<Integer> earlier = new ArrayList<>();
        int[] rows = Thinning.evenly(sampling.draws().rows().size(), MOST_DRAWS);
        for (int j : paired) {
            String name = run.parameters().get(j).name();
            if (densities.containsKey(name) && rows.length > 0) {
                int place = sampling.names().indexOf(name);
                double[] all = sampling.correlations().get(place);
                List<Double> correlations = new ArrayList<>();
                for (int other : earlier) {
                    correlations.add(all[other]);
                }
                earlier.add(place);
                members.add(Map.of(
                        "parameter", Arrays.binarySearch(shown, j),
                        "draws", Figures.column(sampling.draws(), j, rows),
                        "correlations", correlations));
            }
        }
        return members;
    }
}
