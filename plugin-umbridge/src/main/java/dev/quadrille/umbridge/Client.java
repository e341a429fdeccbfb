package dev.quadrille.umbridge;

import dev.quadrille.api.model.SolveException;
import dev.quadrille.numerics.opaque.ExternalModel;
import dev.quadrille.umbridge.Connection.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.apache.hc.core5.http.HttpException;
import org.jspecify.annotations.Nullable;

/** Calls to a server from many threads, each within a time limit and with bounded retries. */
final class Client implements AutoCloseable {
    private static final Duration GREETING_TIMEOUT = Duration.ofSeconds(20);
    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 30_000;
    private static final int MOST_QUOTED = 2000;

    private final URI url;
    private final Duration timeout;
    private final int retries;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final ScheduledThreadPoolExecutor alarms = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "quadrille-um-bridge-timeouts");
        thread.setDaemon(true);
        return thread;
    });

    Client(URI url, Duration timeout, int retries) {
        this.url = url;
        this.timeout = timeout;
        this.retries = retries;
        alarms.setRemoveOnCancelPolicy(true);
    }

    /** The most bytes of a message with so many numbers, even if each has an indented line of its own. */
    static int sizeLimit(long numbers) {
        return (int) Math.min(Integer.MAX_VALUE - 16, (1 << 20) + 64 * numbers);
    }

    Map<String, Object> info() {
        return call("Info", null, sizeLimit(0));
    }

    /** @param numbers how many the reply should hold */
    Map<String, Object> post(String call, Map<String, ?> request, int numbers) {
        return call(call, Json.write(request), sizeLimit(numbers));
    }

    /** Trouble with the server or the way to it, which says nothing about the point. */
    UncheckedIOException fault(String call, String complaint) {
        String message = sentence(call, complaint);
        return new UncheckedIOException(message, new IOException(message));
    }

    private String sentence(String call, String complaint) {
        String quoted = complaint.length() > MOST_QUOTED ? complaint.substring(0, MOST_QUOTED) + "..." : complaint;
        return url + "/" + call + " " + ExternalModel.printable(quoted);
    }

    private Map<String, Object> call(String call, byte @Nullable [] body, int limit) {
        for (int attempt = 0; ; attempt++) {
            String trouble;
            boolean modelThrew = false;
            try {
                Reply reply = exchange(call, body, limit);
                Map<String, Object> answer = answer(call, reply, limit);
                if (reply.status() == 200) {
                    return answer;
                }
                trouble = "answered with status " + reply.status() + words(reply);
                modelThrew = reply.status() == 500;
                if (reply.status() < 500 && reply.status() != 408 && reply.status() != 429) {
                    throw fault(call, trouble);
                }
            } catch (UnknownHostException _) {
                trouble = "is on an unknown host; check its spelling";
            } catch (ConnectException e) {
                trouble = "cannot be reached (" + e.getMessage() + "); start the server, or check its host and port";
            } catch (SSLHandshakeException e) {
                throw fault(call, "cannot be reached securely: " + e.getMessage());
            } catch (IOException | HttpException e) {
                trouble = "gave no HTTP reply: " + Objects.requireNonNullElse(e.getMessage(), e.toString());
            }
            pause(attempt < retries ? FIRST_PAUSE_MILLIS << Math.min(attempt, 10) : 0);
            if (attempt == retries) {
                String complaint = retries == 0 ? trouble : "was tried " + (retries + 1) + " times, and " + trouble;
                throw modelThrew ? new SolveException(sentence(call, complaint)) : fault(call, complaint);
            }
        }
    }

    /** The reply's object, which after a failure that the protocol does not name is empty. */
    private Map<String, Object> answer(String call, Reply reply, int limit) {
        if (reply.body().length > limit) {
            throw fault(call, "sent more than " + limit + " bytes, far more than the model's sizes allow");
        }
        Map<String, Object> answer;
        try {
            answer = Json.readReply(reply.body());
        } catch (IOException _) {
            if (reply.status() == 200) {
                throw fault(call, "sent no JSON object, as a UM-Bridge server would" + words(reply));
            }
            return Map.of();
        }
        if (answer.get("error") instanceof Map<?, ?> error && error.containsKey("type")) {
            String complaint = "reported " + error.get("type") + ": " + error.get("message");
            throw String.valueOf(error.get("type")).startsWith("Invalid")
                    ? new SolveException(sentence(call, complaint))
                    : fault(call, complaint);
        }
        return answer;
    }

    private static String words(Reply reply) {
        String text = (reply.note() + " " + new String(reply.body(), StandardCharsets.UTF_8)).strip();
        return text.isEmpty() ? "" : ": " + text.replaceAll("\\s+", " ");
    }

    private Reply exchange(String call, byte @Nullable [] body, int limit) throws IOException, HttpException {
        Connection used = idle.pollFirst();
        if (used != null) {
            try {
                return exchange(used, call, body, limit);
            } catch (IOException _) {
                // Servers close idle connections, so this failure does not count.
                pause(0);
            }
        }
        return exchange(new Connection(url), call, body, limit);
    }

    private Reply exchange(Connection connection, String call, byte @Nullable [] body, int limit)
            throws IOException, HttpException {
        boolean greets = body == null && GREETING_TIMEOUT.compareTo(timeout) < 0;
        long nanos = (greets ? GREETING_TIMEOUT : timeout).toNanos();
        long start = System.nanoTime();
        Future<?> alarm = alarms.schedule(connection::close, nanos, TimeUnit.NANOSECONDS);
        try {
            Reply reply = connection.exchange(call, body, limit);
            if (alarm.cancel(false) && connection.isOpen()) {
                idle.addFirst(connection);
            }
            return reply;
        } catch (IOException | HttpException | RuntimeException e) {
            alarm.cancel(false);
            connection.close();
            if (System.nanoTime() - start >= nanos) {
                // Not repeated: the server is probably still at work on it.
                throw fault(
                        call,
                        greets ? "did not answer; is that a UM-Bridge server?" : ExternalModel.tookTooLong(timeout));
            }
            throw e;
        }
    }

    /** Throws if the thread is interrupted, even for no time. */
    private static void pause(long millis) {
        try {
            Thread.sleep(Math.min(millis, LONGEST_PAUSE_MILLIS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the run was cancelled");
        }
    }

    @Override
    public void close() {
        alarms.shutdownNow();
        idle.forEach(Connection::close);
    }
}
