package dev.quadrille.lowrank.route;

import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.lowrank.krylov.Gmres;
import dev.quadrille.numerics.dense.Basis;
import dev.quadrille.numerics.dense.Matrices;
import dev.quadrille.numerics.dense.Vectors;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Solves tau L X + M X C' = F for all steps at once, where C has 1 on its diagonal and -1 below, by the alternating
 * minimal energy method (Dolgov and Savostyanov, 2014; Benner, Qiu and Stoll, arXiv:1703.05638).
 *
 * <p>An alternation projects on the space factor and steps the small system; truncates; enriches the time factor with the
 * residual's; projects on that, and corrects the space factor by GMRES, with the block-diagonal preconditioner
 * I (x) tau L + diag(C^) (x) M.
 */
final class Amen {
    /** The relative residual that rounding still allows. */
    static final double ROUNDING = 1e-13;

    private static final int MOST_ALTERNATIONS = 200;
    private static final int MOST_WITHOUT_GAIN = 8;
    private static final int MOST_ITERATIONS = 100;

    /** @param error bounds the norm of the error at each step */
    record Solution(Separated states, double error) {}

    private final Dynamics dynamics;
    private final LinearEvolution model;
    private final double accuracy;
    private final double gmresTolerance;

    Amen(Dynamics dynamics, double accuracy, double gmresTolerance) {
        this.dynamics = dynamics;
        this.accuracy = Math.max(accuracy, ROUNDING);
        this.gmresTolerance = gmresTolerance;
        model = dynamics.model;
    }

    Solution solve(Separated forcing, boolean transposed) {
        Separated loads = forcing.orthonormalInTime(new Basis());
        if (Vectors.norm(loads.space()) == 0) {
            return new Solution(loads, 0);
        }
        LinearEvolution.Solver step = dynamics.solver(1);
        Separated pushes = loads.mapSpace(load -> step.solve(load, transposed));
        Basis space = new Basis();
        space.includeAll(pushes.space(), 1e-2 * Vectors.norm(pushes.space()));
        double relative = 1;
        double best = Double.POSITIVE_INFINITY;
        for (int alternation = 1, lastGain = 0; ; alternation++) {
            Basis time = new Basis();
            Separated states = solveInTime(
                    space.vectors(), loads, time, Math.max(accuracy / 4, 1e-4 * Math.min(relative, 1)), transposed);
            // The residual of x_n = T x_(n-1) + B^-1 f_n, with B = M + tau L and T = B^-1 M.
            Separated residual = pushes.plus(states.mapTime(states.steps(), w -> Vectors.scale(w.clone(), -1)))
                    .plus(states.mapSpace(x -> step.solve(model.mass(x, transposed), transposed))
                            .mapTime(states.steps(), Amen::delay))
                    .orthonormalInTime(time);
            double norm = Vectors.norm(residual.space());
            relative = norm / Vectors.norm(states.space());
            if (relative < 0.8 * best) {
                best = relative;
                lastGain = alternation;
            }
            if (!(relative > accuracy)
                    || alternation == MOST_ALTERNATIONS
                    || alternation - lastGain == MOST_WITHOUT_GAIN) {
                dynamics.work.end(transposed, states.rank(), alternation);
                // The error sums the steps' residuals, each carried by a power of T, which is about a contraction.
                return new Solution(states, relative <= ROUNDING ? 0 : 2 * Math.sqrt(states.steps()) * norm);
            }
            double[][] correction = solveInSpace(residual, transposed);
            space = new Basis();
            for (double[] x : states.space()) {
                space.include(x.clone(), 4 * Math.ulp(Vectors.norm(x)));
            }
            space.includeAll(correction, 1e-3 * Vectors.norm(correction));
            space.includeAll(residual.space(), 0.3 * norm);
        }
    }

    /** The Galerkin solution on orthonormal space vectors, truncated. Its time vectors go into the empty basis. */
    private Separated solveInTime(
            double[][] space, Separated loads, Basis time, double truncation, boolean transposed) {
        int rank = space.length;
        double[][] masses = new double[rank][];
        double[][] whole = new double[rank][];
        for (int k = 0; k < rank; k++) {
            masses[k] = model.mass(space[k], transposed);
            whole[k] = stepMatrix(space[k], masses[k], transposed);
        }
        // Row k of each is the image of the k-th space vector, or load.
        double[][] inverse = Matrices.invert(Vectors.dots(whole, space));
        double[][] advance = Vectors.combinations(Vectors.dots(masses, space), inverse, rank);
        double[][] pushes = Vectors.combinations(Vectors.dots(loads.space(), space), inverse, rank);
        double[][] states = Vectors.combinations(Matrices.transpose(loads.time(), loads.steps()), pushes, rank);
        for (int n = 1; n < states.length; n++) {
            Vectors.add(states[n], 1, Vectors.combination(states[n - 1], advance, rank));
        }
        double[][] courses = Matrices.transpose(states, rank);
        time.includeAll(courses, truncation * Vectors.norm(courses));
        double[][] vectors = time.vectors();
        return new Separated(
                Vectors.combinations(Vectors.dots(vectors, courses), space, dynamics.size),
                vectors,
                dynamics.size,
                loads.steps());
    }

    /** The space vectors of the error, by Galerkin's method on the residual's orthonormal time vectors. */
    private double[][] solveInSpace(Separated residual, boolean transposed) {
        int rank = residual.rank();
        double[][] coupling = Matrices.scale(
                Vectors.dots(
                        residual.time(),
                        residual.mapTime(residual.steps(), Amen::delay).time()),
                -1);
        double[] shifts = new double[rank];
        for (int j = 0; j < rank; j++) {
            // Powers of two, so that a few factorisations serve every solve.
            double entry = Math.max(1 + coupling[j][j], 1.0 / residual.steps());
            shifts[j] = Math.scalb(1.0, Math.getExponent(entry * Math.sqrt(2)));
            coupling[j][j] += 1 - shifts[j];
        }
        double[][] r = residual.space();
        double[][] right =
                precondition(j -> stepMatrix(r[j], model.mass(r[j], transposed), transposed), shifts, transposed);
        Gmres gmres = Gmres.solve(
                x -> {
                    double[][] mixed = Vectors.combinations(coupling, split(x), dynamics.size);
                    return Vectors.add(
                            join(precondition(j -> model.mass(mixed[j], transposed), shifts, transposed)), 1, x);
                },
                join(right),
                gmresTolerance,
                MOST_ITERATIONS);
        dynamics.work.iterated(gmres.residuals());
        return split(gmres.solution());
    }

    /** (M + tau L) x. */
    private double[] stepMatrix(double[] x, double[] mass, boolean transposed) {
        return Vectors.add(Vectors.scale(model.operator(x, transposed), model.stepLength()), 1, mass);
    }

    /** (tau L + shift_j M)^-1 b_j, side by side for all j. */
    private double[][] precondition(IntFunction<double[]> b, double[] shifts, boolean transposed) {
        dynamics.work.solved(shifts.length);
        return dynamics.work
                .inParallel(
                        shifts.length,
                        j -> Vectors.scale(dynamics.factor(1 / shifts[j]).solve(b.apply(j), transposed), 1 / shifts[j]))
                .toArray(double[][]::new);
    }

    private static double[] delay(double[] course) {
        double[] later = new double[course.length];
        System.arraycopy(course, 0, later, 1, course.length - 1);
        return later;
    }

    private double[] join(double[][] blocks) {
        double[] all = new double[Math.multiplyExact(blocks.length, dynamics.size)];
        for (int j = 0; j < blocks.length; j++) {
            System.arraycopy(blocks[j], 0, all, j * dynamics.size, dynamics.size);
        }
        return all;
    }

    private double[][] split(double[] all) {
        double[][] blocks = new double[all.length / dynamics.size][];
        Arrays.setAll(blocks, j -> Arrays.copyOfRange(all, j * dynamics.size, (j + 1) * dynamics.size));
        return blocks;
    }
}
