package dev.quadrille.convection;

import dev.quadrille.api.model.LinearEvolution;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.Reading;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.model.TimeStepper;
import dev.quadrille.numerics.sparse.SparseLu;
import dev.quadrille.numerics.sparse.SparseMatrix;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The model prepared for a study. It keeps the factors of one step's matrix, once they are needed. */
final class Evolution implements LinearEvolution {
    private final NodalField unknown;
    private final boolean sourceIsUnknown;
    private final Clock clock;
    private final Transport transport;
    private final List<Reading> readings;
    private final List<Integer> snapshots;
    private @Nullable TimeStepper stepper;

    Evolution(
            NodalField unknown,
            boolean sourceIsUnknown,
            Clock clock,
            Transport transport,
            List<Reading> readings,
            List<Integer> snapshots) {
        this.unknown = unknown;
        this.sourceIsUnknown = sourceIsUnknown;
        this.clock = clock;
        this.transport = transport;
        this.readings = readings;
        this.snapshots = snapshots;
    }

    @Override
    public NodalField unknown() {
        return unknown;
    }

    @Override
    public int steps() {
        return clock.steps();
    }

    @Override
    public double stepLength() {
        return clock.stepLength();
    }

    @Override
    public boolean sourceIsUnknown() {
        return sourceIsUnknown;
    }

    @Override
    public double[] mass(double[] x, boolean transposed) {
        return transport.mass().times(x, transposed);
    }

    @Override
    public double[] operator(double[] x, boolean transposed) {
        return transport.operator().times(x, transposed);
    }

    @Override
    public Solver factor(double shift) {
        SparseMatrix matrix = transport.mass().plus(shift, transport.operator());
        Optional<Solver> solver = matrix.symmetric()
                ? matrix.cholesky().map(cholesky -> (b, _) -> {
                    double[] x = b.clone();
                    cholesky.solve(x);
                    return x;
                })
                : SparseLu.of(matrix).map(lu -> lu::solve);
        return solver.orElseThrow(
                () -> new SolveException(
                        "a time step's matrix is singular to working precision; take more steps, or check the scale of diffusion and wind"));
    }

    @Override
    public List<Reading> readings() {
        return readings;
    }

    @Override
    public boolean symmetric() {
        return transport.operator().symmetric();
    }

    @Override
    public List<Integer> snapshots() {
        return snapshots;
    }

    @Override
    public synchronized TimeStepper stepper() {
        if (stepper == null) {
            stepper = LinearEvolution.super.stepper();
        }
        return stepper;
    }
}
