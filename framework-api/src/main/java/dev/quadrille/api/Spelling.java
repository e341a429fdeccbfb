package dev.quadrille.api;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Suggests the name that a misspelt one stands for. */
public final class Spelling {
    private static final int MOST_LISTED = 24;

    private Spelling() {}

    /** The cure for an unknown name: "did you mean X?" where one is close, else the names to choose from. */
    public static String cure(String unknown, Collection<String> known) {
        String wanted = unknown.toLowerCase(Locale.ROOT);
        int least = Math.min(3, 1 + wanted.length() / 3) + 1;
        String closest = null;
        for (String name : known) {
            int edits = Math.abs(name.length() - wanted.length()) < least
                    ? edits(wanted, name.toLowerCase(Locale.ROOT))
                    : least;
            if (edits < least && edits < wanted.length()) {
                least = edits;
                closest = name;
            }
        }
        if (closest != null) {
            return "did you mean " + closest + "?";
        }
        if (known.isEmpty()) {
            return "remove it";
        }
        return "use one of " + known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "))
                + (known.size() > MOST_LISTED ? ", ..." : "");
    }

    /** Levenshtein's distance. */
    private static int edits(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
