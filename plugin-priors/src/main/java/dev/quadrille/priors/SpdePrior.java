package dev.quadrille.priors;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.numerics.formula.Formula;
import dev.quadrille.numerics.formula.FormulaSetting;
import dev.quadrille.numerics.mesh.Assembly;
import dev.quadrille.numerics.sparse.SparseCholesky;
import dev.quadrille.numerics.sparse.SparseMatrix;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** A Matern field as the solution of (delta - gamma laplace) u = white noise (Lindgren, Rue and Lindstrom, 2011). */
@Component
public final class SpdePrior implements Prior {
    private static final Setting<Double> GAMMA =
            Setting.positive("gamma", "the weight of the stiffness matrix; give delta too");
    private static final Setting<Double> DELTA = Setting.positive("delta", "the weight of the mass matrix");
    private static final Setting<Double> LENGTH = Setting.positive(
            "correlation-length",
            "the distance at which the correlation is about 0.14; give std too, and no gamma or delta");
    private static final Setting<Double> STD =
            Setting.positive("std", "the standard deviation away from Dirichlet sides");
    private static final Setting<Optional<Boolean>> ROBIN = Setting.flag(
                    "robin",
                    "whether a Robin boundary keeps the variance even; by default only with correlation-length")
            .optional();
    private static final Setting<Formula> MEAN =
            FormulaSetting.of("mean", "the field's mean", "x", "y").orElse(0);

    /** The Robin coefficient is sqrt(gamma delta) over this, in the plane (Roininen, Huttunen and Lasanen, 2014). */
    private static final double ROBIN_DIVISOR = 1.42;

    @Override
    public String type() {
        return "spde";
    }

    @Override
    public String summary() {
        return "A smooth Gaussian field with the covariance A^-1 M A^-1, A = gamma K + delta M.";
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(GAMMA.optional(), DELTA.optional(), LENGTH.optional(), STD.optional(), ROBIN, MEAN);
    }

    @Override
    public JointLaw law(PriorSetup setup) {
        Domain domain = FieldSetups.domain(setup, this);
        Settings settings = setup.settings();
        boolean byLength = settings.has(LENGTH) || settings.has(STD);
        if (byLength == (settings.has(GAMMA) || settings.has(DELTA))) {
            throw settings.origin().error("must have either gamma and delta, or correlation-length and std");
        }
        double gamma;
        double delta;
        if (byLength) {
            // The smoothness is nu = 2 - d / 2, and the variance 1 / (4 pi kappa^2 gamma^2), or 1 / (4 kappa^3 gamma^2)
            // on a line.
            double kappa = Math.sqrt(16 - 4 * domain.dimension()) / settings.get(LENGTH);
            gamma = 1 / (2 * settings.get(STD) * kappa * Math.sqrt(domain.dimension() == 2 ? Math.PI : kappa));
            delta = gamma * kappa * kappa;
        } else {
            gamma = settings.get(GAMMA);
            delta = settings.get(DELTA);
        }
        Assembly assembly = new Assembly(domain);
        SparseMatrix mass = assembly.mass();
        SparseMatrix operator = assembly.stiffness(gamma).plus(delta, mass);
        if (settings.get(ROBIN).orElse(byLength)) {
            operator = operator.plus(Math.sqrt(gamma * delta) / ROBIN_DIVISOR, assembly.boundaryMass());
        }
        return new SpdeField(
                mean(settings, domain), operator, factor(operator, settings), mass, factor(mass, settings));
    }

    private static SparseCholesky factor(SparseMatrix matrix, Settings settings) {
        return matrix.cholesky()
                .orElseThrow(() -> settings.origin()
                        .error("gives a matrix that is singular to working precision; bring the correlation length,"
                                + " sqrt(8 gamma / delta), closer to the size of the domain"));
    }

    private static double[] mean(Settings settings, Domain domain) {
        Formula formula = settings.get(MEAN);
        if (domain.dimension() == 1 && formula.uses("y")) {
            throw settings.error(MEAN, "uses y, but the domain is a line; write it in x alone");
        }
        double[] mean = new double[domain.size()];
        for (int i = 0; i < mean.length; i++) {
            double x = domain.x()[domain.freeNodes()[i]];
            double y = domain.y()[domain.freeNodes()[i]];
            mean[i] = formula.evaluate(x, y);
            if (!Double.isFinite(mean[i])) {
                throw settings.error(
                        MEAN,
                        "is " + mean[i] + " at x = " + x + (domain.dimension() > 1 ? ", y = " + y : "")
                                + "; it must be finite");
            }
        }
        return mean;
    }
}
