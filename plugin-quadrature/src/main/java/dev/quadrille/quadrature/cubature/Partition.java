package dev.quadrille.quadrature.cubature;

import dev.quadrille.api.estimator.Draw;
import dev.quadrille.api.estimator.RunContext;
import dev.quadrille.numerics.probability.MomentSums;
import dev.quadrille.quadrature.grid.Tensors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Boxes that fill the prior, cut at random places near their middles. */
final class Partition {
    /** A cell with more than this share of the witnesses is cut, whatever its error seems to be. */
    private static final double CROWDED = 1.0 / 16;
    /** A round cuts the cells that have this share of the error. */
    private static final double ROUND_SHARE = 0.6;
    /** So many boxes are solved and summed as one task. */
    private static final int BOXES_AT_ONCE = 64;

    private record Piece(Box box, List<Draw> witnesses) {}

    private final RunContext run;
    private final Witnesses witnesses;
    private final GenzMalik rule;
    private final RandomGenerator random;
    private List<Cell> cells = List.of();
    private double[] errors = {};
    private MomentSums total;
    private ToDoubleFunction<MomentSums> gauge;
    private double error = Double.POSITIVE_INFINITY;

    Partition(RunContext run, Witnesses witnesses, RandomGenerator random) {
        this.run = run;
        this.witnesses = witnesses;
        this.random = random;
        rule = new GenzMalik(run.problem().prior().dimension());
        total = witnesses.sums();
        gauge = total.gauge(run.goal());
    }

    MomentSums total() {
        return total;
    }

    /** The sum of the cells' errors, in the units of the tolerance. */
    double error() {
        return error;
    }

    /** What the cells beyond the witnesses' surroundings do to the results, in the units of the tolerance. */
    double unwitnessed() {
        Box surroundings = witnesses.surroundings();
        MomentSums beyond = total.empty();
        cells.stream()
                .filter(cell -> !surroundings.contains(cell.box().centre()))
                .forEach(cell -> beyond.add(1, cell.sums()));
        return gauge.applyAsDouble(beyond);
    }

    int size() {
        return cells.size();
    }

    /** Cuts the worst cells, or makes the first. False if there is no room for that. */
    boolean refine(double target, int mostCells) {
        long room = Math.min(
                mostCells - cells.size(),
                run.evaluator().remaining() / rule.nodes().size() / 2);
        if (room <= 0) {
            return false;
        }
        List<Cell> next = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>();
        if (cells.isEmpty()) {
            pieces.add(new Piece(witnesses.box(), witnesses.draws()));
        }
        double left = Math.min(ROUND_SHARE * error, 1.3 * (error - 0.8 * target));
        for (int c : Tensors.descending(errors)) {
            Cell cell = cells.get(c);
            boolean wanted = left > 0
                    || errors[c] == Double.POSITIVE_INFINITY
                    || pieces.size() * rule.nodes().size() < run.goal().batchWidth();
            if ((wanted || isCrowded(cell)) && pieces.size() < 2 * room) {
                left -= errors[c];
                for (Box half : cell.box().cut(cell.axis(), random.nextDouble(0.42, 0.58))) {
                    pieces.add(new Piece(
                            half,
                            cell.witnesses().stream()
                                    .filter(draw -> half.contains(draw.standard()))
                                    .toList()));
                }
            } else {
                next.add(cell);
            }
        }
        int width = run.evaluator().isSurrogate()
                ? BOXES_AT_ONCE
                : Math.max(BOXES_AT_ONCE, run.goal().batchWidth());
        run.forEachTask(
                        (pieces.size() + width - 1) / width,
                        task -> solve(pieces.subList(task * width, Math.min(pieces.size(), (task + 1) * width))))
                .forEach(next::addAll);
        cells = next;
        assess();
        return true;
    }

    private boolean isCrowded(Cell cell) {
        return cell.witnesses().size() > CROWDED * witnesses.draws().size();
    }

    private List<Cell> solve(List<Piece> pieces) {
        int each = rule.nodes().size();
        List<Draw> nodes = witnesses.weigh(pieces.stream()
                .flatMap(piece -> rule.nodes().stream().map(node -> piece.box.at(node.place())))
                .toArray(double[][]::new));
        return IntStream.range(0, pieces.size())
                .mapToObj(p -> Cell.of(
                        pieces.get(p).box,
                        nodes.subList(p * each, (p + 1) * each),
                        pieces.get(p).witnesses,
                        rule,
                        witnesses.sums(),
                        gauge))
                .toList();
    }

    /** Until the cells have found the posterior, the witnesses tell its mass and spreads. */
    private void assess() {
        MomentSums found = witnesses.sums().empty();
        cells.forEach(cell -> found.add(1, cell.sums()));
        boolean hasFound = found.mass() > 0.2 * witnesses.sums().mass();
        total = hasFound ? found : witnesses.sums();
        gauge = total.gauge(run.goal());
        errors = cells.stream().map(Cell::doubt).mapToDouble(gauge).toArray();
        error = Arrays.stream(errors).sum();
        if (!hasFound || cells.stream().anyMatch(this::isCrowded)) {
            error = Math.max(error, 1 + run.goal().tolerance());
        }
    }
}
