package dev.quadrille.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.Origin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.testkit.ForwardModelContract;
import dev.quadrille.testkit.Setups;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class CommandModelTest extends ForwardModelContract {
    private static final double[] POINT = {0.1, -2.5e-7};

    @TempDir
    Path study;

    @Override
    public ForwardModel plugin() {
        return new CommandModel();
    }

    @Override
    protected ModelSetup setup() {
        return setup(Map.of("command", List.of("cat")), 2, 1, 2);
    }

    private ModelSetup setup(Map<String, ?> keys, int... outputs) {
        Map<String, Object> table = new HashMap<>(Map.of("parameters", List.of("a", "k")));
        table.putAll(keys);
        return Setups.model(
                new Settings(Value.of(table, new Origin("study.toml", 1, "model", study))).values(),
                Arrays.stream(outputs).mapToObj(k -> Map.of("output", k)).toList(),
                Interval.REAL_LINE);
    }

    private Simulator shell(String script, Map<String, ?> keys, int... outputs) {
        Map<String, Object> table = new HashMap<>(keys);
        table.put("command", List.of("sh", "-c", script));
        return plugin().prepare(setup(table, outputs));
    }

    private List<Path> inScratch() throws IOException {
        try (Stream<Path> files = Files.list(study.resolve("scratch"))) {
            return files.toList();
        }
    }

    @Test
    void passesEveryBitOfThePointByInputArgumentAndTemplate() throws IOException {
        Files.write(study.resolve("deck.txt"), "# 20 \u00b0C {x}\n{k}\n".getBytes(StandardCharsets.ISO_8859_1));
        Simulator simulator = shell(
                "cat - deck.txt > out.txt; echo {a} >> out.txt; echo chatter",
                Map.of("templates", List.of("deck.txt"), "output-file", "out.txt", "scratch", "scratch"),
                1,
                2,
                3,
                4);
        double[] point = {Math.PI, -Double.MIN_VALUE};
        assertThat(simulator.solve(point)).containsExactly(point[0], point[1], point[1], point[0]);
        assertThat(inScratch()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"model.sh, echo 2.0", "{study}/model.sh, echo 2.0", "model.sh, half an edit"})
    void anEditDuringARunEndsItThoughALogMayGrow(String name, String edited) throws IOException {
        Path script = Files.writeString(study.resolve("model.sh"), "echo solved >> \"$1\"; echo 1");
        Files.createFile(study.resolve("log"));
        Simulator simulator = plugin().prepare(setup(Map.of("command", List.of("sh", name, "{study}/log")), 1));
        simulator.solve(POINT);
        assertThat(simulator.solve(POINT)).containsExactly(1);

        Files.writeString(script, edited);
        assertThatThrownBy(() -> simulator.solve(POINT))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("model.sh changed during the run");
    }

    @Test
    void argumentsStayText() throws IOException {
        String odd = "$(touch x); `y` * \"{ z }\" 'e' > {a}";
        Path seen = study.resolve("seen");
        List<String> command = List.of("sh", "-c", "printf %s \"$1\" > \"$2\"; echo 1", "sh", odd, "{study}/seen");
        plugin().prepare(setup(Map.of("command", command), 1)).solve(POINT);
        assertThat(seen).hasContent(odd.replace("{a}", "0.1"));
    }

    @Test
    void copiesAndNamesTheFilesThatItRuns() throws IOException {
        Path script = Files.writeString(study.resolve("my model.sh"), "cat sub/k.txt \"$1\"; echo 9 > sub/k.txt");
        Path data =
                Files.writeString(Files.createDirectory(study.resolve("sub")).resolve("k.txt"), "7\n");
        Path large = Files.writeString(study.resolve("large.txt"), "8\n");
        ModelSetup setup = setup(
                Map.of("command", List.of("sh", "my model.sh", "{study}/large.txt"), "files", List.of("sub/k.txt")),
                1,
                2);
        assertThat(plugin().prepare(setup).solve(POINT)).containsExactly(7, 8);
        assertThat(data).hasContent("7");
        assertThat(plugin().files(setup.settings()))
                .contains(script, data, large)
                .anyMatch(file -> file.endsWith("sh"));
    }

    @Test
    void neverReadsAnEarlierOutputFile() throws IOException {
        Files.writeString(study.resolve("out.txt"), "1");
        ModelSetup setup = setup(Map.of("command", List.of("true", "out.txt"), "output-file", "out.txt"), 1);
        assertThatThrownBy(() -> plugin().prepare(setup).solve(POINT)).hasMessageContaining("left no file out.txt");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5 -20",
                "\uFEFF1.5\r\n-20\r\n",
                "# t q\n1.5,-20 # done",
                "[1.5, -2e1]",
                " .15D+01\t-2.D1;",
                "1.5,-20.0,",
                "\"1.5\",\"-20\""
            })
    void readsNumbersAsProgramsPrintThem(String text) throws IOException {
        assertThat(Numbers.read(Files.writeString(study.resolve("out"), text), "out"))
                .containsExactly(1.5, -20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo 1,5 2,5             | "1,5" on line 1 of its standard output, which may be one number or two
            echo 1; echo step 2      | "step" on line 2
            echo 1.0-100 2           | "1.0-100"
            echo -2,000.25           | may be one number or two
            echo 1f 0x10             | "1f"
            echo 1                   | too few numbers in its standard output: 1, not 2
            echo 40 1 2              | set model.outputs = 3
            echo 1 2; exit 3         | sh ended with status 3
            """)
    void refusesOutputThatMightBeMisread(String script, String complaint) {
        assertThatThrownBy(() -> shell(script, Map.of(), 1, 2).solve(POINT))
                .isInstanceOf(SolveException.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void showsAndKeepsTheErrorOutput() throws IOException {
        Simulator simulator = shell(
                "seq 100000 >&2; printf '\\033[31mmesh is tangled\\a' >&2; exit 1", Map.of("scratch", "scratch"), 1);
        assertThatThrownBy(() -> simulator.solve(POINT))
                .hasMessageContainingAll("100000\n  mesh is tangled\n", "Its files are in " + study)
                .message()
                .hasSizeLessThan(8000);
        assertThat(inScratch().getFirst().resolve("stderr.txt")).content().startsWith("1\n2\n");
    }

    /** A grandchild that ignores polite signals, and says when it has started. */
    private Simulator stubborn(double timeout) {
        return shell(
                "sh -c 'trap \"\" TERM; echo $$ > \"$0.new\"; mv \"$0.new\" \"$0\"; exec sleep 60' '{study}/pid' & wait",
                Map.of("timeout", timeout, "scratch", "scratch"),
                1);
    }

    private void assertGrandchildEnded() throws IOException {
        long pid = Long.parseLong(Files.readString(study.resolve("pid")).strip());
        // One that nobody has reaped yet has no command.
        assertThat(ProcessHandle.of(pid).flatMap(process -> process.info().command()))
                .isEmpty();
    }

    @Test
    void aTimeOutEndsTheProgramAndItsChildren() throws IOException {
        assertThatThrownBy(() -> stubborn(1).solve(POINT)).hasMessageContaining("took more than 1 s");
        assertGrandchildEnded();
    }

    @Test
    void anInterruptEndsThemAndLeavesNoFile() throws Exception {
        FutureTask<double[]> solve = new FutureTask<>(() -> stubborn(60).solve(POINT));
        Thread thread = new Thread(solve);
        thread.start();
        while (!Files.exists(study.resolve("pid")) && thread.isAlive()) {
            Thread.sleep(10);
        }
        thread.interrupt();
        assertThatThrownBy(solve::get).hasCauseInstanceOf(CancellationException.class);
        assertGrandchildEnded();
        assertThat(inScratch()).isEmpty();
    }

    @Test
    void removesLinksButNotWhatTheyLeadTo() throws IOException {
        Path precious = Files.writeString(study.resolve("precious"), "x");
        shell("mkdir d; ln -s '{study}' d/link; chmod a-w d; echo 1", Map.of("scratch", "scratch"), 1)
                .solve(POINT);
        assertThat(precious).exists();
        assertThat(inScratch()).isEmpty();
    }

    @Test
    void refusesABadStudyBeforeAnySolve() throws IOException {
        Files.writeString(study.resolve("solver"), "k = 1");
        List<String> cat = List.of("cat");
        Map.<Map<String, ?>, String>of(
                        Map.of("command", "python3 model.py"), "a list of words",
                        Map.of("command", List.of("python3 model.py")), "make each word an entry",
                        Map.of("command", List.of()), "must name a program",
                        Map.of("command", List.of("solver")), "write \"./solver\"",
                        Map.of("command", List.of("./solver")), "chmod +x",
                        Map.of("command", List.of("./absent")), "which is no file",
                        Map.of("command", cat, "templates", List.of("solver")), "write {a}",
                        Map.of("command", cat, "output-file", "../out"), "within the working folder",
                        Map.of("command", cat, "outputs", 1), "outputs are 1 to 1",
                        Map.of("command", cat, "scratch", "solver"), "cannot be made a folder")
                .forEach((keys, cure) -> assertThatThrownBy(() -> plugin().prepare(setup(keys, 2)))
                        .isInstanceOf(InputException.class)
                        .hasMessageContaining(cure));
    }
}
