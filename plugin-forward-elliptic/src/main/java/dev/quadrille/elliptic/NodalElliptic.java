package dev.quadrille.elliptic;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.field.Mesh;
import dev.quadrille.api.model.Accuracy;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.NodalSimulator;
import dev.quadrille.api.model.Parameter;
import java.util.Collections;
import java.util.List;

/** The elliptic problem whose unknown is the logarithm of the coefficient at every node. */
record NodalElliptic(EllipticSimulator simulator, NodalField unknown) implements NodalSimulator, AdjointSimulator {
    enum Unknown {
        LOG_COEFFICIENT
    }

    static final Setting<Unknown> UNKNOWN = Setting.choice(
            "unknown", "a field whose nodal values are the parameters, in place of coefficient", Unknown.class);

    /** A field's prior is no list of laws, and every value of a logarithm will do. */
    private record Unbounded(Settings settings, List<Settings> probes) implements ModelSetup {
        @Override
        public List<Interval> supportOf(List<Parameter> parameters) {
            return Collections.nCopies(parameters.size(), Interval.REAL_LINE);
        }
    }

    static NodalElliptic of(Domain domain, FieldSettings fields, ModelSetup setup) {
        Settings settings = setup.settings();
        settings.get(UNKNOWN);
        if (settings.has(fields.coefficient)) {
            throw settings.error(
                    fields.coefficient,
                    "cannot stand beside unknown; remove it, and give the logarithm's mean in [prior]");
        }
        NodalCoefficient coefficient = new NodalCoefficient(domain.shape(Mesh.Location.NODES));
        EllipticSimulator simulator = new EllipticSimulator(
                domain, fields, new Unbounded(settings, setup.probes()), coefficient, domain::interpolate);
        if (simulator.parameters().size() > coefficient.terms()) {
            throw settings.error(
                    UNKNOWN, "must be the only unknown, but the source or a side has terms; give those as formulas");
        }
        return new NodalElliptic(
                simulator,
                new NodalField("log-coefficient", new dev.quadrille.api.model.Domain(coefficient.mesh()), 1));
    }

    @Override
    public double[] solve(double[] point) {
        return simulator.solve(point);
    }

    @Override
    public Linearisation linearise(double[] point) {
        return simulator.linearise(point);
    }

    @Override
    public Accuracy accuracy(int output) {
        return simulator.accuracy(output);
    }
}
