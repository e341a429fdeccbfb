package dev.quadrille.umbridge;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketOption;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.SocketChannel;
import java.util.Optional;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.DefaultConnectionReuseStrategy;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.http.protocol.HttpCoreContext;
import org.apache.hc.core5.net.URIAuthority;
import org.jspecify.annotations.Nullable;

/** One HTTP connection to a server. It rests on a channel, so interrupting its thread ends any wait. */
final class Connection {
    /** Headers without a limit would be read until the memory is full. */
    static final Http1Config LIMITS =
            Http1Config.custom().setMaxHeaderCount(200).setMaxLineLength(16_384).build();

    private static final int CONNECT_MILLIS = 10_000;

    /** @param note a header that tells more: where a redirection leads, or what a C++ model threw */
    record Reply(int status, byte[] body, String note) {}

    private final URI url;
    private final SocketChannel channel = SocketChannel.open();
    private final DefaultBHttpClientConnection http = new DefaultBHttpClientConnection(LIMITS);
    private final Optional<SocketOption<?>> quickAck = channel.supportedOptions().stream()
            .filter(option -> option.name().equals("TCP_QUICKACK"))
            .findAny();

    Connection(URI url) throws IOException {
        this.url = url;
    }

    /** The JDK's own reading refuses an underscore, which containers' names often have. */
    static URIAuthority authority(URI url) {
        try {
            return URIAuthority.create(url.getRawAuthority());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private void connect() throws IOException {
        URIAuthority server = authority(url);
        boolean secure = url.getScheme().equalsIgnoreCase("https");
        int port = server.getPort() >= 0 ? server.getPort() : secure ? 443 : 80;
        Socket socket = channel.socket();
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(server.getHostName(), port), CONNECT_MILLIS);
        if (secure) {
            SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
            SSLSocket tls = (SSLSocket) factory.createSocket(socket, server.getHostName(), port, true);
            SSLParameters parameters = tls.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            tls.setSSLParameters(parameters);
            socket = tls;
        }
        http.bind(socket);
    }

    /**
     * Posts a body, or without one gets. The connection stays open only if it can serve again.
     *
     * @param limit one byte more than this is read of a longer reply
     */
    Reply exchange(String call, byte @Nullable [] body, int limit) throws IOException, HttpException {
        if (!channel.isConnected()) {
            connect();
        }
        ClassicHttpRequest request = new BasicClassicHttpRequest(body == null ? "GET" : "POST", "/");
        request.setPath(url.getRawPath() + "/" + call);
        request.addHeader(HttpHeaders.HOST, url.getRawAuthority());
        if (body != null) {
            request.addHeader(HttpHeaders.CONTENT_TYPE, ContentType.APPLICATION_JSON.getMimeType());
            request.addHeader(HttpHeaders.CONTENT_LENGTH, body.length);
            request.setEntity(new ByteArrayEntity(body, null));
        }
        http.sendRequestHeader(request);
        if (body != null) {
            http.sendRequestEntity(request);
        }
        http.flush();
        acknowledgeAtOnce();

        ClassicHttpResponse response = http.receiveResponseHeader();
        if (response == null) {
            throw new IOException("the server closed the connection");
        }
        http.receiveResponseEntity(response);
        HttpEntity entity = response.getEntity();
        byte[] bytes = entity == null ? new byte[0] : entity.getContent().readNBytes(limit + 1);
        if (response.getCode() != 200
                || bytes.length > limit
                || !DefaultConnectionReuseStrategy.INSTANCE.keepAlive(request, response, HttpCoreContext.create())) {
            close();
        }
        Header note = response.getFirstHeader(response.getCode() / 100 == 3 ? HttpHeaders.LOCATION : "EXCEPTION_WHAT");
        return new Reply(response.getCode(), bytes, note == null ? "" : note.getValue());
    }

    /** Many servers hold back a reply's body until its headers are acknowledged, which would take 40 ms. */
    @SuppressWarnings("unchecked") // the option is a flag
    private void acknowledgeAtOnce() throws IOException {
        if (quickAck.isPresent()) {
            channel.setOption((SocketOption<Boolean>) quickAck.get(), true);
        }
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    /** Any thread may call this. */
    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
