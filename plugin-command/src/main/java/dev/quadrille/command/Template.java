package dev.quadrille.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text in which {NAME} stands for a parameter's value. All other braces are text. */
final class Template {
    private static final Pattern BRACES = Pattern.compile("\\{([^{}\\s]+)}");

    /** The text before each value, and after the last. */
    private final List<String> pieces = new ArrayList<>();

    private final List<Integer> parameters = new ArrayList<>();

    /** @param places each parameter's place in a point, by its name */
    Template(String text, Map<String, Integer> places) {
        int end = 0;
        for (Matcher braces = BRACES.matcher(text); braces.find(); ) {
            Integer place = places.get(braces.group(1));
            if (place != null) {
                pieces.add(text.substring(end, braces.start()));
                parameters.add(place);
                end = braces.end();
            }
        }
        pieces.add(text.substring(end));
    }

    boolean isConstant() {
        return parameters.isEmpty();
    }

    String at(double[] point) {
        StringBuilder text = new StringBuilder(pieces.getFirst());
        for (int k = 0; k < parameters.size(); k++) {
            text.append(point[parameters.get(k)]).append(pieces.get(k + 1));
        }
        return text.toString();
    }
}
