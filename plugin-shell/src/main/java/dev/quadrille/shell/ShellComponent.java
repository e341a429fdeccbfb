package dev.quadrille.shell;

import dev.quadrille.api.command.Command;
import dev.quadrille.api.command.DescribeCommand;
import dev.quadrille.api.command.ListCommand;
import dev.quadrille.api.command.Syntax;
import dev.quadrille.api.study.Deployment;
import dev.quadrille.api.study.StudyRunner;
import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Offers Gogo the shell's own commands, and each plugin's {@link Command} for as long as it is installed. */
@Component(
        service = {},
        immediate = true)
public final class ShellComponent {
    private final BundleContext context;
    private final StudyRunner runner;
    private final Map<Object, Offer> offers = new ConcurrentHashMap<>();
    private final List<ServiceRegistration<?>> helpers = new ArrayList<>();

    private record Offer(Verb verb, ServiceRegistration<?> registration) {}

    @Activate
    public ShellComponent(
            BundleContext context,
            @Reference StudyRunner runner,
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    Deployment deployment) {
        this.context = context;
        this.runner = runner;
        Stream.of(
                        List.of(Verb.of(new ListCommand()), Verb.of(new DescribeCommand()), Help.verb(this::verbs)),
                        StudyVerbs.all(),
                        new RunVerbs(() -> deployment == null ? () -> {} : deployment.hold(() -> {})).all(),
                        ResultVerbs.all())
                .flatMap(List::stream)
                .forEach(verb -> offer(verb, verb));
        helpers.add(register("__candidates", new Candidates(runner, this::verbs)));
        helpers.add(register(
                "__running", (session, _) -> Workspace.of(session).running().size()));
        helpers.add(context.registerService(Converter.class, new JobConverter(), null));
    }

    /** A command that opens a shell has no place inside one. */
    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCommand(Command command) {
        if (!command.name().equals("shell")) {
            offer(command, Verb.of(command));
        }
    }

    void removeCommand(Command command) {
        Optional.ofNullable(offers.remove(command))
                .ifPresent(offer -> offer.registration().unregister());
    }

    @Deactivate
    void deactivate() {
        helpers.forEach(ServiceRegistration::unregister);
        offers.values().forEach(offer -> offer.registration().unregister());
        offers.clear();
    }

    private void offer(Object key, Verb verb) {
        offers.put(
                key,
                new Offer(
                        verb,
                        register(verb.syntax().name(), (session, words) -> Call.make(verb, runner, session, words))));
    }

    @SuppressWarnings("JdkObsolete") // OSGi takes a Dictionary
    private ServiceRegistration<?> register(String name, Function function) {
        return context.registerService(
                Function.class,
                function,
                new Hashtable<>(
                        Map.of(CommandProcessor.COMMAND_SCOPE, "quadrille", CommandProcessor.COMMAND_FUNCTION, name)));
    }

    private Map<String, Syntax> verbs() {
        Map<String, Syntax> byName = new TreeMap<>();
        offers.values()
                .forEach(offer ->
                        byName.put(offer.verb().syntax().name(), offer.verb().syntax()));
        return byName;
    }
}
