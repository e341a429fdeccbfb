package dev.quadrille.elliptic;

import dev.quadrille.api.field.Mesh;

/** A coefficient whose logarithm is linear between the nodes. A cell takes its value at the centre. */
record NodalCoefficient(Mesh mesh) implements CellCoefficient {
    @Override
    public int terms() {
        return mesh.size();
    }

    @Override
    public int cells() {
        return mesh.cells();
    }

    @Override
    public void evaluateAll(double[][] points, double[][] fields) {
        int count = mesh.dimension() + 1;
        for (int p = 0; p < points.length; p++) {
            for (int cell = 0, cells = cells(); cell < cells; cell++) {
                double sum = 0;
                for (int k = 0; k < count; k++) {
                    sum += points[p][mesh.corners()[count * cell + k]];
                }
                fields[p][cell] = StrictMath.exp(sum / count);
            }
        }
    }

    @Override
    public void fillGradient(double[] field, double[] sensitivity, double[] gradient) {
        int count = mesh.dimension() + 1;
        for (int cell = 0; cell < field.length; cell++) {
            double share = field[cell] * sensitivity[cell] / count;
            for (int k = 0; k < count; k++) {
                gradient[mesh.corners()[count * cell + k]] += share;
            }
        }
    }
}
