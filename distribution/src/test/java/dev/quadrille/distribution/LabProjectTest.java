package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Settings;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.command.Syntax;
import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.RunResult;
import dev.quadrille.api.study.StudyRunner;
import dev.quadrille.engine.Engine;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The code that labs are given: the manual's classes are compiled, tested and run, and so is a new project's. */
class LabProjectTest {
    @TempDir
    Path folder;

    private static List<String> blocks(String page, String language) {
        return Page.named(page).blocks(language).stream().map(Page.Block::code).toList();
    }

    /** Runs the tests among the sources, and then the study with the other classes beside the built-in plugins. */
    private RunResult run(List<String> sources, String study) throws Exception {
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path")));
        List<String> classes = new ArrayList<>();
        for (String source : sources) {
            Matcher names = Pattern.compile("(?s)package (.*?);.*?class (\\w+)").matcher(source);
            assertThat(names.find()).isTrue();
            classes.add(names.group(1) + "." + names.group(2));
            arguments.add(Files.writeString(folder.resolve(names.group(2) + ".java"), source)
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();

        List<Plugin> plugins = new ArrayList<>();
        ServiceLoader.load(Plugin.class).forEach(plugins::add);
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            for (String name : classes) {
                Constructor<?> constructor = loader.loadClass(name).getDeclaredConstructor();
                constructor.setAccessible(true);
                Object instance = constructor.newInstance();
                if (instance instanceof Plugin plugin) {
                    plugins.add(plugin);
                }
                for (Method method : instance.getClass().getMethods()) {
                    if (method.isAnnotationPresent(Test.class)) {
                        method.invoke(instance);
                    }
                }
            }
            StudyRunner runner = new Engine(plugins);
            return runner.run(
                    runner.read(Files.writeString(folder.resolve("s.toml"), study), List.of()), 1, RunMonitor.NONE);
        }
    }

    /** The first parameter's means are closed forms, but for the tutorial's, which is by a dense grid in NumPy. */
    @ParameterizedTest
    @CsvSource({
        "writing-a-prior.md, 1.386294, 3e-4, true",
        "writing-a-rule.md, 0.143727, 6e-4, true",
        "writing-an-estimator.md, 0.5, 0.02, false",
        "tutorial.md, 87.16879, 1e-3, true"
    })
    void aPageOfTheManualGivesWhatItSays(String page, double mean, double error, boolean converges) throws Exception {
        RunResult result = run(blocks(page, "java"), blocks(page, "toml").getFirst());
        assertThat(result.parameters().getFirst().posterior().mean()).isCloseTo(mean, within(error));
        assertThat(result.converged()).isEqualTo(converges);
    }

    private void newModel(String name) throws IOException {
        Command command = ServiceLoader.load(Command.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(one -> one.name().equals("new-model"))
                .findAny()
                .orElseThrow();
        List<Plugin> plugins = ServiceLoader.load(Plugin.class).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        PrintWriter out = new PrintWriter(new StringWriter());
        Settings words =
                new Syntax("new-model", "", command.arguments(), command.options()).read(List.of(name), folder);
        command.execute(new Invocation(words, new Engine(plugins), out, out, false, new CountDownLatch(1)));
    }

    @ParameterizedTest
    @CsvSource({"class, class", "forward, forward", "My SIRModel_2, my-sir-model-2"})
    void anOddNameGivesAProjectThatWorks(String name, String type) throws Exception {
        newModel(name);
        Path project = folder.resolve(name);
        List<String> sources = new ArrayList<>();
        try (Stream<Path> files = Files.walk(project.resolve("src"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                sources.add(Files.readString(file));
            }
        }
        String study = Files.readString(project.resolve("study.toml"));
        assertThat(study).contains("type = \"" + type + '"');
        assertThat(run(sources, study).converged()).isTrue();
        assertThat(project.resolve("mvnw")).isExecutable();
    }

    @ParameterizedTest
    @CsvSource({
        "2d, such as heat-2d",
        "../up, such as",
        "a.b, such as",
        "'', such as",
        "Parabolic, is installed",
        "taken, exists already"
    })
    void aNameThatCannotServeWritesNothing(String name, String complaint) throws IOException {
        Path taken = Files.createDirectory(folder.resolve("taken"));
        assertThatThrownBy(() -> newModel(name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
        assertThat(folder.toFile().list()).containsExactly("taken");
        assertThat(taken).isEmptyDirectory();
    }
}
