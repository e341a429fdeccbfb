package dev.quadrille.quadrature.cubature;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.numerics.probability.Draws;
import dev.quadrille.numerics.probability.MomentSums;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * A box with what its nodes showed. A draw's weight here is the posterior's density over its highest known value.
 *
 * @param witnesses draws of the posterior that lie within the box
 * @param doubt a change in the sums that is as large as their error may be
 * @param axis along which to cut it
 */
record Cell(Box box, List<Draw> witnesses, MomentSums sums, MomentSums doubt, int axis) {
    /** The rule's own error estimate holds where the nodes' distances from the peak, in deviations, differ by less. */
    private static final double RESOLVED = 3;
    /** A corner may be nearer to the peak than any node, by this share of that difference. */
    private static final double BEYOND = 0.3;
    /** The distance that stands for zero likelihood. */
    private static final double FAR = 1e3;

    /** @param gauge the error that a change in the sums stands for */
    static Cell of(
            Box box,
            List<Draw> nodes,
            List<Draw> witnesses,
            GenzMalik rule,
            MomentSums about,
            ToDoubleFunction<MomentSums> gauge) {
        double volume = box.volume();
        double[] masses = nodes.stream()
                .mapToDouble(node -> volume * Math.exp(Math.min(300, node.logWeight())))
                .toArray();
        MomentSums sums = sum(about, nodes, i -> rule.nodes().get(i).weight() * masses[i]);

        double[] distances = nodes.stream().mapToDouble(Cell::distance).toArray();
        List<Draw> seen = Stream.concat(nodes.stream(), witnesses.stream()).toList();
        Draw highest = Draws.heaviest(seen);
        double spread = seen.stream().mapToDouble(Cell::distance).max().orElseThrow() - distance(highest);
        if (spread < RESOLVED) {
            return new Cell(
                    box,
                    witnesses,
                    sums,
                    sum(about, nodes, i -> rule.nodes().get(i).excess() * masses[i]),
                    box.worstAxis(j ->
                            gauge.applyAsDouble(sum(about, nodes, i -> GenzMalik.fourthDifference(i, j) * masses[i]))));
        }
        // Its mass may be anything up to that of a box full of the peak that the nodes allow.
        double nearest = Math.max(0, distance(highest) - BEYOND * spread);
        double most = volume * Math.exp(Math.min(300, Math.max(highest.logWeight(), -nearest * nearest / 2)));
        List<Draw> solved =
                seen.stream().filter(draw -> !draw.solution().failed()).toList();
        return new Cell(
                box,
                witnesses,
                sums,
                sum(about, solved, _ -> most / solved.size()),
                box.worstAxis(j -> GenzMalik.range(distances, j)));
    }

    private static MomentSums sum(MomentSums about, List<Draw> points, IntToDoubleFunction weight) {
        MomentSums sums = about.empty();
        for (int i = 0; i < points.size(); i++) {
            sums.add(
                    weight.applyAsDouble(i),
                    points.get(i).standard(),
                    points.get(i).solution().outputs());
        }
        return sums;
    }

    /** As for a Gaussian, whose log density falls by half the square. */
    private static double distance(Draw draw) {
        return Math.min(FAR, Math.sqrt(2 * Math.max(0, -draw.logWeight())));
    }
}
