package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HotSwapTest {
    @TempDir
    Path folder;

    private Path jar;
    private LiveShell shell;

    @BeforeEach
    void openShell() throws IOException {
        jar = Files.createDirectory(folder.resolve("deploy")).resolve("my lab.jar");
        Files.writeString(folder.resolve("study.toml"), LabJar.STUDY);
        shell = new LiveShell(folder);
        shell.ask("load study.toml");
    }

    @AfterEach
    void closeShell() {
        shell.close();
    }

    private void assertFactor(String run, double factor) throws IOException {
        assertThat(shell.number(run + " mean y1")).isCloseTo(factor / (1 + factor * factor), within(1e-5));
    }

    /** The run has not yet loaded its factor when the swap comes. */
    private void assertSwapDuringRun(Path file, byte[] next, double before, double after) throws IOException {
        String gate = "gate-" + file.getFileName().toString().length();
        shell.ask("old = (run --background --set model.gate=" + gate + ")");
        Files.write(file, next);
        assertFactor("(run)", after);
        Files.createFile(folder.resolve(gate));
        assertFactor("$old", before);
    }

    @Test
    void jarsComeAndGoWhileStudiesRun() throws IOException {
        Files.write(jar, LabJar.model(1, 1, ""));
        assertThat(shell.ask("list")).contains("Added my lab.jar", "A multiple of the parameter");
        assertSwapDuringRun(jar, LabJar.model(1, 2, ""), 1, 2);

        Files.write(jar, Arrays.copyOf(LabJar.model(1, 3, ""), 900));
        assertThat(shell.ask("list")).contains("my lab.jar is damaged", "The earlier my lab.jar stays");
        Files.write(jar, LabJar.modelOnLibrary());
        assertThat(shell.ask("list")).contains("needs the package dev.quadrille.distribution.library", "stays");
        assertFactor("(run)", 2);

        Path library = Files.write(jar.resolveSibling("library-of-the-lab.jar"), LabJar.library(3));
        assertSwapDuringRun(library, LabJar.library(4), 3, 4);
        Files.delete(library);
        assertThat(shell.ask("list")).contains("needs the package", "The earlier library-of-the-lab.jar stays");
        assertFactor("(run)", 4);
        Files.delete(jar);
        assertThat(shell.ask("list"))
                .contains("Removed my lab.jar", "Removed library")
                .doesNotContain("A multiple");

        felixOwnCommands();
    }

    private void felixOwnCommands() throws IOException {
        Path own = Files.write(folder.resolve("own.jar"), LabJar.model(1, 1, ""));
        String id = shell.ask("install own.jar").replaceAll("\\D", "");
        shell.ask("start " + id + "; old = (run --background --set model.gate=gate)");
        Files.write(own, LabJar.model(1, 2, ""));
        shell.ask("update " + id);
        Files.createFile(folder.resolve("gate"));
        assertThat(shell.ask("try { wait $old } catch { echo ($exception message) }"))
                .contains("the bundle lab was updated or removed while it ran");
        assertFactor("(run)", 2);

        Files.write(own, LabJar.model(1, 3, ",org.example.absent"));
        assertThat(shell.ask("update " + id + "; list")).contains("needs the package org.example.absent", "stays");
        assertFactor("(run)", 2);
        Files.write(own, Arrays.copyOf(LabJar.model(1, 3, ""), 900));
        shell.ask("update " + id);
        assertFactor("(run)", 2);
        assertThat(shell.ask("uninstall " + id + "; refresh; list")).doesNotContain("A multiple");
    }

    @Test
    @EnabledIfSystemProperty(named = "live", matches = "true")
    void manySwapsUnderLoadLeakNothing() throws IOException {
        int swaps = 200;
        Path library = jar.resolveSibling("library.jar");
        Files.write(jar, LabJar.modelOnLibrary());
        long loaders = 0;
        long threads = 0;
        for (int k = 1; k <= swaps; k++) {
            // Whole files, since a run that began during a write would rightly get the earlier one.
            Files.write(library, LabJar.library(factor(k)));
            shell.ask("r" + k % 4 + " = (run --background --threads 2 --set model.gate=gate" + k + ")");
            if (k > 3) {
                finish(k - 3);
            }
            // By now the session has as many results as it keeps.
            if (k == 30) {
                loaders = loaders();
                threads = threads();
            }
        }
        assertThat(loaders()).isPositive().isLessThanOrEqualTo(loaders + 4);
        assertThat(threads()).isPositive().isLessThanOrEqualTo(threads + 8);
        for (int k = swaps - 2; k <= swaps; k++) {
            finish(k);
        }
        assertThat(shell.ask("lb -s | grep 'lab'").lines()).hasSize(2);
    }

    @Test
    @EnabledIfSystemProperty(named = "live", matches = "true")
    void aGeneratedProjectIsRebuiltAndSwappedDuringARun() throws IOException, InterruptedException {
        shell.ask("new-model decay");
        Path source = folder.resolve("decay/src/main/java/lab/decaymodel/DecayModel.java");
        String generated = Files.readString(source);
        String formula = "amplitude * Math.exp(-rate * t)";
        assertThat(generated).contains(formula);
        Path gate = folder.resolve("gate");
        // The first revision answers only once the gate is there, which is after the swap.
        Files.writeString(source, generated.replace(formula, """
            new Object() {
                double of(double y) {
                    while (!new java.io.File("gate").exists()) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
                    return new Object() { double same() { return y; } }.same();
                }
            }.of(amplitude)"""));
        build();
        shell.ask("set model.type=decay; set 'data.rows=[{ t = 0, value = 1 }]'; old = (run --background)");
        Files.writeString(source, generated.replace(formula, "2 * amplitude"));
        build();
        assertThat(shell.number("(run) mean amplitude")).isCloseTo(0.4, within(1e-5));
        assertThat(shell.ask("runs")).contains("[1] run study: running");
        Files.createFile(gate);
        assertThat(shell.number("$old mean amplitude")).isCloseTo(0.5, within(1e-5));
    }

    private void build() throws IOException, InterruptedException {
        Path project = folder.resolve("decay");
        Process maven = new ProcessBuilder("./mvnw", "-q", "-B", "-Dmaven.test.skip", "package")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String log = new String(maven.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(maven.waitFor()).as(log).isZero();
        Files.write(jar, Files.readAllBytes(project.resolve("target/decay.jar")));
    }

    @Test
    @EnabledIfSystemProperty(named = "live", matches = "true")
    void noStoredSolveOutlivesALibraryThatTheModelUses() throws IOException, InterruptedException {
        Path library = Files.write(jar.resolveSibling("library.jar"), LabJar.library(1));
        Files.write(jar, LabJar.modelOnLibrary());
        shell.ask("set model.gate=gate; run --background --out result");
        // Only a run of more than a second keeps a journal.
        Thread.sleep(3000);
        // A file would count as one of the model's inputs.
        Files.createDirectory(folder.resolve("gate"));
        assertFactor("(wait)", 1);
        Files.write(library, LabJar.library(1));
        assertFactor("(run --out result --resume)", 1);
        Files.write(library, LabJar.library(2));
        assertThat(shell.ask("try { run --out result --resume } catch { echo ($exception message) }"))
                .containsPattern("revision|code")
                .doesNotContain("Converged");
    }

    private static double factor(int swap) {
        return 1 + swap % 7 / 4.0;
    }

    private void finish(int swap) throws IOException {
        Files.createFile(folder.resolve("gate" + swap));
        assertFactor("$r" + swap % 4, factor(swap));
    }

    /** The histogram collects the garbage first. */
    private long loaders() throws IOException {
        return shell.jcmd("GC.class_histogram")
                .lines()
                .filter(line -> line.contains("BundleWiringImpl$BundleClassLoader"))
                .mapToLong(line -> Long.parseLong(line.strip().split(" +", -1)[1]))
                .sum();
    }

    private long threads() throws IOException {
        return shell.jcmd("Thread.print")
                .lines()
                .filter(line -> line.startsWith("\""))
                .count();
    }
}
