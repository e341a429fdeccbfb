package dev.quadrille.distribution.campaign;

import dev.quadrille.api.estimator.Moments;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.Study;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A seeded study of independent blocks in shuffled parameters, with its exact answer. */
final class RandomStudy {
    private static final Pattern PARAMETER = Pattern.compile("@(\\d+)");

    final String description;
    final double tolerance;
    final Study study;
    private final double logZ;
    private final Moments[] parameters;
    private final Moments prediction;

    RandomStudy(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int dimension = (int) Math.exp(random.nextDouble(Math.log(101)));
        tolerance = random.nextBoolean() ? 1e-2 : 1e-3;
        List<Block> blocks = new ArrayList<>();
        int used = 0;
        for (int active = random.nextInt(1, 3); used < dimension; active--) {
            blocks.add(
                    active > 0
                            ? block(random, dimension - used)
                            : Block.inert(random, random.nextBoolean() ? 0 : 0.1 / blocks.size()));
            used += blocks.getLast().priors().size();
        }
        List<Integer> places = new ArrayList<>();
        for (int j = 0; j < dimension; j++) {
            places.add(random.nextInt(j + 1), j);
        }
        Map<String, Object> priors = new HashMap<>();
        List<Map<String, ?>> rows = new ArrayList<>();
        List<String> terms = new ArrayList<>();
        parameters = new Moments[dimension];
        used = 0;
        for (Block block : blocks) {
            List<Integer> own = places.subList(used, used + block.priors().size());
            used += own.size();
            UnaryOperator<String> named = formula -> PARAMETER
                    .matcher(formula)
                    .replaceAll(match -> "y" + (own.get(Integer.parseInt(match.group(1)) - 1) + 1));
            for (int k = 0; k < own.size(); k++) {
                priors.put("y" + (own.get(k) + 1), Map.of("type", block.priors().get(k)));
                parameters[own.get(k)] = block.parameters().get(k);
            }
            block.data()
                    .forEach(datum -> rows.add(Map.of(
                            "quantity", named.apply(datum.formula()), "value", datum.value(), "sigma", datum.sigma())));
            terms.add(named.apply(block.term()));
        }
        logZ = blocks.stream().mapToDouble(Block::logZ).sum();
        prediction = new Moments(
                blocks.stream().mapToDouble(block -> block.prediction().mean()).sum(),
                Math.sqrt(blocks.stream()
                        .mapToDouble(block -> Math.pow(block.prediction().std(), 2))
                        .sum()));
        description = "seed %d, %d parameters, tolerance %s: %s"
                .formatted(
                        seed,
                        dimension,
                        tolerance,
                        blocks.stream()
                                .filter(block -> !block.data().isEmpty())
                                .map(block -> "%s (%d, noise %.0e)"
                                        .formatted(
                                                block.kind(),
                                                block.priors().size(),
                                                block.data().getFirst().sigma()))
                                .collect(Collectors.joining("; ")));
        study = Study.of(Map.of(
                "model", Map.of("type", "formula", "parameters", dimension),
                "prior", priors,
                "data", Map.of("rows", rows),
                "predict", Map.of("rows", List.of(Map.of("quantity", String.join(" + ", terms)))),
                "estimator", Map.of("tolerance", tolerance, "seed", seed)));
    }

    private static Block block(SplittableRandom random, int room) {
        double noise = Math.pow(10, random.nextDouble(-4, 0));
        return switch (random.nextInt(room < 2 ? 3 : 9)) {
            case 0, 1 -> Block.scalar(random, noise);
            case 2 -> Block.atTheBound(random, noise);
            case 3, 4 -> Block.flatRidge(random, noise, random.nextInt(2, room + 1));
            case 5 -> Block.curvedRidge(random, noise);
            case 6 -> Block.ridgeInABox(random, noise);
            case 7 -> Block.ring(random, noise);
            default -> Block.linear(random, noise, random.nextInt(2, room + 1));
        };
    }

    /** The largest error, in the units that the tolerance bounds. */
    double error(RunResult result) {
        double largest = Math.max(
                Math.abs(result.logZ() - logZ),
                error(result.predictions().getFirst().posterior(), prediction));
        for (int j = 0; j < parameters.length; j++) {
            largest = Math.max(largest, error(result.parameters().get(j).posterior(), parameters[j]));
        }
        return largest;
    }

    private static double error(Moments found, Moments exact) {
        return Math.max(Math.abs(found.mean() - exact.mean()), Math.abs(found.std() - exact.std())) / exact.std();
    }
}
