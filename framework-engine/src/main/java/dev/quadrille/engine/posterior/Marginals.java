package dev.quadrille.engine.posterior;

import dev.quadrille.api.study.RunResult;
import dev.quadrille.engine.noise.NewNoise;
import dev.quadrille.engine.rows.Formulas;

/** The posterior of single quantities. The listed parameters count first, and then the problem's predictions. */
interface Marginals {
    double[] quantiles(int quantity, double[] levels);

    /** Of a prediction with noise added. */
    double[] measured(int quantity, NewNoise noise, double[] levels);

    /** The probability of an event, whose inputs hold the given quantities. */
    RunResult.Event chance(Formulas.Step event, int[] quantities, double[] slots);
}
