package dev.quadrille.engine.study;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Setting;
import dev.quadrille.api.Settings;
import dev.quadrille.api.Spelling;
import dev.quadrille.api.estimator.Goal;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.model.ForwardModel;
import dev.quadrille.api.model.SolveException;
import dev.quadrille.api.prior.Prior;
import dev.quadrille.api.rule.QuadratureRule;
import dev.quadrille.api.study.Deployment;
import dev.quadrille.api.study.Description;
import dev.quadrille.api.study.ResultWriter;
import dev.quadrille.api.study.StudyFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plugins that one run holds from start to end. */
public final class Plugins implements AutoCloseable {
    /** Of several plugins with one kind and type, the one of highest ranking is used. */
    public record Installed(Plugin plugin, int ranking, Revision revision) {
        public Installed(Plugin plugin, int ranking) {
            this(plugin, ranking, new ClassPathRevision(plugin.getClass()));
        }
    }

    /** The key that chooses a plugin. */
    public static final Setting<String> TYPE =
            Setting.text("type", "an installed type, as `quadrille list` shows them");

    private static final List<Map.Entry<String, Class<? extends Plugin>>> KINDS = List.of(
            Map.entry("model", ForwardModel.class),
            Map.entry("prior", Prior.class),
            Map.entry("estimator", PosteriorEstimator.class),
            Map.entry("rule", QuadratureRule.class),
            Map.entry("format", StudyFormat.class),
            Map.entry("writer", ResultWriter.class));

    private static final int MOST_CAUSES = 20;

    private final List<Installed> installed;
    private final Deployment.Hold hold;

    public Plugins(List<Installed> installed, Deployment.Hold hold) {
        this.installed = List.copyOf(installed);
        this.hold = hold;
    }

    /** The code behind one of these plugins. */
    @SuppressWarnings("ReferenceEquality")
    public Revision revisionOf(Plugin plugin) {
        return installed.stream()
                .filter(one -> one.plugin() == plugin)
                .findFirst()
                .orElseThrow()
                .revision();
    }

    /** Each plugin's bundle and its version. Without OSGi these are read from a jar, so only when asked for. */
    public List<String> bundles() {
        List<Revision> revisions = installed.stream().map(Installed::revision).toList();
        return Views.of(
                revisions.size(),
                i -> revisions.get(i).name() + " " + revisions.get(i).version());
    }

    /** Does work with these plugins. If it fails for want of a class that the host has withdrawn, it says so. */
    public <T> T use(Function<Plugins, T> work) {
        try {
            return work.apply(this);
        } catch (RuntimeException | LinkageError e) {
            List<String> withdrawn = installed.stream()
                    .map(Installed::revision)
                    .filter(Revision::withdrawn)
                    .map(Revision::name)
                    .distinct()
                    .toList();
            if (withdrawn.isEmpty() || !lacksCode(e)) {
                throw e;
            }
            throw new SolveException(
                    "the study has stopped, because the bundle " + String.join(" and ", withdrawn)
                            + " was updated or removed while it ran, and its old code is gone; run it again",
                    e);
        }
    }

    private static boolean lacksCode(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MOST_CAUSES)
                .anyMatch(cause -> cause instanceof LinkageError
                        || cause instanceof ClassNotFoundException
                        || cause instanceof IOException);
    }

    /** Lets the host drop the bundles that it has replaced since. */
    @Override
    public void close() {
        hold.close();
    }

    /** The plugins of a kind, ordered by type. */
    public <T extends Plugin> List<T> all(Class<T> kind) {
        return byType(kind).values().stream()
                .map(rivals -> kind.cast(winner(rivals)))
                .toList();
    }

    public <T extends Plugin> Optional<T> find(Class<T> kind, String type) {
        return Optional.ofNullable(byType(kind).get(type)).map(rivals -> kind.cast(winner(rivals)));
    }

    /** The plugin that a table's {@code type} names. */
    public <T extends Plugin> T named(Class<T> kind, Settings table) {
        Set<String> types = byType(kind).keySet();
        String cure = types.isEmpty() ? "add a bundle that provides one" : "";
        if (!table.has(TYPE)) {
            throw table.error(TYPE, "is missing; " + (types.isEmpty() ? cure : Spelling.cure("", types)));
        }
        String type = table.get(TYPE);
        return find(kind, type)
                .orElseThrow(() -> table.error(
                        TYPE,
                        "is \"" + type + "\", which is not installed; "
                                + (types.isEmpty() ? cure : Spelling.cure(type, types))));
    }

    /** The keys that a plugin's table may have. */
    public static List<Setting<?>> keysOf(Plugin plugin) {
        List<Setting<?>> keys = new ArrayList<>(List.of(TYPE));
        keys.addAll(settingsOf(plugin));
        return keys;
    }

    private static List<Setting<?>> settingsOf(Plugin plugin) {
        return plugin instanceof PosteriorEstimator
                ? Stream.concat(Goal.SETTINGS.stream(), plugin.settings().stream())
                        .toList()
                : plugin.settings();
    }

    public List<Description> descriptions() {
        return KINDS.stream()
                .flatMap(kind -> all(kind.getValue()).stream().map(plugin -> describe(kind.getKey(), plugin)))
                .toList();
    }

    private static Description describe(String kind, Plugin plugin) {
        return plugin instanceof ForwardModel model
                ? new Description(
                        kind,
                        model.type(),
                        model.summary(),
                        model.settings(),
                        model.probeColumns(),
                        model.acceptsOtherColumns())
                : new Description(kind, plugin.type(), plugin.summary(), settingsOf(plugin));
    }

    private Map<String, List<Installed>> byType(Class<? extends Plugin> kind) {
        Map<String, List<Installed>> byType = new TreeMap<>();
        for (Installed one : installed) {
            if (kind.isInstance(one.plugin())) {
                byType.computeIfAbsent(one.plugin().type(), _ -> new ArrayList<>())
                        .add(one);
            }
        }
        return byType;
    }

    private static Plugin winner(List<Installed> rivals) {
        List<Installed> best = highest(rivals, Installed::ranking);
        if (best.size() > 1) {
            throw new InputException("the type \"" + best.getFirst().plugin().type() + "\" is provided by "
                    + best.stream()
                            .map(one -> one.plugin().getClass().getName() + " in "
                                    + one.revision().name() + " "
                                    + one.revision().version())
                            .sorted()
                            .collect(Collectors.joining(" and by "))
                    + "; remove one, rename it, or give it a higher service.ranking");
        }
        return best.getFirst().plugin();
    }

    /** All candidates that share the highest rank. */
    public static <T> List<T> highest(List<T> candidates, java.util.function.ToIntFunction<T> rank) {
        int highest = candidates.stream().mapToInt(rank).max().orElse(0);
        return candidates.stream()
                .filter(one -> rank.applyAsInt(one) == highest)
                .toList();
    }
}
