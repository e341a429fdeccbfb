package dev.quadrille.distribution;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, in Markdown. */
record Page(Path file) {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*) *(.*?)\n(.*?)^```$");

    /** @param marks the words after the language, which no reader sees */
    record Block(String language, String marks, String code) {}

    static Page named(String name) {
        return new Page(Path.of("../docs", name));
    }

    static List<Page> all() {
        return Stream.concat(
                        Stream.of("../README.md", "../CHANGELOG.md", "../deploy/README.md"),
                        Stream.of(Path.of("../docs").toFile().list()).filter(name -> name.endsWith(".md")))
                .sorted()
                .map(Page::named)
                .toList();
    }

    String text() {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Block> blocks(String language) {
        return BLOCK.matcher(text())
                .results()
                .map(block -> new Block(block.group(1), block.group(2), block.group(3)))
                .filter(block -> block.language().equals(language))
                .toList();
    }

    /** The targets of its links and images, but for those on the web. */
    List<String> links() {
        return inProse("(?:\\]\\(|src=\")([^)\"]+)")
                .filter(link -> !link.startsWith("https://"))
                .toList();
    }

    /** Its headings, as GitHub names them. */
    List<String> anchors() {
        return inProse("(?m)^#+ (.+)")
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private Stream<String> inProse(String pattern) {
        return Pattern.compile(pattern)
                .matcher(BLOCK.matcher(text()).replaceAll(""))
                .results()
                .map(found -> found.group(1));
    }
}
