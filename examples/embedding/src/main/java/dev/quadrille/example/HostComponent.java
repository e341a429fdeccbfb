package dev.quadrille.example;

import dev.quadrille.api.study.StudyRunner;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** In any OSGi container. Start this bundle after the plugins that its studies name. It stops the container when done. */
@Component
public final class HostComponent {
    @Activate
    public HostComponent(@Reference StudyRunner runner, BundleContext context) {
        Bundle framework = context.getBundle(0);
        new Thread(() -> runAndStop(runner, framework), "example").start();
    }

    private static void runAndStop(StudyRunner runner, Bundle framework) {
        try (AutoCloseable stop = framework::stop) {
            Host.runStudies(runner);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
