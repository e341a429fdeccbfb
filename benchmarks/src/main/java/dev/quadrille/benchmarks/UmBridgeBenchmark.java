package dev.quadrille.benchmarks;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.testkit.Setups;
import dev.quadrille.umbridge.UmBridgeModel;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Requests a second, one at a time over loopback, for each pair of our client and server and UM-Bridge's Python ones.
 * The model returns its input. It needs the package umbridge in the Python that the variable PYTHON names.
 */
public final class UmBridgeBenchmark {
    private static final List<String> PEER =
            List.of(System.getenv().getOrDefault("PYTHON", "/usr/bin/python3"), "benchmarks/peers/um_bridge.py");
    private static final int SECONDS = 3;

    private UmBridgeBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        for (int size : new int[] {16, 1000}) {
            Path study = Files.writeString(
                    Path.of("benchmarks/target/echo.toml"),
                    IntStream.rangeClosed(1, size)
                            .mapToObj(j -> "{ quantity = 'y" + j + "' }")
                            .collect(Collectors.joining(
                                    ",",
                                    "model = { type = 'formula', parameters = " + size + " }\npredict.rows = [",
                                    "]")));
            int port = freePort();
            measure("Python", peer("serve", port, size), port, size);
            port = freePort();
            measure("Quadrille", List.of("./quadrille", "serve", study.toString(), "--port=" + port), port, size);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static List<String> peer(Object... arguments) {
        return Stream.concat(PEER.stream(), Stream.of(arguments).map(Object::toString))
                .toList();
    }

    private static void measure(String name, List<String> command, int port, int size) throws Exception {
        String url = "http://127.0.0.1:" + port;
        Process server = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            // The retries wait for the server to start.
            Simulator client = new UmBridgeModel()
                    .prepare(Setups.model(
                            Map.of("url", url, "retries", 8), List.of(Map.of("output", size)), Interval.REAL_LINE));
            double[] point = IntStream.range(0, size).mapToDouble(Math::sin).toArray();
            double cold = rate(client, point);
            double warm = rate(client, point);
            ((AutoCloseable) client).close();
            System.out.printf(
                    "%,5d numbers, %-9s server: Python client %,6.0f; ours %,6.0f at first, then %,6.0f%n",
                    size, name, Peer.numbers(peer("call", url, size, SECONDS))[0], cold, warm);
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    private static double rate(Simulator client, double[] point) {
        long start = System.nanoTime();
        long count = 0;
        for (; System.nanoTime() - start < SECONDS * 1e9; count++) {
            if (client.solve(point)[0] != point[point.length - 1]) {
                throw new IllegalStateException("the server changed a number");
            }
        }
        return count * 1e9 / (System.nanoTime() - start);
    }
}
