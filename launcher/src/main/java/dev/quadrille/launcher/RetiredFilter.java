package dev.quadrille.launcher;

import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.bundle.CollisionHook;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/** Lets a new bundle have the name and version of a retired one, and keeps it from taking that one's classes. */
final class RetiredFilter implements CollisionHook, ResolverHook, AutoCloseable {
    private final Predicate<Bundle> retired;
    private final List<ServiceRegistration<?>> hooks;

    RetiredFilter(BundleContext context, Predicate<Bundle> retired) {
        this.retired = retired;
        hooks = List.of(
                context.registerService(CollisionHook.class, this, null),
                context.registerService(ResolverHookFactory.class, (ResolverHookFactory) _ -> this, null));
    }

    @Override
    public void filterCollisions(int operation, Bundle target, Collection<Bundle> rivals) {
        rivals.removeIf(retired);
    }

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> rivals) {
        if (isRetired(singleton)) {
            rivals.clear();
        }
        rivals.removeIf(this::isRetired);
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        if (!retired.test(requirement.getRevision().getBundle())) {
            candidates.removeIf(this::isRetired);
        }
    }

    private boolean isRetired(BundleCapability capability) {
        return retired.test(capability.getRevision().getBundle());
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void end() {}

    @Override
    public void close() {
        hooks.forEach(ServiceRegistration::unregister);
    }
}
