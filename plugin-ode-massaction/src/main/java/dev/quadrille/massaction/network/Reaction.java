package dev.quadrille.massaction.network;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Value;
import dev.quadrille.numerics.formula.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of a reaction list, such as {@code 2 A + B <-> C : kf, kr}.
 *
 * @param constants the forward rate constant and, if the reaction is reversible, the backward one, as formulas
 * @param joined the terms with a count and a name in one word, such as 2A, by that name
 */
record Reaction(
        Value written,
        Map<String, Double> left,
        Map<String, Double> right,
        List<Value> constants,
        Map<String, String> joined) {
    static final int MOST_CHARACTERS = 100_000;
    static final int MOST_ORDER = 100;

    private static final Pattern ARROW = Pattern.compile("(<[-=–—]{1,2}>|[⇌⇋↔⟷⇄⇆⇔])|[-=–—]{1,2}>|[→⟶⇒]");
    private static final Pattern TERM =
            Pattern.compile("(?:(\\d{1,9}+(?:\\.\\d++)?+)\\s*+\\*?+\\s*+)?+(.*+)", Pattern.DOTALL);
    private static final String FORM = "write it like \"2 A + B -> C : k\"";

    /** @throws InputException if the text is malformed */
    static Reaction parse(Value written) {
        if (written.text().length() > MOST_CHARACTERS) {
            throw error(written, "is longer than " + MOST_CHARACTERS + " characters; shorten it");
        }
        String[] parts = written.text().replace('\u00a0', ' ').split(":", -1);
        if (parts.length > 2) {
            throw error(written, "has more than one colon; " + FORM);
        }
        Matcher arrow = ARROW.matcher(parts[0]);
        if (!arrow.find()) {
            throw error(written, "has no arrow, -> or <->" + (parts.length > 1 ? ", before its colon; " : "; ") + FORM);
        }
        if (parts.length < 2) {
            throw error(written, "has no colon and rate constant; " + FORM);
        }
        boolean reversible = arrow.group(1) != null;
        String before = parts[0].substring(0, arrow.start());
        String after = parts[0].substring(arrow.end());
        if (arrow.find()) {
            throw error(written, "has two arrows; write each step as a reaction of its own");
        }
        Map<String, String> joined = new LinkedHashMap<>();
        Reaction reaction = new Reaction(
                written,
                side(before, true, written, joined),
                side(after, reversible, written, joined),
                constants(parts[1], written),
                joined);
        if (reaction.left.isEmpty() && reaction.right.isEmpty()) {
            throw error(written, "has no species; " + FORM);
        }
        if (reaction.constants.size() != (reversible ? 2 : 1)) {
            throw error(
                    written,
                    reversible
                            ? "needs two rate constants, forward and backward; write it like \"A <-> B : kf, kr\""
                            : "needs one rate constant; for two, write <->");
        }
        return reaction;
    }

    boolean isReversible() {
        return constants.size() == 2;
    }

    /** @param reacts whether its counts are orders of a rate law as well */
    private static Map<String, Double> side(String text, boolean reacts, Value written, Map<String, String> joined) {
        Map<String, Double> counts = new LinkedHashMap<>();
        if (Set.of("", "0", "∅", "Ø", "ø").contains(text.strip())) {
            return counts;
        }
        for (String term : text.split("\\+", -1)) {
            Matcher parts = TERM.matcher(term.strip());
            if (!parts.matches() || !Scope.isName(parts.group(2))) {
                throw error(
                        written,
                        term.isBlank()
                                ? "lacks a species beside a +; add it, or remove the +"
                                : "has " + new Value(term.strip(), written.origin())
                                        + " for a species; write a name of letters, digits and _, with any count before"
                                        + " it and + between species");
            }
            double count = parts.group(1) == null ? 1 : Double.parseDouble(parts.group(1));
            if (parts.end(1) == parts.start(2)) {
                joined.put(parts.group(2), parts.group());
            }
            double total = counts.merge(parts.group(2), count, Double::sum);
            if (count == 0 || (reacts && (total != Math.rint(total) || total > MOST_ORDER))) {
                throw error(
                        written,
                        "has a count of " + parts.group(2) + " that is not "
                                + (reacts ? "a whole number from 1 to " + MOST_ORDER : "positive") + "; change it");
            }
        }
        return counts;
    }

    /** Splits at the commas outside brackets. */
    private static List<Value> constants(String text, Value written) {
        List<Value> constants = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            if (i == text.length() || (text.charAt(i) == ',' && depth == 0)) {
                String constant = text.substring(start, i).strip();
                if (constant.isEmpty()) {
                    throw error(written, "lacks a rate constant; " + FORM);
                }
                constants.add(new Value(constant, written.origin()));
                start = i + 1;
            } else {
                depth += text.charAt(i) == '(' ? 1 : text.charAt(i) == ')' ? -1 : 0;
            }
        }
        return constants;
    }

    InputException error(String complaint) {
        return error(written, complaint);
    }

    private static InputException error(Value written, String complaint) {
        return written.origin().error(written + " " + complaint);
    }
}
