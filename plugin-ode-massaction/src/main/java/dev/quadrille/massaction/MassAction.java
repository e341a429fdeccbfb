package dev.quadrille.massaction;

import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.massaction.network.Assembly;
import dev.quadrille.massaction.network.Columns;
import dev.quadrille.massaction.network.Network;
import dev.quadrille.massaction.network.Probe;
import dev.quadrille.massaction.network.ReactionList;
import dev.quadrille.massaction.network.Unknowns;
import dev.quadrille.massaction.network.Vocabulary;
import dev.quadrille.massaction.petab.DataRows;
import dev.quadrille.massaction.petab.PetabProbes;
import dev.quadrille.massaction.petab.PetabProblem;
import dev.quadrille.massaction.petab.ProblemFile;
import dev.quadrille.massaction.sbml.SbmlNetwork;
import dev.quadrille.numerics.formula.Expression;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** A biochemical network from a list of reactions, an SBML file or a PEtab problem. */
@Component
public final class MassAction implements ForwardModel {
    static final String TYPE = "mass-action";

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public String summary() {
        return "A biochemical network in time: a list of reactions, an SBML model or a PEtab problem.";
    }

    @Override
    public List<Setting<?>> settings() {
        return ModelTable.KEYS;
    }

    @Override
    public List<Setting<?>> probeColumns() {
        return Stream.concat(Stream.of(Columns.TIME, Columns.QUANTITY), Columns.OF_PETAB.stream())
                .toList();
    }

    @Override
    public List<Path> files(Settings settings) {
        return settings.get(ModelTable.PETAB)
                .map(file -> ProblemFile.read(file).all())
                .orElse(List.of());
    }

    @Override
    public Map<String, Value> impliedTables(Settings settings) {
        ModelTable.requireOneSource(settings);
        return settings.get(ModelTable.PETAB)
                .map(file -> tablesOf(PetabProblem.read(file), settings))
                .orElse(Map.of());
    }

    /** Leaves the SBML file unread: {@link #prepare} checks the names that only it has. */
    private static Map<String, Value> tablesOf(PetabProblem problem, Settings settings) {
        Map<String, Value> values = new HashMap<>(problem.parameters().nominal());
        values.putAll(settings.get(ModelTable.RATES));
        values.keySet().retainAll(problem.parameters().nominal().keySet());
        Unknowns unknowns = ModelTable.unknowns(
                settings,
                problem.parameters().estimated(),
                name -> values.containsKey(name.text())
                        ? values.get(name.text()).number()
                        : Double.NaN);
        Value data = DataRows.of(problem, values, unknowns);
        return ModelTable.hasSpread(settings)
                ? Map.of("data", data)
                : Map.of(
                        "data",
                        data,
                        "prior",
                        problem.parameters().priors(unknowns.values().keySet()));
    }

    @Override
    public Simulator prepare(ModelSetup setup) {
        Settings settings = setup.settings();
        ModelTable.requireOneSource(settings);
        Optional<Value> reactions = settings.get(ModelTable.REACTIONS);
        if (reactions.isPresent()) {
            Map<String, Value> rates = settings.get(ModelTable.RATES);
            Network network = ReactionList.read(reactions.get(), rates, settings.get(ModelTable.INITIAL));
            return simulator(setup, network, rates.keySet(), probesOf(network));
        }
        Optional<Path> sbml = settings.get(ModelTable.SBML);
        if (sbml.isPresent()) {
            Network network = changed(SbmlNetwork.read(sbml.get()), settings);
            return simulator(setup, network, List.of(), probesOf(network));
        }
        PetabProblem problem = PetabProblem.read(settings.get(ModelTable.PETAB).orElseThrow());
        Network network = changed(problem.network(), settings);
        ModelTable.chosen(settings).forEach(problem::requireNotSetByEveryCondition);
        Simulator simulator =
                simulator(setup, network, problem.parameters().estimated(), new PetabProbes(problem, network)::read);
        problem.requireEveryParameterUsed(network);
        return simulator;
    }

    /** A file's network with the study's own values. */
    private static Network changed(Network network, Settings settings) {
        Map<String, Value> rates = settings.get(ModelTable.RATES);
        Map<String, Value> initial = settings.get(ModelTable.INITIAL);
        for (Map<String, Value> table : List.of(rates, initial)) {
            table.forEach((name, value) -> network.requireSettable(name, value.origin()));
        }
        return network.with(rates).with(initial);
    }

    private static Function<Settings, Probe> probesOf(Network network) {
        Vocabulary vocabulary = new Vocabulary(network);
        Map<Object, Expression> quantities = new HashMap<>();
        return row -> {
            for (Setting<?> column : Columns.OF_PETAB) {
                if (row.has(column)) {
                    throw row.error(column, "belongs to PEtab problems, and this model is none; remove it");
                }
            }
            Value quantity = row.get(Columns.QUANTITY);
            return new Probe(
                    Probe.UNCHANGED,
                    row.get(Columns.TIME),
                    quantities.computeIfAbsent(quantity.content(), _ -> vocabulary.read(quantity)));
        };
    }

    private static Simulator simulator(
            ModelSetup setup, Network network, Collection<String> uncertain, Function<Settings, Probe> probes) {
        Unknowns unknowns = ModelTable.unknowns(setup.settings(), uncertain, name -> {
            network.requireSettable(name.text(), name.origin());
            return network.nominal(name.text());
        });
        return Assembly.simulator(
                network, unknowns, setup.probes().stream().map(probes).toList(), ModelTable.tolerances(setup));
    }
}
