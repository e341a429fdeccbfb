package dev.quadrille.laplace;

/**
 * What stands for the prior in a search: (u - anchor)^2 / 2 for a normal variable, and for a uniform one the barrier
 * -weight log(1 - u^2), tilted to be least at the anchor. A random anchor makes the optimum nearly a posterior sample.
 */
record Penalty(double[] anchor, double weight) {
    /** Gives the barrier the uniform law's variance at the centre, and about that of an exponential layer at a bound. */
    static final double BULK = 1.5;

    /** The optimum lies in the bulk of the posterior, even where its highest point is on a bound. */
    static Penalty bulk(int dimension) {
        return new Penalty(new double[dimension], BULK);
    }

    double value(Landscape landscape, double[] point) {
        double sum = 0;
        for (int j = 0; j < point.length; j++) {
            double u = point[j];
            sum += landscape.isBounded(j)
                    ? -weight * Math.log1p(-u * u) - barrierSlope(anchor[j]) * u
                    : (u - anchor[j]) * (u - anchor[j]) / 2;
        }
        return sum;
    }

    double gradient(int variable, boolean bounded, double u) {
        return bounded ? barrierSlope(u) - barrierSlope(anchor[variable]) : u - anchor[variable];
    }

    double curvature(boolean bounded, double u) {
        double room = 1 - u * u;
        return bounded ? 2 * weight * (1 + u * u) / (room * room) : 1;
    }

    private double barrierSlope(double u) {
        return 2 * weight * u / (1 - u * u);
    }
}
