package dev.quadrille.umbridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.quadrille.api.Interval;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Linearisation;
import dev.quadrille.api.model.Parameter;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.testkit.Setups;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server against the JDK's HTTP client. */
class ServerTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();
    private static final List<Parameter> PARAMETERS = Parameter.numbered(2);

    /** The product a b and the logarithm of a. */
    private static final class Differentiable implements AdjointSimulator {
        @Override
        public List<Parameter> parameters() {
            return PARAMETERS;
        }

        @Override
        public double[] solve(double[] x) {
            if (x[1] == 7) {
                throw new SolveException("\"7\" is unlucky");
            }
            return new double[] {x[0] * x[1], Math.log(x[0])};
        }

        @Override
        public Linearisation linearise(double[] x) {
            return new Linearisation() {
                @Override
                public double[] outputs() {
                    return solve(x);
                }

                @Override
                public double[] adjoint(double[] w) {
                    return new double[] {w[0] * x[1] + w[1] / x[0], w[0] * x[0]};
                }
            };
        }
    }

    private Server server;

    private void serve(Simulator simulator, int threads) throws IOException {
        server = new Server(
                new ServedModel("m", simulator, List.of(new Interval(0, 10), Interval.REAL_LINE), 2, threads),
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
    }

    private HttpRequest.Builder request(String call) {
        return HttpRequest.newBuilder(URI.create("http://localhost:" + server.port() + "/" + call));
    }

    private static CompletableFuture<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(reply -> reply.statusCode() + " " + reply.body());
    }

    private CompletableFuture<String> post(String call, String body) {
        return send(request(call).POST(BodyPublishers.ofString(body)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Info          | {}                                          | 200 | "protocolVersion":1.0
            ModelInfo     | {"name":"m"}                                | 200 | "Gradient":true
            InputSizes    | {"name":"m","config":null}                  | 200 | {"inputSizes":[2]}
            OutputSizes   | {"name":"m","config":{}}                    | 200 | {"outputSizes":[2]}
            Evaluate      | {"name":"m","input":[[1,0.25]]}             | 200 | {"output":[[0.25,0.0]]}
            Gradient      | {"name":"m","input":[[2,3]],"inWrt":0,"outWrt":0,"sens":[1,1]} | 200 | {"output":[3.5,2.0]}
            Gradient      | {"name":"m","input":[[2,3]],"inWrt":1,"outWrt":0,"sens":[1,1]} | 400 | inWrt must be 0
            Gradient      | {"name":"m","input":[[2,3]],"inWrt":0,"outWrt":0,"sens":[1]}   | 400 | sens must be
            Evaluate      | {"name":"n"}                                | 400 | ModelNotFound
            ApplyHessian  | {"name":"m"}                                | 400 | UnsupportedFeature
            Evaluate      | {"name":"m"}                                | 400 | InvalidInput
            Evaluate      | {"name":"m","input":[1,2]}                  | 400 | one list of 2 numbers
            Evaluate      | {"name":"m","input":[[1,"2"]]}              | 400 | one list of 2 numbers
            Evaluate      | {"name":"m","input":[[1,null]]}             | 400 | y2 is NaN
            Evaluate      | {"name":"m","input":[[1,1e999]]}            | 400 | y2 is Infinity
            Evaluate      | {"name":"m","input":[[11,0]]}               | 400 | within the study's prior
            Evaluate      | {"name":"m","input":[[1,0]],"config":{"level":2}} | 400 | takes no config
            Evaluate      | {"name":"m","input":[[1,                    | 400 | must be a JSON object
            Evaluate      | {"name":"m","input":[[0,1]]}                | 500 | number 2 of its answer is -Infinity
            Evaluate      | {"name":"m","input":[[1,7]]}                | 500 | \\"7\\" is unlucky
            Shutdown      | {}                                          | 404 | GET /Info
            """)
    void answersAsTheProtocolSays(String call, String body, String status, String part) throws IOException {
        serve(new Differentiable(), 1);
        assertThat(post(call, body).join()).startsWith(status).contains(part);
    }

    @Test
    void refusesWhatIsTooLargeOrTooDeepOrFromAWebPage() throws IOException {
        serve(new Differentiable(), 1);
        byte[] large = " ".repeat(2 << 20).getBytes(StandardCharsets.UTF_8);
        for (BodyPublisher body : List.of(
                BodyPublishers.ofByteArray(large),
                BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large)))) {
            assertThat(send(request("Evaluate").POST(body)).join()).startsWith("413");
        }
        assertThat(post("Evaluate", "{\"input\":" + "[".repeat(100_000)).join())
                .startsWith("400")
                .contains("64 deep");
        assertThat(send(request("Info").header("Origin", "null")).join()).startsWith("403");
        BodyPublisher named = BodyPublishers.ofString("{\"name\":\"m\"}");
        assertThat(send(request("InputSizes").expectContinue(true).POST(named)).join())
                .startsWith("200");
    }

    @Test
    void solvesSideBySideAndOffersNoGradientThatItLacks() throws IOException {
        CyclicBarrier together = new CyclicBarrier(4);
        serve(
                Simulator.of(PARAMETERS, x -> {
                    try {
                        together.await();
                    } catch (Exception e) {
                        throw new IllegalStateException(e);
                    }
                    return x;
                }),
                4);
        List<CompletableFuture<String>> replies = IntStream.range(0, 8)
                .mapToObj(k -> post("Evaluate", "{\"name\":\"m\",\"input\":[[" + k + ",1]]}"))
                .toList();
        for (int k = 0; k < 8; k++) {
            assertThat(replies.get(k).join()).isEqualTo("200 {\"output\":[[" + k + ".0,1.0]]}");
        }
        assertThat(post("Gradient", "{\"name\":\"m\"}").join()).contains("UnsupportedFeature");
    }

    @Test
    void closingInterruptsSolvesAndFreesThePort() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch ended = new CountDownLatch(1);
        serve(
                Simulator.of(PARAMETERS, _ -> {
                    started.countDown();
                    try {
                        Thread.sleep(60_000);
                    } catch (InterruptedException _) {
                        ended.countDown();
                    }
                    throw new CancellationException();
                }),
                1);
        CompletableFuture<String> reply = post("Evaluate", "{\"name\":\"m\",\"input\":[[1,1]]}");
        started.await();
        int port = server.port();
        server.close();
        assertThat(ended.await(30, TimeUnit.SECONDS)).isTrue();
        assertThatThrownBy(reply::join).hasCauseInstanceOf(IOException.class);
        new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
    }

    @Test
    void ourClientGetsEveryBit() throws IOException {
        serve(Simulator.of(PARAMETERS, x -> x), 1);
        List<Map<String, Integer>> probes = List.of(Map.of("output", 1), Map.of("output", 2));
        SplittableRandom random = new SplittableRandom(1);
        try (RemoteSimulator client = RemoteSimulator.connect(
                Setups.model(Map.of("url", "http://localhost:" + server.port()), probes, Interval.REAL_LINE))) {
            for (int trial = 0; trial < 500; trial++) {
                double[] point = {random.nextDouble(), Math.scalb(random.nextDouble(-1, 1), random.nextInt(-1074, 1024))
                };
                assertThat(client.solve(point)).containsExactly(point);
            }
        }
    }
}
