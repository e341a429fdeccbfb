package dev.quadrille.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Builds and runs the programs that we time ourselves against. Their sources are in benchmarks/peers. */
final class Peer {
    private Peer() {}

    /** Compiles NAME.c for this processor, with LAPACK, and gives the program's path. */
    static String compile(String name) throws IOException, InterruptedException {
        return compile(name, List.of("-llapack"));
    }

    /** The same with other libraries. */
    static String compile(String name, List<String> flags) throws IOException, InterruptedException {
        String program = "benchmarks/target/" + name;
        String source = "benchmarks/peers/" + name + ".c";
        run(Stream.concat(Stream.of("cc", "-O3", "-march=native", "-o", program, source, "-lm"), flags.stream())
                .toList());
        return program;
    }

    /** Runs a command with one BLAS thread and OpenBLAS's own choice of kernels, and gives its standard output. */
    static String run(List<String> command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeIf(name -> name.startsWith("OPENBLAS_"));
        builder.environment().put("OMP_NUM_THREADS", "1");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command.getFirst() + " exited with " + process.exitValue());
        }
        return output;
    }

    /** Runs a command that prints numbers. */
    static double[] numbers(List<String> command) throws IOException, InterruptedException {
        return Stream.of(run(command).strip().split("\\s+"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
