package dev.quadrille.umbridge;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Value;
import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.ExitStatus;
import dev.quadrille.api.command.Invocation;
import dev.quadrille.api.model.AdjointSimulator;
import dev.quadrille.api.model.Simulator;
import dev.quadrille.api.study.OpenModel;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** {@code quadrille serve}: a study's model as a UM-Bridge server. */
@Component
public final class ServeCommand implements Command {
    private static final Setting<Integer> PORT =
            Setting.integer("port", "The port; 0 takes a free one.", 0, 0xFFFF).orElse(4242);
    private static final Setting<String> HOST = Setting.of(
                    "host", "The address to listen on; 0.0.0.0 is open to the whole network.", "ADDRESS", Value::text)
            .orElse("127.0.0.1");
    private static final Setting<String> NAME =
            Setting.text("name", "The model's name for clients.").orElse("forward");
    private static final Setting<Optional<Integer>> THREADS = Setting.integer(
                    "threads", "Solves at once, by default one a core.", 1, 1024)
            .optional();

    @Override
    public String name() {
        return "serve";
    }

    @Override
    public String summary() {
        return "Offer a study's model as a UM-Bridge server.";
    }

    @Override
    public List<Setting<?>> arguments() {
        return List.of(STUDY);
    }

    @Override
    public List<Setting<?>> options() {
        return List.of(PORT, HOST, NAME, THREADS, SET);
    }

    @Override
    public ExitStatus execute(Invocation call) throws IOException {
        InetSocketAddress address = new InetSocketAddress(call.get(HOST), call.get(PORT));
        if (address.isUnresolved()) {
            throw call.settings().error(HOST, "is an unknown host; give one of this machine's addresses");
        }
        try (OpenModel model = call.runner().openModel(call.study());
                Server server = listen(model, address, call)) {
            announce(model, address, server.port(), call);
            call.stop().await();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return ExitStatus.DONE;
    }

    private static Server listen(OpenModel model, InetSocketAddress address, Invocation call) throws IOException {
        if (model.probes().isEmpty()) {
            throw new InputException("the study has no probes, so its model has no outputs; add [predict] rows");
        }
        Simulator simulator = model.simulator();
        int threads = call.get(THREADS)
                .orElse(simulator.concurrency().orElse(Runtime.getRuntime().availableProcessors()));
        try {
            return new Server(
                    new ServedModel(
                            call.get(NAME),
                            simulator,
                            model.support(),
                            model.probes().size(),
                            threads),
                    address);
        } catch (BindException e) {
            throw new InputException("cannot listen on port " + address.getPort() + " of " + call.get(HOST) + " ("
                    + e.getMessage() + "); stop what uses it, or choose another --port or --host");
        }
    }

    private static void announce(OpenModel model, InetSocketAddress address, int port, Invocation call) {
        if (!address.getAddress().isLoopbackAddress()) {
            call.err().println("warning: anyone who can reach this port can run the model; there is no password");
            call.err().flush();
        }
        String host =
                address.getHostString().contains(":") ? "[" + address.getHostString() + "]" : address.getHostString();
        call.out()
                .println("Serving \"" + call.get(NAME) + "\" at http://" + host + ":" + port + " with "
                        + model.support().size() + " inputs, " + model.probes().size() + " outputs and "
                        + (model.simulator() instanceof AdjointSimulator ? "" : "no ") + "gradients. Ctrl-C stops it.");
        call.out().flush();
    }
}
