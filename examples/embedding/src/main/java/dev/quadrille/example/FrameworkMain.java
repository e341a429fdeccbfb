package dev.quadrille.example;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** Boots the OSGi framework on the class path, such as Felix or Equinox, and starts the given jars in order. */
public final class FrameworkMain {
    private FrameworkMain() {}

    public static void main(String[] jars) throws BundleException, InterruptedException {
        Framework framework = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE, "osgi-cache",
                        Constants.FRAMEWORK_STORAGE_CLEAN, Constants.FRAMEWORK_STORAGE_CLEAN_ONFIRSTINIT,
                        // SLF4J 2 as a bundle would need a mediator to find its provider.
                        Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                                "org.slf4j;org.slf4j.helpers;org.slf4j.spi;version=2.0"));
        framework.start();
        List<Bundle> bundles = new ArrayList<>();
        for (String jar : jars) {
            bundles.add(framework
                    .getBundleContext()
                    .installBundle(Path.of(jar).toUri().toString()));
        }
        for (Bundle bundle : bundles) {
            bundle.start();
        }
        framework.waitForStop(0);
    }
}
