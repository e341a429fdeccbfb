package dev.quadrille.umbridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.quadrille.api.InputException;
import dev.quadrille.api.Interval;
import dev.quadrille.api.Settings;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.ModelSetup;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.testkit.ForwardModelContract;
import dev.quadrille.testkit.Setups;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The client against the JDK's HTTP server, with replies written as UM-Bridge's Python server writes them. */
class UmBridgeModelTest extends ForwardModelContract {
    private static final double[] POINT = {1, 2, 3};

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final List<RemoteSimulator> opened = new ArrayList<>();
    private final AtomicInteger evaluations = new AtomicInteger();
    private HttpServer server;

    /** Inputs (a, b) and (c); outputs (a b) and (b + c, c^2). */
    @BeforeEach
    void start() throws IOException {
        always("Info", 200, "{\"protocolVersion\": 1.0, \"models\": [\"forward\"]}");
        always("ModelInfo", 200, "{\"support\": {\"Evaluate\": true, \"Gradient\": true}}");
        always("InputSizes", 200, "{\"inputSizes\": [2, 1] }");
        always("OutputSizes", 200, "{\"outputSizes\": [1, 2] }");
        handlers.put("Evaluate", exchange -> {
            double[] x = Json.joined(request(exchange).get("input"), 2, 1).orElseThrow();
            reply(
                    exchange,
                    200,
                    "{\"output\": [[" + x[0] * x[1] + "], [" + (x[1] + x[2]) + ", " + x[2] * x[2] + "]] }");
        });
        handlers.put("Gradient", exchange -> {
            Map<String, Object> request = request(exchange);
            double[] x = Json.joined(request.get("input"), 2, 1).orElseThrow();
            double[] w = (double[]) request.get("sens");
            boolean first = request.get("inWrt").equals(0.0);
            double[] product = request.get("outWrt").equals(0.0)
                    ? first ? new double[] {w[0] * x[1], w[0] * x[0]} : new double[] {0}
                    : first ? new double[] {0, w[0]} : new double[] {w[0] + 2 * x[2] * w[1]};
            reply(exchange, 200, "{\"output\": " + Arrays.toString(product) + " }");
        });
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        server.setExecutor(threads);
        server.createContext("/lab/", exchange -> {
            String call = exchange.getRequestURI().getPath().substring("/lab/".length());
            evaluations.addAndGet(call.equals("Evaluate") ? 1 : 0);
            handlers.get(call).handle(exchange);
        });
        server.start();
    }

    @AfterEach
    void stop() {
        opened.forEach(RemoteSimulator::close);
        threads.shutdownNow();
        server.stop(0);
    }

    private static Map<String, Object> request(HttpExchange exchange) throws IOException {
        return Json.read(exchange.getRequestBody().readAllBytes());
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private void always(String call, int status, String text) {
        handlers.put(call, exchange -> reply(exchange, status, text));
    }

    @Override
    public ForwardModel plugin() {
        return new UmBridgeModel();
    }

    @Override
    protected ModelSetup setup() {
        return setup(Map.of());
    }

    private ModelSetup setup(Map<String, ?> keys) {
        Map<String, Object> table = new HashMap<>();
        table.put("url", "http://localhost:" + server.getAddress().getPort() + "/lab/");
        table.putAll(keys);
        return Setups.model(
                table, Stream.of(3, 1, 2, 3).map(k -> Map.of("output", k)).toList(), Interval.REAL_LINE);
    }

    private Simulator connect(Map<String, ?> keys) {
        RemoteSimulator simulator = RemoteSimulator.connect(setup(keys));
        opened.add(simulator);
        return simulator;
    }

    @Test
    void laysTheVectorsEndToEnd() {
        AdjointSimulator simulator = (AdjointSimulator) connect(Map.of());
        assertThat(simulator.solve(POINT)).containsExactly(9, 2, 5, 9);
        assertThat(simulator.linearise(POINT).adjoint(new double[] {1, 10, 100, 1}))
                .containsExactly(20, 110, 112);
        always("ModelInfo", 200, "{\"support\": {\"Evaluate\": true}}");
        assertThat(connect(Map.of())).isNotInstanceOf(AdjointSimulator.class);
    }

    @Test
    void sendsTheConfigAsWritten() {
        List<String> bodies = new CopyOnWriteArrayList<>();
        handlers.put("InputSizes", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            reply(exchange, 200, "{\"inputSizes\": [2, 1]}");
        });
        connect(Map.of("config", Map.of("a", List.of(2, 2.0, true, Map.of("b", "\"}\n")))));
        assertThat(bodies)
                .containsExactly("{\"name\":\"forward\",\"config\":{\"a\":[2,2.0,true,{\"b\":\"\\\"}\\n\"}]}}");
    }

    @Test
    void hasManyRequestsUnderWay() throws Exception {
        int many = 40;
        CountDownLatch arrived = new CountDownLatch(many);
        HttpHandler evaluate = handlers.get("Evaluate");
        handlers.put("Evaluate", exchange -> {
            arrived.countDown();
            await(arrived);
            evaluate.handle(exchange);
        });
        Simulator simulator = connect(Map.of("concurrency", many, "timeout", 30));
        assertThat(simulator.concurrency()).hasValue(many);
        for (Future<double[]> solve :
                threads.<double[]>invokeAll(Collections.nCopies(many, () -> simulator.solve(POINT)))) {
            assertThat(solve.get()).containsExactly(9, 2, 5, 9);
        }
    }

    private static void await(CountDownLatch latch) throws IOException {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IOException(e);
        }
    }

    @Test
    void outlastsALostConnectionAndABusyServer() {
        HttpHandler evaluate = handlers.get("Evaluate");
        handlers.put("Evaluate", exchange -> {
            switch (evaluations.get()) {
                case 1 -> exchange.close();
                case 2 -> reply(exchange, 503, "busy");
                default -> evaluate.handle(exchange);
            }
        });
        assertThat(connect(Map.of("retries", 1)).solve(POINT)).containsExactly(9, 2, 5, 9);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            500 | Server got itself in trouble                           | 2 | true  | was tried 2 times, and answered with status 500: Server got
            503 | busy                                                   | 2 | false | status 503: busy
            404 | gone                                                   | 1 | false | status 404: gone
            400 | {"error": {"type": "InvalidInput", "message": "k < 0"}} | 1 | true  | reported InvalidInput: k < 0
            400 | {"error": {"type": "ModelNotFound", "message": "no"}}   | 1 | false | reported ModelNotFound
            200 | <html>                                                 | 1 | false | sent no JSON object
            200 | {"output": [[1], [2, 3                                 | 1 | false | sent no JSON object
            200 | {"output": [[1, 2], [3]]}                              | 1 | false | of the sizes [1, 2]
            200 | {"output": [[1], [2, "3"]]}                            | 1 | false | of the sizes [1, 2]
            """)
    void saysWhatTheServerDid(int status, String body, int requests, boolean ofThePoint, String complaint) {
        always("Evaluate", status, body);
        assertThatThrownBy(() -> connect(Map.of("retries", 1)).solve(POINT))
                .isInstanceOf(ofThePoint ? SolveException.class : UncheckedIOException.class)
                .hasMessageContainingAll("/lab/Evaluate", complaint);
        assertThat(evaluations).hasValue(requests);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nan", "-inf", "null", "NaN", "Infinity"})
    void readsWhatIsNotFiniteAsSuch(String word) {
        always("Evaluate", 200, "{\"output\": [[" + word + "], [1, " + word + "]] }");
        assertThat(connect(Map.of()).solve(POINT)).containsExactly(Double.NaN, Double.NaN, 1, Double.NaN);
    }

    private void replyWithoutEnd(int bytesAtOnce) {
        handlers.put("Evaluate", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!threads.isShutdown()) {
                exchange.getResponseBody().write(" ".repeat(bytesAtOnce).getBytes(StandardCharsets.UTF_8));
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(10_000_000);
            }
        });
    }

    @Test
    void limitsTheSizeOfAReply() {
        replyWithoutEnd(1 << 20);
        assertThatThrownBy(() -> connect(Map.of()).solve(POINT)).hasMessageContaining("sent more than 1048768 bytes");
    }

    @Test
    void theTimeOutCoversAReplyThatTrickles() {
        replyWithoutEnd(1);
        Simulator simulator = connect(Map.of("timeout", 1.5));
        assertThatThrownBy(() -> simulator.solve(POINT)).hasMessageContaining("took more than 1.5 s");
        assertThat(evaluations).hasValue(1);
    }

    @Test
    void anInterruptEndsTheWait() {
        Thread caller = Thread.currentThread();
        handlers.put("Evaluate", _ -> caller.interrupt());
        assertThatThrownBy(() -> connect(Map.of()).solve(POINT)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(evaluations).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"http://my_model:4242/, my_model, 4242", "HTTPS://lab/a/b, lab, -1", "http://[::1]:80, ::1, 80"})
    void readsAnAddress(String written, String host, int port) {
        URI url = Settings.of(Map.of("url", written)).get(UmBridgeModel.URL);
        assertThat(Connection.authority(url).getHostName()).isEqualTo(host);
        assertThat(Connection.authority(url).getPort()).isEqualTo(port);
    }

    private void assertRefused(Map<String, ?> keys, String complaint) {
        assertThatThrownBy(() -> connect(keys))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("secret");
    }

    @Test
    void refusesABadStudyBeforeAnySolve() {
        assertRefused(Map.of("url", "localhost:4242"), "such as \"http://localhost:4242\"");
        assertRefused(Map.of("url", "http://:4242"), "such as");
        assertRefused(Map.of("url", "file:///tmp"), "such as");
        assertRefused(Map.of("url", "http://localhost:99999"), "such as");
        assertRefused(Map.of("url", "http://me:secret@localhost"), "has a user or password");
        assertRefused(Map.of("url", "http://localhost/?token=secret"), "has a part after ?");
        assertRefused(Map.of("name", "froward"), "did you mean forward?");
        assertRefused(Map.of("parameters", List.of("a")), "has 3 inputs");
        assertRefused(Map.of("config", Map.of("a", Double.NaN)), "config.a is NaN");
        always("OutputSizes", 200, "{\"outputSizes\": [2]}");
        assertRefused(Map.of(), "output is 3, but the model's outputs are 1 to 2");
        always("InputSizes", 200, "{\"inputSizes\": [2e9, 2e9]}");
        assertRefused(Map.of(), "gave no inputSizes");
        always("Info", 200, "{\"protocolVersion\": 1.0, \"models\": [\"a\", \"b\"]}");
        assertRefused(Map.of(), "use one of a, b");
        always("Info", 200, "{\"protocolVersion\": 0.9}");
        assertRefused(Map.of(), "version 0.9");
        server.stop(0);
        assertRefused(Map.of("retries", 0), "start the server");
    }
}
