package dev.quadrille.release;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a reader of one page would type, as shell scripts. docs/development.md explains the marks on its blocks. */
record Walkthrough(Path page, List<Block> blocks) {
    private static final Pattern FENCED = Pattern.compile("(?ms)^```(\\w*) *(.*?)\n(.*?)^```$");
    private static final Pattern IN_A_STUDY = Pattern.compile("(?m)^# +(\\./quadrille .*)");
    private static final Pattern BENCHMARK = Pattern.compile("`(benchmarks/run [a-z -]+)`");
    private static final Pattern TYPED = Pattern.compile("(?m)^quadrille> (.*)");

    /** The build that is running, and what {@link ScriptTest} runs. */
    private static final Pattern DONE_ALREADY = Pattern.compile(
            "(?m)^(\\./mvnw (verify|-Prelease\\S* -Dquick package)|\\./quadrille run examples/[\\w-]+\\.toml) *(#.*)?\n");

    record Block(String language, Set<String> marks, String code) {
        /** Empty for what is only read, such as a study or a diagram. */
        String script() {
            for (String mark : marks) {
                if (mark.startsWith("file=")) {
                    return withInput("cat > " + mark.substring("file=".length()), code);
                }
            }
            return switch (language) {
                case "sh" -> DONE_ALREADY.matcher(code).replaceAll("");
                case "text" -> code.startsWith("quadrille> ") ? withInput("./quadrille shell", lines(TYPED, code)) : "";
                case "toml", "xml" -> "";
                case "java" ->
                    withInput("cat > Piece.java", """
                    import dev.quadrille.api.study.*;
                    import java.util.*;
                    class Piece { public static void main(String[] arguments) throws Exception {
                    """ + code + "}}\n")
                            + "java -cp \"$Q/lib/*:$Q/bundles/*\" Piece.java\n";
                default -> throw new IllegalStateException("nothing runs this block; give it a mark:\n" + code);
            };
        }
    }

    static Walkthrough of(Path page) throws IOException {
        String text = Files.readString(page);
        if (page.toString().endsWith(".toml")) {
            return new Walkthrough(page, List.of(new Block("sh", Set.of(), lines(IN_A_STUDY, text))));
        }
        Stream<Block> fenced = FENCED.matcher(text)
                .results()
                .map(block -> new Block(
                        block.group(1),
                        block.group(2).isEmpty()
                                ? Set.of()
                                : Set.of(block.group(2).split(" +")),
                        block.group(3)));
        Block benchmarks =
                new Block("sh", Set.of("long"), page.endsWith("performance.md") ? lines(BENCHMARK, text) : "");
        return new Walkthrough(
                page, Stream.concat(fenced, Stream.of(benchmarks)).toList());
    }

    /** The blocks without a mark. */
    String quick() {
        return blocks.stream()
                .filter(block -> block.marks().isEmpty())
                .map(Block::script)
                .collect(joining());
    }

    /** The long blocks, and the files that they need. */
    String slow() {
        return blocks.stream()
                .filter(block -> block.marks().contains("long")
                        || block.marks().stream().anyMatch(mark -> mark.startsWith("file=")))
                .map(Block::script)
                .collect(joining());
    }

    private static String withInput(String command, String input) {
        return command + " <<'END OF BLOCK'\n" + input + "END OF BLOCK\n";
    }

    private static String lines(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(line -> line.group(1) + "\n").collect(joining());
    }

    @Override
    public String toString() {
        return page.getFileName().toString();
    }
}
