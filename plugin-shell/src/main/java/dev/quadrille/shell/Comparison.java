package dev.quadrille.shell;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.field.Field;
import dev.quadrille.api.text.Columns;
import dev.quadrille.api.text.Digits;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Two posteriors side by side. A shift is the change of a mean, in standard deviations of the first run. */
record Comparison(Job first, Job second) {
    private static final int MOST_ROWS = 12;

    private record Pair(String name, Moments before, Moments after) {
        double shift() {
            return after.mean() == before.mean() ? 0 : (after.mean() - before.mean()) / before.std();
        }

        List<String> cells() {
            double unit = Math.min(before.std(), after.std()) / 1000;
            return List.of(
                    name,
                    Digits.toPlace(before.mean(), unit),
                    Digits.toPlace(after.mean(), unit),
                    Digits.toPlace(before.std(), unit),
                    Digits.toPlace(after.std(), unit),
                    Digits.toPlace(shift(), 0.001));
        }
    }

    void print(PrintWriter out) {
        double before = first.logEvidence();
        double after = second.logEvidence();
        for (Job job : List.of(first, second)) {
            out.println(job);
            job.changes().forEach(change -> out.println("    " + change));
        }
        out.println("\nlog evidence: " + Digits.toPlace(before, 0.001) + " and " + Digits.toPlace(after, 0.001)
                + ", a change of " + Digits.toPlace(after - before, 0.001) + "\n");
        List<Pair> pairs = pairs();
        if (pairs.isEmpty()) {
            out.println("The runs have no parameter, prediction or field in common.");
            return;
        }
        String title = "";
        if (pairs.size() > MOST_ROWS) {
            title = "Most shifted of " + Digits.count(pairs.size());
            pairs = pairs.stream()
                    .sorted(Comparator.comparingDouble(pair -> -Math.abs(pair.shift())))
                    .limit(MOST_ROWS)
                    .toList();
        }
        String one = " [" + first.number() + "]";
        String two = " [" + second.number() + "]";
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(title, "mean" + one, "mean" + two, "std" + one, "std" + two, "shift / std" + one));
        pairs.forEach(pair -> rows.add(pair.cells()));
        Columns.print(out, rows);
    }

    private List<Pair> pairs() {
        List<Pair> pairs = new ArrayList<>();
        Map<String, Moments> later = second.moments();
        first.moments()
                .forEach((name, before) -> Optional.ofNullable(later.get(name))
                        .ifPresent(after -> pairs.add(new Pair(name, before, after))));
        for (Field before : first.posterior().fields()) {
            for (Field after : second.posterior().fields()) {
                if (before.name().equals(after.name())
                        && before.shape().size() == after.shape().size()) {
                    mostShifted(before, after).ifPresent(pairs::add);
                }
            }
        }
        return pairs;
    }

    private static Optional<Pair> mostShifted(Field before, Field after) {
        String name = before.name() + ", where it shifts most";
        IntFunction<Moments> earlier = moments(before);
        IntFunction<Moments> later = moments(after);
        return IntStream.range(0, before.shape().size())
                .mapToObj(i -> new Pair(name, earlier.apply(i), later.apply(i)))
                .filter(pair -> Double.isFinite(pair.shift()))
                .max(Comparator.comparingDouble(pair -> Math.abs(pair.shift())));
    }

    private static IntFunction<Moments> moments(Field field) {
        Map<String, double[]> parts = new HashMap<>();
        field.components().forEach(part -> parts.put(part.name(), part.values()));
        double[] mean = parts.get("mean");
        double[] std = parts.get("std");
        return i -> new Moments(mean == null ? Double.NaN : mean[i], std == null ? Double.NaN : std[i]);
    }
}
