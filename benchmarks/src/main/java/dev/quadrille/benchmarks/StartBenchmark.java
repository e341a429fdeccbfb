package dev.quadrille.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A small study in a fresh JVM, each way in, beside the boot of bare Felix with Declarative Services. */
public final class StartBenchmark {
    private static final int ROUNDS = 15;
    private static final String WORK = "benchmarks/target/start";
    private static final String STUDY = "benchmarks/studies/small.toml";
    private static final Pattern TIMES = Pattern.compile("(\\d+)m([\\d.]+)s");

    private StartBenchmark() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        String bin = Path.of(System.getProperty("java.home"), "bin") + "/";
        String bundles = "distribution/target/bundles/";
        String felix = "launcher/target/lib/org.apache.felix.framework.jar";
        String api = "launcher/target/lib/*";
        Peer.run(List.of("./quadrille", "list"));
        Peer.run(List.of(
                bin + "javac",
                "-d",
                WORK + "/classes",
                "-cp",
                api,
                "benchmarks/peers/BareFelix.java",
                "benchmarks/peers/PlainHost.java"));
        Peer.run(List.of(bin + "jar", "cf", WORK + "/peers.jar", "-C", WORK + "/classes", "."));

        Map<String, String> ways = new LinkedHashMap<>();
        String boot = "-cp %1$s/peers.jar:%2$s BareFelix %1$s/cache %3$sorg.osgi.*.jar %3$s*.scr.jar"
                .formatted(WORK, felix, bundles);
        String host = "-cp '%s/peers.jar:%s:%s*' PlainHost %s".formatted(WORK, api, bundles, STUDY);
        ways.put("bare Felix with DS", bin + "java --sun-misc-unsafe-memory-access=allow " + boot);
        ways.put("the same, tuned", tuned(bin, "felix", boot));
        ways.put("quadrille list", "./quadrille list");
        ways.put("quadrille run", "./quadrille run %s --out %s/result --overwrite".formatted(STUDY, WORK));
        ways.put("run in the shell", "echo run %s | ./quadrille shell".formatted(STUDY));
        ways.put("the Java API", bin + "java " + host);
        ways.put("the Java API, tuned", tuned(bin, "host", host));

        Map<String, double[]> least = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (Map.Entry<String, String> way : ways.entrySet()) {
                least.merge(way.getKey(), time(way.getValue()), (a, b) ->
                        new double[] {Math.min(a[0], b[0]), Math.min(a[1], b[1])});
            }
        }
        double[] bare = least.values().iterator().next();
        least.forEach((name, seconds) -> System.out.printf(
                "%-20s %.2f s, ratio %.1f; processor time %.2f s, ratio %.1f%n",
                name, seconds[0], seconds[0] / bare[0], seconds[1], seconds[1] / bare[1]));
    }

    /** The command that runs a program as our script would: with its options, and an ahead-of-time cache. */
    private static String tuned(String bin, String name, String program) throws IOException, InterruptedException {
        String command = "%sjava @launcher/jvm.options -XX:+UseParallelGC -XX:%%s=%s/%s.aot %s"
                .formatted(bin, WORK, name, program);
        time(command.replace("%s", "AOTCacheOutput"));
        return command.replace("%s", "AOTCache");
    }

    /** Seconds on the clock, and on the processors. */
    private static double[] time(String command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        String report = Peer.run(List.of("sh", "-ec", command + " >/dev/null; times"));
        double[] seconds = {(System.nanoTime() - start) / 1e9, 0};
        for (Matcher time = TIMES.matcher(report); time.find(); ) {
            seconds[1] += 60 * Double.parseDouble(time.group(1)) + Double.parseDouble(time.group(2));
        }
        return seconds;
    }
}
