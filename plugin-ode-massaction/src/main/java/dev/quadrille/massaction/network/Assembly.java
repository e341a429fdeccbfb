package dev.quadrille.massaction.network;

import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.massaction.ode.Condition;
import dev.quadrille.massaction.ode.Experiment;
import dev.quadrille.massaction.ode.OdeSimulator;
import dev.quadrille.massaction.ode.OdeSystem;
import dev.quadrille.massaction.ode.OdeSystem.State;
import dev.quadrille.massaction.ode.Output;
import dev.quadrille.massaction.ode.Tolerances;
import dev.quadrille.numerics.formula.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Puts a network, its unknowns and a study's probes into the integrator's terms. */
public final class Assembly {
    private final Network network;
    private final Unknowns unknowns;
    private final Set<String> coordinates = new HashSet<>();
    private final Map<String, Expression> definitions = new LinkedHashMap<>();
    /** The states, and the constants that they or the probes need. Other constants may lack a value. */
    private final List<String> started = new ArrayList<>();
    /** What a pre-equilibration hands on: the states, and species that are constant. */
    private final Set<String> carried = new HashSet<>();

    private Assembly(Network network, Unknowns unknowns, List<Probe> probes) {
        this.network = network;
        this.unknowns = unknowns;
        unknowns.parameters().forEach(parameter -> coordinates.add(Unknowns.coordinate(parameter)));
        Inliner needed = new Inliner(network, network.definitions()::get);
        for (State state : network.states()) {
            carried.add(state.name());
            needed.of(state.name());
            needed.of(state.derivative());
        }
        network.species().forEach((name, species) -> {
            carried.add(species.store().orElse(name));
            species.store().ifPresent(_ -> needed.of(name));
        });
        probes.forEach(probe -> needed.of(probe.quantity()));
        for (String name : needed.met()) {
            if (network.definitions().containsKey(name)) {
                definitions.put(name, network.definitions().get(name));
            } else if (!name.equals(Network.TIME)) {
                started.add(name);
            }
        }
    }

    /** The map from a point to the probes. Refuses a value that is needed and is missing, or depends on itself. */
    public static Simulator simulator(Network network, Unknowns unknowns, List<Probe> probes, Tolerances tolerances) {
        return new Assembly(network, unknowns, probes).simulator(probes, tolerances);
    }

    private Simulator simulator(List<Probe> probes, Tolerances tolerances) {
        IdentityHashMap<Experiment, Integer> places = new IdentityHashMap<>();
        IdentityHashMap<Condition, Condition> equilibrations = new IdentityHashMap<>();
        List<Experiment> experiments = new ArrayList<>();
        List<Output> outputs = new ArrayList<>();
        for (Probe probe : probes) {
            int place = places.computeIfAbsent(probe.experiment(), experiment -> {
                Optional<Condition> before = experiment
                        .preEquilibration()
                        .map(changes -> equilibrations.computeIfAbsent(changes, first -> complete(first, false)));
                experiments.add(new Experiment(complete(experiment.condition(), before.isPresent()), before));
                return experiments.size() - 1;
            });
            outputs.add(new Output(place, probe.time(), probe.quantity()));
        }
        List<Parameter> inside = unknowns.parameters().stream()
                .map(parameter -> new Parameter(Unknowns.coordinate(parameter), parameter.nominal()))
                .toList();
        OdeSystem system = new OdeSystem(Network.TIME, inside, definitions, network.states());
        try {
            return new OdeSimulator(system, experiments, outputs, tolerances).renamed(unknowns.parameters());
        } catch (IllegalArgumentException e) {
            throw network.origin().error("cannot be integrated: " + e.getMessage());
        }
    }

    /** Every value that an integration starts from, in terms of the point. */
    private Condition complete(Condition changes, boolean equilibrated) {
        Map<String, Expression> given = new HashMap<>(unknowns.values());
        given.putAll(changes.values());
        Inliner start = network.start(given, coordinates);
        Map<String, Expression> values = new LinkedHashMap<>();
        for (String name : started) {
            if (!equilibrated || !carried.contains(name) || changes.values().containsKey(name)) {
                values.put(name, start.of(name));
            }
        }
        if (equilibrated) {
            changes.values()
                    .keySet()
                    .forEach(name -> network.storeOf(name)
                            .ifPresent(store -> values.put(store, amountAtRest(name, start.of(name)))));
        }
        return new Condition(changes.name(), values);
    }

    /** The amount of a species whose concentration is set in the volume that an equilibration has left. */
    private Expression amountAtRest(String species, Expression concentration) {
        return new Substitution(
                        network.origin(), name -> name.equals(species) ? concentration : Expressions.named(name))
                .apply(Objects.requireNonNull(
                        network.initial().get(network.storeOf(species).orElseThrow())));
    }
}
