package dev.quadrille.api.study;

import dev.quadrille.api.Settings;
import java.util.Map;

/**
 * A study as it was written, not yet checked against any plugin. Immutable.
 *
 * @param name such as the file's name without its suffix
 */
public record Study(String name, Settings tables) {
    /** A study built in code, with the tables and keys of a study file. */
    public static Study of(Map<String, ?> tables) {
        return new Study("study", Settings.of(tables));
    }
}
