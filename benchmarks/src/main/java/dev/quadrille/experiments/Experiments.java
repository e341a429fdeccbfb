package dev.quadrille.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the named experiments, or all, from the project's root, and renews their figures and tables in the docs. */
public final class Experiments {
    private static final List<Experiment> ALL = List.of(new Convergence(), new LowRankInTime());
    private static final Path PAGE = Path.of("docs/experiments.md");

    private Experiments() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> known = ALL.stream().map(Experiment::name).toList();
        List<String> chosen = arguments.length == 0 ? known : List.of(arguments);
        if (!known.containsAll(chosen)) {
            System.err.println("usage: benchmarks/experiments [NAME...], where NAME is one of " + known);
            System.exit(2);
        }
        plot("--check");
        for (String name : chosen) {
            Experiment.Findings findings = ALL.get(known.indexOf(name)).run();
            System.out.println(findings.markdown());
            insert(name, findings.markdown());
            for (Figure figure : findings.figures()) {
                Path data = Files.createDirectories(Path.of("benchmarks/target/experiments"))
                        .resolve(figure.name() + ".csv");
                figure.write(data);
                plot(data.toString(), "docs/experiments/" + figure.name() + ".png");
            }
        }
    }

    private static void insert(String name, String markdown) throws IOException {
        String page = Files.readString(PAGE);
        String opening = "<!-- " + name + " -->\n";
        int from = page.indexOf(opening);
        int to = page.indexOf("<!-- /" + name + " -->");
        if (from < 0 || to < from) {
            throw new IOException(PAGE + " has no markers for " + name);
        }
        Files.writeString(PAGE, page.substring(0, from) + opening + markdown + page.substring(to));
    }

    private static void plot(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(System.getenv().getOrDefault("PYTHON", "/usr/bin/python3"), "benchmarks/plot.py"));
        command.addAll(List.of(arguments));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException("benchmarks/plot.py failed; set PYTHON to a Python that has Matplotlib");
        }
    }
}
