package dev.quadrille.engine.study;

import dev.quadrille.api.Interval;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.Domain;
import dev.quadrille.api.model.NodalField;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.prior.FieldPriorSetup;
import dev.quadrille.api.prior.JointLaw;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.prior.PriorSetup;
import dev.quadrille.api.study.Study;
import dev.quadrille.engine.noise.NoiseTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns {@code [prior]} and its {@code [prior.NAME]} tables into the law of a model's parameters. */
public final class PriorTable {
    private record Setup(Settings settings, int dimension) implements PriorSetup {}

    private record FieldSetup(Settings settings, Domain domain) implements FieldPriorSetup {}

    private final Settings written;
    private final Plugins plugins;
    private final NoiseTable noise;
    private final Map<List<Parameter>, JointLaw> resolved = new HashMap<>();

    public PriorTable(Study study, Plugins plugins, Experiment experiment) {
        written = study.tables().get(StudyTables.PRIOR);
        this.plugins = plugins;
        noise = experiment.noise();
    }

    /** The laws of a model's own parameters, as written. */
    Settings tableOf(List<Parameter> own) {
        List<String> ofNoise = noise.unknowns(own).stream()
                .filter(name -> ownTable(name).isPresent())
                .map(Value::text)
                .toList();
        return Views.without(List.of(written), ofNoise).getFirst();
    }

    private Optional<Value> ownTable(Value name) {
        return Optional.ofNullable(written.values().get(name.text())).filter(entry -> entry.content() instanceof Map);
    }

    public List<Interval> supportOf(List<Parameter> parameters) {
        return Views.of(parameters.size(), lawOf(parameters)::support);
    }

    /** The law of a list of parameters: the model's own, and then those of the noise. */
    public JointLaw lawOf(PreparedModel model) {
        int own = model.ownParameters().size();
        JointLaw law = lawOf(model.ownParameters());
        List<BlockLaw.Block> blocks = new ArrayList<>(
                List.of(new BlockLaw.Block(law, IntStream.range(0, own).toArray())));
        for (Value name : noise.unknowns(model.ownParameters())) {
            blocks.add(new BlockLaw.Block(lawOfNoise(name), new int[] {own + blocks.size() - 1}));
        }
        return blocks.size() == 1 ? law : BlockLaw.of(blocks, model.parameters().size());
    }

    /** The law of one of the noise's own parameters. */
    public JointLaw lawOfNoise(Value name) {
        String example = "such as type = \"log-uniform\" with lower and upper, or \"lognormal\"";
        Settings own = new Settings(ownTable(name)
                .orElseThrow(() -> name.origin()
                        .error("is " + name + ", which has no prior; add [prior." + name.text() + "] with a law "
                                + example)));
        Map<String, Value> shared = new LinkedHashMap<>(written.values());
        shared.values().removeIf(entry -> entry.content() instanceof Map);
        JointLaw law = law(new Setup(inherit(StudyTables.with(written, shared), own), 1));
        double lower = law.support(0).lower();
        boolean reachesZero = lower < 0 || (lower == 0 && law.logDensity(new double[] {0}) > Double.NEGATIVE_INFINITY);
        if (noise.level().filter(name::equals).isPresent() ? reachesZero : lower < 0 && noise.isWholeSigma(name)) {
            throw own.origin()
                    .error("allows a noise level of zero or less; give it a positive lower bound, or a law " + example);
        }
        return law;
    }

    JointLaw lawOf(List<Parameter> parameters) {
        return resolved.computeIfAbsent(List.copyOf(parameters), this::resolve);
    }

    /** A field's nodal values have no names, so the whole table is the law of each of its slices. */
    public JointLaw sliceLawOf(NodalField field) {
        return law(new FieldSetup(written, field.domain()));
    }

    private JointLaw resolve(List<Parameter> parameters) {
        Settings table = tableOf(parameters);
        List<String> names = parameters.stream().map(Parameter::name).toList();
        Map<String, Value> shared = new LinkedHashMap<>(table.values());
        Map<Integer, Settings> own = new LinkedHashMap<>();
        for (int j = 0; j < names.size(); j++) {
            Value entry = shared.get(names.get(j));
            if (entry != null && entry.content() instanceof Map) {
                own.put(j, new Settings(entry));
                shared.remove(names.get(j));
            }
        }
        Settings common = StudyTables.with(table, shared);
        refuseUnknownNames(common, names);

        List<BlockLaw.Block> blocks = new ArrayList<>();
        int[] rest = IntStream.range(0, names.size())
                .filter(j -> !own.containsKey(j))
                .toArray();
        if (rest.length > 0) {
            if (shared.isEmpty() && !own.isEmpty()) {
                String name = names.get(rest[0]);
                throw table.origin()
                        .error("has no law for " + name + "; add [prior." + name + "], or a type for all the rest");
            }
            blocks.add(new BlockLaw.Block(law(new Setup(common, rest.length)), rest));
        } else if (!shared.isEmpty()) {
            priorOf(common);
        }
        own.forEach((j, settings) ->
                blocks.add(new BlockLaw.Block(law(new Setup(inherit(common, settings), 1)), new int[] {j})));
        return BlockLaw.of(blocks, names.size());
    }

    private void refuseUnknownNames(Settings common, List<String> names) {
        List<String> keys = common.has(Plugins.TYPE)
                ? plugins.named(Prior.class, common).settings().stream()
                        .map(Setting::key)
                        .toList()
                : List.of();
        common.values().forEach((key, value) -> {
            if (value.content() instanceof Map && !keys.contains(key)) {
                throw value.origin().error("names no parameter of the model; " + Spelling.cure(key, names));
            }
        });
    }

    /** A parameter's table without a type changes keys of the common one; with a type, it stands alone. */
    private static Settings inherit(Settings common, Settings own) {
        if (own.has(Plugins.TYPE)) {
            return own;
        }
        Map<String, Value> merged = new LinkedHashMap<>(common.values());
        merged.putAll(own.values());
        return StudyTables.with(own, merged);
    }

    private JointLaw law(PriorSetup setup) {
        Settings settings = setup.settings();
        int dimension = setup.dimension();
        JointLaw law = priorOf(settings).law(setup);
        if (law.dimension() != dimension) {
            throw settings.origin()
                    .error("is a law of " + law.dimension() + " parameters, but it must cover " + dimension);
        }
        return law;
    }

    private Prior priorOf(Settings settings) {
        Prior prior = plugins.named(Prior.class, settings);
        settings.only(Plugins.keysOf(prior));
        return prior;
    }
}
