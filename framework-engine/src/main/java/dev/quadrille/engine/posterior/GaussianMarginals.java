package dev.quadrille.engine.posterior;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.engine.noise.NewNoise;
import dev.quadrille.engine.rows.Formulas;
import dev.quadrille.numerics.probability.Normal;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Marginals in closed form, for a posterior that is exactly Gaussian and lists no parameters. */
record GaussianMarginals(List<Moments> predictions) implements Marginals {
    /** An event is looked at so many times in each standard deviation. */
    private static final int CELLS_PER_DEVIATION = 1024;

    private static final int REACH = 10;
    private static final int BISECTIONS = 42;

    @Override
    public double[] quantiles(int quantity, double[] levels) {
        return of(predictions.get(quantity), levels);
    }

    @Override
    public double[] measured(int quantity, NewNoise noise, double[] levels) {
        Moments exact = predictions.get(quantity);
        double deviation = noise.deviationAt(Math.hypot(exact.mean(), exact.std()));
        return of(new Moments(exact.mean() + noise.mean(), Math.hypot(exact.std(), deviation)), levels);
    }

    private static double[] of(Moments moments, double[] levels) {
        return Arrays.stream(levels)
                .map(level -> moments.mean() + moments.std() * Normal.quantileOf(level))
                .toArray();
    }

    /** Moments do not tell how predictions depend on each other, so an event must read only one. */
    @Override
    public RunResult.Event chance(Formulas.Step event, int[] quantities, double[] slots) {
        if (quantities.length != 1
                || Double.isNaN(predictions.get(quantities[0]).std())) {
            return new RunResult.Event(event.formula().toString(), Double.NaN, Double.NaN);
        }
        Moments moments = predictions.get(quantities[0]);
        DoubleUnaryOperator holds = z -> {
            slots[event.inputs()[0]] = moments.mean() + moments.std() * z;
            return event.formula().evaluate(slots);
        };
        double probability = holds.applyAsDouble(-REACH);
        for (int cell = -REACH * CELLS_PER_DEVIATION; cell < REACH * CELLS_PER_DEVIATION; cell++) {
            double from = (double) cell / CELLS_PER_DEVIATION;
            double width = 1.0 / CELLS_PER_DEVIATION;
            double before = holds.applyAsDouble(from);
            double jump = holds.applyAsDouble(from + width) - before;
            if (jump != 0) {
                for (int step = 0; step < BISECTIONS; step++) {
                    width /= 2;
                    from += holds.applyAsDouble(from + width) == before ? width : 0;
                }
                probability += jump * Math.exp(Normal.logBelow(-from));
            }
        }
        return new RunResult.Event(event.formula().toString(), Math.clamp(probability, 0, 1), 0);
    }
}
