package dev.quadrille.quadrature.smolyak;

import dev.quadrille.api.estimator.Points;
import dev.quadrille.api.estimator.Solution;
import dev.quadrille.api.prior.IndependentLaws;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.quadrature.grid.Scout;
import dev.quadrille.quadrature.grid.Solver;
import java.util.Arrays;
import java.util.List;

/**
 * A random point with its signs changed by the rows of an orthogonal array.
 *
 * <p>Most of what a sparse grid leaves out is odd in some variable. It has no mean, but at plain random points its noise
 * would drown the error, being about its square root. Over an orbit nearly all of it cancels.
 */
final class Orbit {
    private final Scout seed;
    private final SignArray signs;
    private final JointLaw prior;
    private final double[] mirrored;
    private List<Solution> samples = List.of();

    private Orbit(Scout seed, SignArray signs, JointLaw prior) {
        this.seed = seed;
        this.signs = signs;
        this.prior = prior;
        mirrored = new double[prior.dimension()];
        prior.fromStandard(Arrays.stream(seed.standard()).map(z -> -z).toArray(), mirrored);
    }

    /** Solves the seeds' orbits as one batch. */
    static List<Orbit> solve(List<Scout> seeds, SignArray signs, JointLaw prior, Solver solver) {
        List<Orbit> orbits =
                seeds.stream().map(seed -> new Orbit(seed, signs, prior)).toList();
        int unsolved = signs.rows() - 1;
        List<Solution> samples = solver.solve(Points.of(
                seeds.size() * unsolved,
                (i, standard) -> orbits.get(i / unsolved).writeStandard(1 + i % unsolved, standard),
                (i, point) -> orbits.get(i / unsolved).write(1 + i % unsolved, point)));
        for (int i = 0; i < orbits.size(); i++) {
            orbits.get(i).samples = samples.subList(i * unsolved, (i + 1) * unsolved);
        }
        return orbits;
    }

    Scout seed() {
        return seed;
    }

    SignArray signs() {
        return signs;
    }

    /** An independent parameter's value where its sign is changed. */
    double mirrored(int dimension) {
        return mirrored[dimension];
    }

    Solution sample(int row) {
        return row == 0 ? seed.solution() : samples.get(row - 1);
    }

    void write(int row, double[] point) {
        if (prior instanceof IndependentLaws) {
            for (int j = 0; j < point.length; j++) {
                point[j] = signs.flips(row, j) ? mirrored[j] : seed.point()[j];
            }
        } else {
            double[] standard = new double[point.length];
            writeStandard(row, standard);
            prior.fromStandard(standard, point);
        }
    }

    private void writeStandard(int row, double[] standard) {
        for (int j = 0; j < standard.length; j++) {
            standard[j] = signs.flips(row, j) ? -seed.standard()[j] : seed.standard()[j];
        }
    }
}
