package dev.quadrille.engine;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.study.Experiment;
import dev.quadrille.engine.study.Plugins;
import dev.quadrille.engine.study.PreparedModel;
import dev.quadrille.engine.study.PriorTable;
import dev.quadrille.engine.study.StudyTables;
import dev.quadrille.engine.study.Views;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The point that {@code [solve] at} gives. What it leaves out is nominal, and a noise level is its prior's median. */
final class GivenPoint {
    private final Study study;
    private final Plugins plugins;
    private final Experiment experiment;
    private final Optional<Value> given;

    GivenPoint(Study study, Plugins plugins, Experiment experiment) {
        this.study = study;
        this.plugins = plugins;
        this.experiment = experiment;
        given = study.tables().get(StudyTables.SOLVE).get(StudyTables.AT);
    }

    /** The one value of each of the model's own parameters. */
    List<Interval> supportOf(List<Parameter> own) {
        return Arrays.stream(read(own), 0, own.size())
                .mapToObj(x -> new Interval(x, x))
                .toList();
    }

    double[] of(PreparedModel model) {
        if (model.unknownField().isPresent()) {
            return NodalPoints.read(given, model.unknownField().get(), model.evolution());
        }
        double[] point = read(model.ownParameters());
        int j = model.ownParameters().size();
        for (Value name : experiment.noise().unknowns(model.ownParameters())) {
            point[j] = noiseLevel(point[j], name);
            j++;
        }
        return point;
    }

    private double noiseLevel(double written, Value name) {
        if (written <= 0 && experiment.noise().level().filter(name::equals).isPresent()) {
            throw given.orElseThrow()
                    .origin()
                    .error("gives the noise level " + name + " as " + written + "; it must be positive");
        }
        if (!Double.isNaN(written)) {
            return written;
        }
        if (!study.tables().has(StudyTables.PRIOR)) {
            throw name.origin()
                    .error("is " + name + ", which has no value; give it one in [solve] at, or add [prior."
                            + name.text() + "]");
        }
        double[] median = new double[1];
        new PriorTable(study, plugins, experiment).lawOfNoise(name).fromStandard(new double[1], median);
        return median[0];
    }

    /** The noise's parameters follow the model's own, as NaN if they are not given. */
    private double[] read(List<Parameter> own) {
        List<Parameter> parameters = Views.concat(
                own,
                experiment.noise().unknowns(own).stream()
                        .map(name -> new Parameter(name.text(), Double.NaN))
                        .toList());
        double[] point = parameters.stream().mapToDouble(Parameter::nominal).toArray();
        if (given.isEmpty()) {
            return point;
        }
        Value at = given.get();
        if (at.content() instanceof Map) {
            List<String> names = parameters.stream().map(Parameter::name).toList();
            at.table().forEach((name, value) -> {
                if (!names.contains(name)) {
                    throw value.origin().error("names no parameter of the model; " + Spelling.cure(name, names));
                }
                point[names.indexOf(name)] = value.number();
            });
            return point;
        }
        List<Value> values = at.list();
        if (values.size() != point.length && values.size() != own.size()) {
            throw at.origin()
                    .error("has " + values.size() + " values, but the model has " + own.size()
                            + " parameters; give one for each, or a table of some by name");
        }
        for (int j = 0; j < values.size(); j++) {
            point[j] = values.get(j).number();
        }
        return point;
    }
}
