package dev.quadrille.api;

import java.nio.file.Path;

/**
 * Where a value was written.
 *
 * @param source a file name, or another source such as {@code --set}; empty for a study built in code
 * @param line counted from 1; 0 where there is none
 * @param key the dotted path, such as {@code model.coefficient.terms}
 * @param folder what relative file names start from
 */
public record Origin(String source, int line, String key, Path folder) {
    /** The origin of a value built in code. */
    public static Origin inCode(String key) {
        return new Origin("", 0, key, Path.of(""));
    }

    /** A key of the table written here. */
    public Origin child(String name) {
        return new Origin(source, line, key.isEmpty() ? name : key + "." + name, folder);
    }

    /**
     * An error at this place.
     *
     * @param complaint continues the sentence that the key begins, with cause and cure: "is -1; it must be positive"
     */
    public InputException error(String complaint) {
        String place = source.isEmpty() ? "" : source + (line > 0 ? ":" + line : "") + ": ";
        return new InputException(place + (key.isEmpty() ? "" : key + " ") + complaint);
    }
}
