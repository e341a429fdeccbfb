package dev.quadrille.numerics.kernel;

/** The twin of {@link VectorSweeps}, operation for operation. */
final class PlainSweeps implements Sweeps {
    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public void factor(int cells, double[] coefficient, double scale, double[] multipliers, double[] inversePivots) {
        double excess = Math.fma(coefficient[0], scale, 5);
        for (int i = 1; i < cells; i++) {
            double coupling = Math.fma(coefficient[i], scale, -1);
            double pivot = excess + coupling;
            double multiplier = coupling / pivot;
            multipliers[i] = multiplier;
            inversePivots[i] = 1 / pivot;
            excess = Math.fma(multiplier, excess, 6);
        }
    }

    @Override
    public void eliminate(int cells, double[] multipliers, double[] state, double[] load) {
        double left = 0;
        double centre = state[1];
        double y = 0;
        for (int i = 1; i < cells; i++) {
            double right = state[i + 1];
            y = Math.fma(multipliers[i - 1], y, Math.fma(centre, 4, left + right) + load[i]);
            state[i] = y;
            left = centre;
            centre = right;
        }
    }

    @Override
    public void recur(
            int cells,
            double[] multipliers,
            double[] weights,
            double[] image,
            double[] newer,
            double[] older,
            double[] squares) {
        double a = weights[0];
        double b = weights[1];
        double c = weights[2];
        double left = 0;
        double centre = Math.fma(older[1], c, Math.fma(newer[1], b, image[1] * a));
        double y = 0;
        double square = 0;
        for (int i = 1; i < cells; i++) {
            double right = Math.fma(older[i + 1], c, Math.fma(newer[i + 1], b, image[i + 1] * a));
            double mass = Math.fma(centre, 4, left + right);
            square = Math.fma(mass, centre, square);
            y = Math.fma(multipliers[i - 1], y, mass);
            older[i] = centre;
            image[i] = y;
            left = centre;
            centre = right;
        }
        squares[0] = square;
    }

    @Override
    public void substitute(int cells, double[] multipliers, double[] inversePivots, double[] y, double[] energies) {
        double x = 0;
        double energy = 0;
        for (int i = cells - 1; i > 0; i--) {
            double scaled = y[i] * inversePivots[i];
            energy = Math.fma(scaled, y[i], energy);
            x = Math.fma(multipliers[i], x, scaled);
            y[i] = x;
        }
        energies[0] = energy;
    }
}
