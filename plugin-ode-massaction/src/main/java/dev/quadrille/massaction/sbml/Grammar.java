package dev.quadrille.massaction.sbml;

import dev.quadrille.massaction.network.MathFunctions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;

/** Which of SBML's elements and attributes bear on a time course, and where each may stand. */
final class Grammar {
    static final String CORE = "http://www.sbml.org/sbml/level";
    static final String MATHML = "http://www.w3.org/1998/Math/MathML";

    /** Elements that change no trajectory. SBML converts no units. */
    static final Set<String> IDLE_ELEMENTS = words("notes annotation annotation-xml listOfUnitDefinitions"
            + " listOfCompartmentTypes listOfSpeciesTypes listOfModifiers listOfConstraints");

    static final Pattern IDLE_ATTRIBUTES = Pattern.compile(
            "metaid|name|sboTerm|units|(substance|time|volume|area|length|extent|spatialSize)Units|charge|outside|compartmentType|speciesType|reversible|fast");
    static final Set<String> NUMBERS =
            words("size value initialAmount initialConcentration stoichiometry spatialDimensions");
    static final Set<String> FLAGS = words("constant boundaryCondition hasOnlySubstanceUnits fast");

    /** Operands, and the parts of MathML that are no functions. */
    static final Set<String> MATH_STRUCTURE =
            words("apply ci cn csymbol piecewise lambda semantics true false" + " notanumber infinity pi exponentiale");

    private static final Map<String, Set<String>> CHILDREN = Map.ofEntries(
            entry("sbml", "model"),
            entry(
                    "model",
                    "listOfFunctionDefinitions listOfCompartments listOfSpecies listOfParameters"
                            + " listOfInitialAssignments listOfRules listOfReactions listOfEvents"),
            entry("listOfFunctionDefinitions", "functionDefinition"),
            entry("listOfCompartments", "compartment"),
            entry("listOfSpecies", "species"),
            entry("listOfParameters", "parameter"),
            entry("listOfLocalParameters", "localParameter"),
            entry("listOfInitialAssignments", "initialAssignment"),
            entry("listOfRules", "assignmentRule rateRule"),
            entry("listOfReactions", "reaction"),
            entry("listOfReactants", "speciesReference"),
            entry("listOfProducts", "speciesReference"),
            entry("reaction", "listOfReactants listOfProducts kineticLaw"),
            entry("speciesReference", "stoichiometryMath"),
            entry("kineticLaw", "math listOfParameters listOfLocalParameters"),
            entry("functionDefinition", "math"),
            entry("initialAssignment", "math"),
            entry("assignmentRule", "math"),
            entry("rateRule", "math"),
            entry("stoichiometryMath", "math"));

    private static final Pattern NUMBER = Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d++)?+");

    private Grammar() {}

    private static Map.Entry<String, Set<String>> entry(String parent, String children) {
        return Map.entry(parent, words(children));
    }

    private static Set<String> words(String text) {
        return new LinkedHashSet<>(List.of(text.split(" ")));
    }

    /** The elements that may stand in one of SBML's own, besides the idle ones. */
    static Set<String> childrenOf(String parent) {
        return CHILDREN.getOrDefault(parent, Set.of());
    }

    /**
     * Whether a MathML element may come next. JSBML drops the elements that only group, so their order matters.
     *
     * @param before the parent's children so far
     */
    static boolean fitsInMath(String element, String parent, List<String> before) {
        boolean operand = MATH_STRUCTURE.contains(element);
        return switch (parent) {
            case "math", "semantics", "otherwise", "degree", "logbase" -> operand && before.isEmpty();
            case "bvar" -> element.equals("ci") && before.isEmpty();
            case "piece" -> operand && before.size() < 2;
            case "lambda" ->
                (operand || element.equals("bvar")) && before.stream().allMatch("bvar"::equals);
            case "piecewise" ->
                (element.equals("piece") || element.equals("otherwise")) && !before.contains("otherwise");
            case "cn" -> element.equals("sep") && before.isEmpty();
            case "apply" ->
                before.isEmpty()
                        ? element.matches("ci|csymbol|apply") || (!operand && MathFunctions.named(element) != null)
                        : (operand && !before.getFirst().equals("apply"))
                                || (element.equals("degree") && before.equals(List.of("root")))
                                || (element.equals("logbase") && before.equals(List.of("log")));
            default -> false;
        };
    }

    /** Whether a MathML element only groups others, and is no node of JSBML's tree. */
    static boolean onlyGroups(String element) {
        return Set.of("math", "apply", "piece", "otherwise", "bvar", "degree", "logbase")
                .contains(element);
    }

    /** Whether a MathML element with these children is complete. */
    static boolean isComplete(String element, List<String> children) {
        return switch (element) {
            case "piece" -> children.size() == 2;
            case "apply" -> !children.isEmpty() && !Set.of("degree", "logbase").contains(children.getLast());
            case "semantics", "otherwise", "degree", "logbase", "bvar" -> !children.isEmpty();
            case "lambda" -> !children.stream().allMatch("bvar"::equals);
            default -> true;
        };
    }

    /** A number as XML Schema spells it. */
    static OptionalDouble number(String text) {
        return switch (text.toUpperCase(Locale.ROOT)) {
            case "INF", "+INF" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
            case "-INF" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
            case "NAN" -> OptionalDouble.of(Double.NaN);
            default ->
                NUMBER.matcher(text).matches() ? OptionalDouble.of(Double.parseDouble(text)) : OptionalDouble.empty();
        };
    }
}
