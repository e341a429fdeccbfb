package dev.quadrille.benchmarks;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A model that waits a second, on a standalone Spark master with two workers of 32 slots, all on loopback. The arguments
 * go to {@code quadrille run}.
 */
public final class ClusterBenchmark {
    private static final String LOOPBACK = "127.0.0.1";

    /** Five JVMs share the cores here, where a cluster has a machine for each. */
    private static final String QUICK_JIT = "-XX:TieredStopAtLevel=1";

    private static final int WORKERS = 2;
    private static final int SLOTS = 64;
    private static final Path FOLDER = Path.of("benchmarks/target/cluster").toAbsolutePath();
    private static final Path SPARK = Path.of(System.getenv().getOrDefault("SPARK_HOME", "launcher-spark/target/home"))
            .toAbsolutePath();

    private final List<Process> daemons = new ArrayList<>();

    private ClusterBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        onLoopback(List.of("./quadrille", "run", "--spark", "local", "--help")) // builds what --spark needs
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        Path bundles = LabBundle.pack(WaitingModel.class, FOLDER.resolve("bundles"));
        ClusterBenchmark cluster = new ClusterBenchmark();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> cluster.daemons.forEach(Process::destroy)));
        String master = cluster.start();

        List<String> line = new ArrayList<>(List.of("./quadrille", "run", "benchmarks/studies/waiting.toml", "--json"));
        line.addAll(List.of("--spark", master, "--out", FOLDER.resolve("result").toString(), "--overwrite"));
        line.addAll(List.of("--bundles", bundles.toString()));
        line.addAll(List.of(arguments));
        long start = System.nanoTime();
        onLoopback(line)
                .redirectOutput(FOLDER.resolve("result.json").toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start()
                .waitFor();
        double whole = (System.nanoTime() - start) / 1e9;
        String result = Files.readString(FOLDER.resolve("result.json"));
        double solves = Double.parseDouble(field(result, "forwardSolves"));
        double seconds = Double.parseDouble(field(result, "seconds"));
        System.out.printf(
                "%s after %,.0f solves on %d slots%nthe run, with the executors' start: %.1f s, efficiency %.0f%%%n"
                        + "the whole command: %.1f s, efficiency %.0f%%%n",
                field(result, "status"),
                solves,
                SLOTS,
                seconds,
                100 * solves / SLOTS / seconds,
                whole,
                100 * solves / SLOTS / whole);
    }

    private static String field(String json, String name) throws IOException {
        Matcher field = Pattern.compile('"' + name + "\": \"?([^\",]+)").matcher(json);
        if (!field.find()) {
            throw new IOException("the run gave no " + name);
        }
        return field.group(1);
    }

    private String start() throws IOException, InterruptedException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String master = "spark://" + LOOPBACK + ":" + port;
        daemon("master", "master.Master", "elected leader", "--port", String.valueOf(port));
        for (int worker = 1; worker <= WORKERS; worker++) {
            String folder = FOLDER.resolve("work-" + worker).toString();
            String cores = String.valueOf(SLOTS / WORKERS);
            daemon(
                    "worker-" + worker,
                    "worker.Worker",
                    "Successfully registered",
                    "-c",
                    cores,
                    "-m",
                    "1g",
                    "-d",
                    folder,
                    master);
        }
        return master;
    }

    /** Returns once its log has the words. */
    private void daemon(String name, String type, String ready, String... options)
            throws IOException, InterruptedException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@distribution/target/spark/jvm.options",
                QUICK_JIT,
                "-Dspark.master.rest.enabled=false",
                "-Dspark.ui.enabled=false",
                "-cp",
                SPARK.resolve("jars") + "/*",
                "org.apache.spark.deploy." + type));
        line.addAll(List.of("--host", LOOPBACK, "--webui-port", "0"));
        line.addAll(List.of(options));
        Path log = FOLDER.resolve(name + ".log");
        Process daemon = onLoopback(line)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        daemons.add(daemon);
        while (!Files.readString(log).contains(ready)) {
            if (daemon.waitFor(200, TimeUnit.MILLISECONDS)) {
                throw new IOException("Spark's " + name + " has ended; see " + log);
            }
        }
    }

    private static ProcessBuilder onLoopback(List<String> line) {
        ProcessBuilder builder = new ProcessBuilder(line);
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME",
                        SPARK.toString(),
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        LOOPBACK,
                        "QUADRILLE_OPTS",
                        String.join(
                                " ",
                                QUICK_JIT,
                                "-Dspark.executor.extraJavaOptions=" + QUICK_JIT,
                                "-Dspark.driver.host=" + LOOPBACK,
                                "-Dspark.driver.bindAddress=" + LOOPBACK)));
        return builder;
    }
}
