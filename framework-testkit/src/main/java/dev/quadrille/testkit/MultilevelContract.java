package dev.quadrille.testkit;

import static dev.quadrille.testkit.AdjointContract.require;

import dev.quadrille.api.model.MeshLevel;
import dev.quadrille.api.model.MultilevelSimulator;
import dev.quadrille.api.model.Simulator;
import java.util.Arrays;
import java.util.List;

/** What a {@link MultilevelSimulator} promises. A broken promise is an {@link AssertionError}. */
public final class MultilevelContract {
    private MultilevelContract() {}

    /**
     * Solves on each level up to {@code finest}. All must have the same parameters and probes, and the largest change
     * of an output must fall by {@code decay} or more between the last two steps, unless it is within the accuracy.
     */
    public static void check(MultilevelSimulator simulator, double[] point, int finest, double decay) {
        List<MeshLevel> levels = simulator.levels();
        checkList(levels);
        int coarsest = levels.getFirst().number();
        require(
                finest >= coarsest + 2 && finest < coarsest + levels.size(),
                "there must be three levels up to level " + finest);
        double[] own = simulator.solve(point);
        double[] last = own;
        double change = 0;
        double changeBefore = 0;
        for (int number = coarsest; number <= finest; number++) {
            Simulator level = number == 0 ? simulator : simulator.atLevel(number);
            require(level.parameters().equals(simulator.parameters()), "level " + number + " has other parameters");
            double[] outputs = level.solve(point);
            require(outputs.length == own.length, "level " + number + " has another number of outputs");
            changeBefore = change;
            change = 0;
            for (int i = 0; i < outputs.length; i++) {
                require(Double.isFinite(outputs[i]), "level " + number + " gives " + outputs[i]);
                change = Math.max(
                        change,
                        Math.abs(outputs[i] - last[i]) - 2 * level.accuracy(i).at(outputs[i]));
            }
            last = outputs;
        }
        require(
                change * decay <= changeBefore,
                "the outputs change by " + changeBefore + " and then by " + change + " up to level " + finest);
        require(Arrays.equals(own, simulator.solve(point)), "other levels change the study's own outputs");
    }

    private static void checkList(List<MeshLevel> levels) {
        require(
                levels.stream().anyMatch(level -> level.number() == 0 && level.cost() == 1),
                "the study's own level must have the number 0 and the cost 1");
        require(levels.getFirst().cost() > 0, "costs must be positive");
        for (int k = 1; k < levels.size(); k++) {
            require(levels.get(k).number() == levels.get(k - 1).number() + 1, "the levels' numbers must rise by 1");
            require(levels.get(k).cost() > levels.get(k - 1).cost(), "a finer level must cost more");
        }
    }
}
