package dev.quadrille.umbridge;

import dev.quadrille.umbridge.ServedModel.Refusal;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.impl.io.DefaultBHttpServerConnection;
import org.apache.hc.core5.http.impl.io.HttpService;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.support.BasicHttpServerExpectationDecorator;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.http.protocol.HttpProcessorBuilder;
import org.apache.hc.core5.http.protocol.ResponseConnControl;
import org.apache.hc.core5.http.protocol.ResponseContent;
import org.slf4j.LoggerFactory;

/** Serves a model over HTTP until it is closed, with a thread for each connection. */
final class Server implements AutoCloseable {
    private static final int MOST_CONNECTIONS = 1024;
    private static final int IDLE_MILLIS = 30_000;
    private static final int STOP_MILLIS = 1500;

    private final ServedModel model;
    private final ServerSocketChannel listener = ServerSocketChannel.open();
    private final Semaphore room = new Semaphore(MOST_CONNECTIONS);
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "quadrille-serve");
        thread.setDaemon(true);
        return thread;
    });
    private final HttpService http = new HttpService(
            HttpProcessorBuilder.create()
                    .addAll(new ResponseContent(), new ResponseConnControl())
                    .build(),
            new BasicHttpServerExpectationDecorator((request, trigger, _) -> trigger.submitResponse(respond(request))));

    Server(ServedModel model, InetSocketAddress address) throws IOException {
        this.model = model;
        try {
            listener.bind(address, MOST_CONNECTIONS);
        } catch (IOException e) {
            listener.close();
            throw e;
        }
        threads.execute(this::accept);
    }

    int port() {
        return listener.socket().getLocalPort();
    }

    private void accept() {
        try {
            while (listener.isOpen()) {
                room.acquire();
                try {
                    hand(listener.accept());
                } catch (IOException _) {
                    // Such as too many open files, which passes as connections end.
                    room.release();
                    Thread.sleep(100);
                }
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void hand(SocketChannel channel) throws IOException {
        try {
            threads.execute(() -> converse(channel));
        } catch (RejectedExecutionException _) {
            channel.close();
        }
    }

    private void converse(SocketChannel channel) {
        try (Socket socket = channel.socket();
                DefaultBHttpServerConnection connection = new DefaultBHttpServerConnection("http", Connection.LIMITS)) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(IDLE_MILLIS);
            connection.bind(socket);
            while (connection.isOpen()) {
                http.handleRequest(connection, HttpCoreContext.create());
            }
        } catch (IOException | HttpException | CancellationException e) {
            LoggerFactory.getLogger(Server.class).debug("A connection ended", e);
        } finally {
            room.release();
        }
    }

    private ClassicHttpResponse respond(ClassicHttpRequest request) throws IOException {
        ClassicHttpResponse response = new BasicClassicHttpResponse(200);
        Map<String, ?> reply;
        try {
            reply = answer(request);
        } catch (Refusal refusal) {
            response.setCode(refusal.status());
            reply = refusal.reply();
        }
        response.setEntity(new ByteArrayEntity(Json.write(reply), ContentType.APPLICATION_JSON));
        return response;
    }

    private Map<String, ?> answer(ClassicHttpRequest request) throws IOException, Refusal {
        if (request.containsHeader("Origin")) {
            // Any page that the user has open could reach a port on loopback.
            throw new Refusal(403, "InvalidInput", "requests from web pages are refused");
        }
        String call = request.getPath().replaceFirst("^/*", "");
        if (call.equals("Info")) {
            return model.info();
        }
        if (!ServedModel.POSTED_CALLS.contains(call)) {
            throw new Refusal(404, "UnsupportedFeature", "this is a UM-Bridge 1.0 server; start with GET /Info");
        }
        HttpEntity entity = request.getEntity();
        if (!request.getMethod().equals("POST") || entity == null) {
            throw Refusal.invalidInput(call + " takes a JSON object by POST");
        }
        int limit = model.requestLimit();
        byte[] body =
                entity.getContentLength() > limit ? null : entity.getContent().readNBytes(limit + 1);
        if (body == null || body.length > limit) {
            throw new Refusal(413, "InvalidInput", "a request for this model may have " + limit + " bytes at most");
        }
        try {
            return model.answer(call, Json.read(body));
        } catch (IOException e) {
            throw Refusal.invalidInput("the request must be a JSON object, nested at most " + Json.MOST_NESTING
                    + " deep: " + e.getMessage());
        }
    }

    /** Interrupts the solves under way, and waits a moment for them. */
    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        listener.close();
        boolean interrupted = Thread.interrupted();
        try {
            threads.awaitTermination(STOP_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
