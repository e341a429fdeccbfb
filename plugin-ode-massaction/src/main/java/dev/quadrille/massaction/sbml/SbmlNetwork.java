package dev.quadrille.massaction.sbml;

import static dev.quadrille.massaction.network.Expressions.named;
import static dev.quadrille.massaction.network.Expressions.over;
import static dev.quadrille.massaction.network.Expressions.times;

import dev.quadrille.api.Origin;
import dev.quadrille.api.Spelling;
import dev.quadrille.massaction.network.Balance;
import dev.quadrille.massaction.network.Expressions;
import dev.quadrille.massaction.network.Network;
import dev.quadrille.massaction.ode.OdeSystem.State;
import dev.quadrille.numerics.formula.Expression;
import dev.quadrille.numerics.formula.Expression.Constant;
import dev.quadrille.numerics.formula.Operation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.sbml.jsbml.ExplicitRule;
import org.sbml.jsbml.InitialAssignment;
import org.sbml.jsbml.KineticLaw;
import org.sbml.jsbml.LocalParameter;
import org.sbml.jsbml.Model;
import org.sbml.jsbml.QuantityWithUnit;
import org.sbml.jsbml.Reaction;
import org.sbml.jsbml.Rule;
import org.sbml.jsbml.SBase;
import org.sbml.jsbml.Species;
import org.sbml.jsbml.SpeciesReference;

/** The equations of an SBML model. */
public final class SbmlNetwork {
    private final SbmlFile file;
    private final Model model;
    private final MathMl math;
    private final Map<String, Origin> symbols = new LinkedHashMap<>();
    private final Map<String, Expression> definitions = new LinkedHashMap<>();
    private final Map<String, Expression> initial = new HashMap<>();
    private final Map<String, Expression> derivatives = new LinkedHashMap<>();
    private final Map<String, Network.Species> species = new LinkedHashMap<>();
    private final Balance balance = new Balance();

    private SbmlNetwork(SbmlFile file) {
        this.file = file;
        model = file.read();
        math = new MathMl(file, symbols.keySet(), model.getListOfFunctionDefinitions());
    }

    /** Reads a file, and refuses by line whatever is malformed or unsupported. */
    public static Network read(Path file) {
        return new SbmlNetwork(new SbmlFile(file)).network();
    }

    private Network network() {
        model.getListOfCompartments().forEach(this::declareQuantity);
        model.getListOfParameters().forEach(this::declareQuantity);
        model.getListOfSpecies().forEach(this::declare);
        model.getListOfReactions().forEach(this::declareReaction);
        model.getListOfRules().stream().filter(Rule::isSetMath).forEach(rule -> addRule((ExplicitRule) rule));
        Set<String> varying = new HashSet<>(derivatives.keySet());
        definitions.forEach((name, _) -> varying.add(name));
        model.getListOfReactions().forEach(this::addReaction);
        model.getListOfSpecies().forEach(one -> addSpecies(one, varying));
        initial.keySet().removeIf(name -> varying.contains(name) && !derivatives.containsKey(name));
        Set<String> assigned = new HashSet<>();
        model.getListOfInitialAssignments().forEach(assignment -> addAssignment(assignment, assigned));
        math.ratesAskedFor().forEach((name, where) -> definitions.put(MathMl.rateOf(name), rateOf(name, where)));
        List<State> states = new ArrayList<>();
        derivatives.forEach((name, derivative) -> states.add(new State(name, derivative)));
        return new Network(file.at(model, "the model"), symbols, definitions, initial, states, species);
    }

    private void declare(SBase element) {
        if (!element.isSetId()) {
            throw file.at(element, "<" + element.getElementName() + ">").error("has no id; add one");
        }
        symbols.put(element.getId(), file.at(element, element.getElementName() + " " + element.getId()));
    }

    private void declareQuantity(QuantityWithUnit quantity) {
        declare(quantity);
        if (quantity.isSetValue()) {
            initial.put(quantity.getId(), new Constant(quantity.getValue()));
        }
    }

    private void declareReaction(Reaction reaction) {
        declare(reaction);
        Stream.concat(reaction.getListOfReactants().stream(), reaction.getListOfProducts().stream())
                .filter(SpeciesReference::isSetId)
                .forEach(this::declare);
    }

    private void addRule(ExplicitRule rule) {
        String name = target(rule.getVariable(), rule);
        if (definitions.containsKey(name) || derivatives.containsKey(name)) {
            throw file.at(rule, name).error("has a second rule; keep one");
        }
        (rule.isRate() ? derivatives : definitions).put(name, math.read(rule.getMath(), Map.of()));
    }

    private void addAssignment(InitialAssignment assignment, Set<String> assigned) {
        if (assignment.isSetMath()) {
            String name = target(assignment.getVariable(), assignment);
            if (!assigned.add(name) || (definitions.containsKey(name) && !isStored(name))) {
                throw file.at(assignment, name)
                        .error("has an initial assignment or an assignment rule already; keep one");
            }
            initial.put(name, math.read(assignment.getMath(), Map.of()));
        }
    }

    private boolean isStored(String name) {
        return species.containsKey(name) && species.get(name).store().isPresent();
    }

    /** Checks the name of a symbol that has a value of its own, which a reaction has not. */
    private String target(String name, SBase user) {
        if (!symbols.containsKey(name) || model.getReaction(name) != null) {
            throw file.at(user, "<" + user.getElementName() + ">")
                    .error("names \"" + name + "\", which is no compartment, species or parameter; "
                            + Spelling.cure(name, symbols.keySet()));
        }
        return name;
    }

    private void addReaction(Reaction reaction) {
        String flux = reaction.getId();
        KineticLaw law = reaction.getKineticLaw();
        if (law == null || !law.isSetMath()) {
            throw file.at(reaction, "reaction " + flux).error("has no kinetic law, so its rate is undefined; add one");
        }
        Map<String, Expression> local = new HashMap<>();
        for (LocalParameter parameter : law.getListOfLocalParameters()) {
            // A name of its own lets a study set it, or make it uncertain.
            String name = flux + "_" + parameter.getId();
            while (symbols.containsKey(name)) {
                name += "_";
            }
            symbols.put(name, file.at(parameter, "local parameter " + name));
            local.put(parameter.getId(), named(name));
            if (parameter.isSetValue()) {
                initial.put(name, new Constant(parameter.getValue()));
            }
        }
        definitions.put(flux, math.read(law.getMath(), local));
        reaction.getListOfReactants().forEach(one -> balance.use(speciesOf(one), stoichiometry(one), flux));
        reaction.getListOfProducts().forEach(one -> balance.make(speciesOf(one), stoichiometry(one), flux));
    }

    private String speciesOf(SpeciesReference reference) {
        String name = reference.getSpecies();
        if (model.getSpecies(name) == null) {
            List<String> known =
                    model.getListOfSpecies().stream().map(Species::getId).toList();
            throw file.at(reference, "")
                    .error("the reaction has the unknown species \"" + name + "\"; " + Spelling.cure(name, known));
        }
        return name;
    }

    @SuppressWarnings("deprecation") // stoichiometryMath is Level 2's
    private Expression stoichiometry(SpeciesReference reference) {
        Optional<Expression> count = reference.isSetStoichiometryMath()
                        && reference.getStoichiometryMath().isSetMath()
                ? Optional.of(math.read(reference.getStoichiometryMath().getMath(), Map.of()))
                : reference.isSetStoichiometry() || model.getLevel() == 2
                        ? Optional.of(new Constant(reference.getStoichiometry()))
                        : Optional.empty();
        if (reference.isSetId()) {
            count.ifPresent(value -> (value instanceof Constant ? initial : definitions).put(reference.getId(), value));
            return named(reference.getId());
        }
        return count.orElseThrow(() -> file.at(reference, "")
                .error("the stoichiometry of " + reference.getSpecies()
                        + " is missing; Level 3 has no default, so add it"));
    }

    /**
     * A species' name means its concentration unless it has only substance units or its compartment has no dimensions.
     * Reactions change its amount, which also stays the same when only the volume changes.
     */
    private void addSpecies(Species one, Set<String> varying) {
        String name = one.getId();
        if (model.getCompartment(one.getCompartment()) == null) {
            throw file.at(one, "species " + name)
                    .error("is in the unknown compartment \"" + one.getCompartment() + "\"; name one of the model's");
        }
        Expression volume = named(one.getCompartment());
        boolean isAmount = one.getHasOnlySubstanceUnits()
                || model.getCompartment(one.getCompartment()).getSpatialDimensions() == 0;
        if (one.isSetInitialAmount() || one.isSetInitialConcentration()) {
            Expression given = new Constant(one.getValue());
            initial.put(
                    name,
                    isAmount == one.isSetInitialAmount()
                            ? given
                            : isAmount ? times(given, volume) : over(given, volume));
        }
        Optional<Expression> change = changeOf(one, varying);
        if (isAmount) {
            species.put(name, new Network.Species(named(name), over(named(name), volume), Optional.empty()));
            change.ifPresent(rate -> derivatives.put(name, rate));
        } else if (varying.contains(name) || !varying.contains(one.getCompartment())) {
            species.put(name, new Network.Species(times(named(name), volume), named(name), Optional.empty()));
            change.ifPresent(rate -> derivatives.put(name, over(rate, volume)));
        } else {
            String store = "amount(" + name + ")";
            species.put(name, new Network.Species(times(named(name), volume), named(name), Optional.of(store)));
            definitions.put(name, over(named(store), volume));
            initial.put(store, times(named(name), volume));
            change.ifPresent(rate -> derivatives.put(store, rate));
        }
    }

    /** The amount that reactions make in unit time. */
    private Optional<Expression> changeOf(Species one, Set<String> varying) {
        Optional<Expression> change = balance.of(one.getId()).filter(_ -> !one.getBoundaryCondition());
        if (change.isPresent() && (varying.contains(one.getId()) || one.getConstant())) {
            throw file.at(one, "species " + one.getId())
                    .error((one.getConstant() ? "is constant" : "has a rule")
                            + ", and a reaction changes it too; give it boundaryCondition=\"true\"");
        }
        if (one.isSetConversionFactor() || model.isSetConversionFactor()) {
            String factor = one.isSetConversionFactor()
                    ? target(one.getConversionFactor(), one)
                    : target(model.getConversionFactor(), model);
            return change.map(rate -> times(named(factor), rate));
        }
        return change;
    }

    private Expression rateOf(String name, Origin where) {
        if (isStored(name)) {
            // (n / V)' = (n' - (n / V) V') / V
            String volume = model.getSpecies(name).getCompartment();
            Expression made =
                    rateOf(Objects.requireNonNull(species.get(name)).store().orElseThrow(), where);
            return over(
                    Expressions.call(Operation.SUBTRACT, made, times(named(name), rateOf(volume, where))),
                    named(volume));
        }
        if (definitions.containsKey(name)) {
            throw where.error("needs the rate of " + name + ", which a formula sets; SBML does not allow that");
        }
        return derivatives.getOrDefault(name, Expressions.ZERO);
    }
}
