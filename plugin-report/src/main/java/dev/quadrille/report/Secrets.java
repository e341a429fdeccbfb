package dev.quadrille.report;

import java.util.List;
import java.util.regex.Pattern;

/** What a report leaves out, since it is made to be passed on. */
final class Secrets {
    static final String HIDDEN = "(hidden)";

    private static final String SECRET = "token|passw(?:or)?d|secret|credential|authori[sz]ation|api[-_]?key";
    private static final Pattern SECRET_KEY = Pattern.compile("(?i).*(?:" + SECRET + ")s?|headers?|env(?:ironment)?");

    /** An address's user and password, its query, and what is assigned to a secret's name. Each keeps its first group. */
    private static final List<Pattern> SECRET_PARTS = List.of(
            Pattern.compile("(://)[^/\\s]+(?=@)"),
            Pattern.compile("(://[^?\\s]*+\\?)\\S+"),
            Pattern.compile("(?i)((?:" + SECRET + ")(?:=|: *+(?:bearer +|basic +)?| ++))\\S+"));

    private Secrets() {}

    static boolean isSecret(String key) {
        return SECRET_KEY.matcher(key).matches();
    }

    static String hide(String text) {
        String shown = text;
        for (Pattern secret : SECRET_PARTS) {
            shown = secret.matcher(shown).replaceAll("$1" + HIDDEN);
        }
        return shown;
    }
}
