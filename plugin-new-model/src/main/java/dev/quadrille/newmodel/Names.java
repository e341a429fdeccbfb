package dev.quadrille.newmodel;

import dev.quadrille.api.Value;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a project and its parts are called.
 *
 * @param folder as the user typed it
 * @param type as a study names the model
 */
record Names(String folder, String type, String className) {
    private static final int LONGEST = 60;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[-_ ]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

    static Names of(Value name) {
        String typed = name.text().strip();
        if (typed.length() > LONGEST || !typed.matches("[A-Za-z][-\\w ]*")) {
            throw name.mustBe("a name such as heat-2d: a letter from a to z, and then up to " + (LONGEST - 1)
                    + " letters, digits, hyphens or spaces. Its folder is made in the current one");
        }
        List<String> words = BETWEEN_WORDS
                .splitAsStream(typed)
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        String stem = words.stream()
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(Collectors.joining());
        // With this ending, neither the class nor its package can be a keyword or hide a class of the JDK.
        String className = stem.endsWith("Model") ? stem : stem + "Model";
        return new Names(
                typed, String.join("-", words), className.equals("ForwardModel") ? "MyForwardModel" : className);
    }

    String packageName() {
        return "lab." + className.toLowerCase(Locale.ROOT);
    }

    String packageFolder() {
        return packageName().replace('.', '/');
    }
}
