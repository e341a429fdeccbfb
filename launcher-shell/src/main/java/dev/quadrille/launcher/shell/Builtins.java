package dev.quadrille.launcher.shell;

import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.felix.gogo.jline.Builtin;
import org.apache.felix.gogo.jline.Converters;
import org.apache.felix.gogo.jline.Posix;
import org.apache.felix.gogo.jline.Procedural;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.wiring.FrameworkWiring;

/** Gogo's loops and file commands, offered for as long as a session lasts. */
final class Builtins implements AutoCloseable {
    private final BundleContext context;
    private final CommandProcessor processor;
    private final List<ServiceRegistration<?>> services = new ArrayList<>();

    Builtins(BundleContext context, CommandProcessor processor) {
        this.context = context;
        this.processor = processor;
        BundleContext framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID).getBundleContext();
        services.add(context.registerService(Converter.class, new Converters(framework), null));
        offer(new Builtin(), "format new tac type jobs fg bg history");
        offer((Function) (session, ids) -> refresh(framework, session, ids), "refresh");
        offer(new Procedural(), "each if not throw try until while break continue");
        offer(new Posix(processor), "cat echo grep sort sleep cd pwd less head tail clear wc date");
    }

    /** Felix's command of this name fails without arguments, and returns before the bundles are back. */
    private static @Nullable Object refresh(BundleContext framework, CommandSession session, List<Object> ids)
            throws InterruptedException {
        List<Bundle> bundles = new ArrayList<>();
        ids.forEach(id -> bundles.add((Bundle) session.convert(Bundle.class, id)));
        CountDownLatch done = new CountDownLatch(1);
        framework
                .getBundle()
                .adapt(FrameworkWiring.class)
                .refreshBundles(bundles.isEmpty() ? null : bundles, _ -> done.countDown());
        done.await();
        return null;
    }

    @SuppressWarnings("JdkObsolete") // OSGi takes a Dictionary
    private void offer(Object commands, String names) {
        services.add(context.registerService(
                Object.class,
                commands,
                new Hashtable<>(Map.of(
                        CommandProcessor.COMMAND_SCOPE,
                        "gogo",
                        CommandProcessor.COMMAND_FUNCTION,
                        names.split(" ", -1)))));
    }

    CommandProcessor processor() {
        return processor;
    }

    @Override
    public void close() {
        services.forEach(ServiceRegistration::unregister);
    }
}
