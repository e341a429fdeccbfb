package dev.quadrille.launcher.shell;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.NonBlockingInputStream;

/** Opens JLine's terminals. */
final class Terminals {
    private static final long POLL_MILLIS = 1000;

    private Terminals() {}

    static Terminal system() throws IOException {
        // Or both terminals would raise a signal for one Ctrl-C.
        System.setProperty(TerminalBuilder.PROP_SOFTWARE_SIGNALS, "false");
        return builder()
                .system(true)
                .dumb(true)
                .encoding(StandardCharsets.UTF_8)
                .build();
    }

    /** JLine's providers are in its own bundle. Its query about graphemes is off: the answer would mix with typed keys. */
    private static TerminalBuilder builder() {
        return TerminalBuilder.builder()
                .classLoader(Terminal.class.getClassLoader())
                .graphemeCluster(false);
    }

    /**
     * A terminal that reads Ctrl-C as a key. As a signal it would reach the programs that models have started too, and
     * so end the runs in the background.
     */
    static Terminal withoutSignals(Terminal system) throws IOException {
        if (system.getType().startsWith(Terminal.TYPE_DUMB)) {
            return system;
        }
        Attributes cooked = system.enterRawMode();
        Attributes raw = system.getAttributes();
        raw.setLocalFlag(Attributes.LocalFlag.ISIG, false);
        system.setAttributes(raw);
        Terminal terminal = builder()
                .system(false)
                .provider(TerminalBuilder.PROP_PROVIDER_EXEC) // which reads keys in Java, where the others open a pty
                .streams(polled((NonBlockingInputStream) system.input()), system.output())
                .type(system.getType())
                .encoding(system.encoding())
                .attributes(cooked)
                .size(system.getSize())
                .build();
        system.handle(Terminal.Signal.INT, terminal::raise);
        system.handle(Terminal.Signal.WINCH, signal -> {
            terminal.setSize(system.getSize());
            terminal.raise(signal);
        });
        return terminal;
    }

    /** A read with no time limit would hold a lock that closing the terminal needs. */
    private static InputStream polled(NonBlockingInputStream keys) {
        return new NonBlockingInputStream() {
            @Override
            public int read(long timeout, boolean peek) throws IOException {
                int key;
                do {
                    key = keys.read(POLL_MILLIS, peek);
                } while (key == READ_EXPIRED);
                return key;
            }
        };
    }
}
