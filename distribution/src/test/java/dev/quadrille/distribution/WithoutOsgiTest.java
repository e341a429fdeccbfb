package dev.quadrille.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.estimator.PosteriorEstimator;
import dev.quadrille.api.study.StudyRunner;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.slf4j.Logger;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** What OSGi finds through Declarative Services, ServiceLoader must find too. */
class WithoutOsgiTest {
    private record Component(String name, String service) {}

    @Test
    void theClassPathHasEveryComponent() throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars()) {
            urls.add(jar.toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertFindsEveryComponent(loader);
        }
    }

    @Test
    void theModulePathHasEveryComponent() throws Exception {
        ModuleLayer boot = ModuleLayer.boot();
        String api = "dev.quadrille.framework.api";
        List<String> roots = new ArrayList<>(List.of(api));
        // The command line is the only user of commands, so nothing binds a module that has no other service.
        ModuleFinder finder = ModuleFinder.of(jars().toArray(Path[]::new));
        finder.findAll().stream()
                .map(module -> module.descriptor().name())
                .filter(name -> name.startsWith("dev.quadrille."))
                .forEach(roots::add);
        assertFindsEveryComponent(boot.defineModulesWithOneLoader(
                        boot.configuration().resolveAndBind(finder, ModuleFinder.of(), roots),
                        ClassLoader.getPlatformClassLoader())
                .findLoader(api));
    }

    /** A Maven project would get such a class twice, which the module path refuses. The cure is an optional dependency. */
    @Test
    void noJarEmbedsALibraryThatMavenBringsToo() throws Exception {
        for (Path path : jars()) {
            try (JarFile jar = new JarFile(path.toFile())) {
                if (jar.getManifest()
                        .getMainAttributes()
                        .getValue("Bundle-SymbolicName")
                        .startsWith("dev.quadrille.")) {
                    assertThat(jar.stream()
                                    .map(JarEntry::getName)
                                    .filter(name -> name.matches("(?!dev/quadrille/).*/[A-Z]\\w*\\.class"))
                                    .filter(name -> getClass()
                                                    .getClassLoader()
                                                    .resources(name)
                                                    .count()
                                            > 1)
                                    .limit(1))
                            .as("in %s", path)
                            .isEmpty();
                }
            }
        }
    }

    private static void assertFindsEveryComponent(ClassLoader loader) throws Exception {
        Class<?> plugin = loader.loadClass(Plugin.class.getName());
        List<Component> components = components();
        assertThat(components).contains(new Component("dev.quadrille.auto.Auto", PosteriorEstimator.class.getName()));
        for (Component component : components) {
            Class<?> service = loader.loadClass(component.service());
            Class<?> kind = plugin.isAssignableFrom(service) ? plugin : service;
            assertThat(ServiceLoader.load(kind, loader).stream()
                            .map(provider -> provider.get().getClass().getName()))
                    .as("the providers of %s; a new kind of service is listed in bnd.bnd", service)
                    .contains(component.name());
        }
        assertThat(ServiceLoader.load(loader.loadClass(StudyRunner.class.getName()), loader))
                .hasSize(1);
    }

    private static List<Path> jars() throws IOException, URISyntaxException {
        try (Stream<Path> bundles = Files.list(Outcome.BUNDLES)) {
            return Stream.concat(bundles, Stream.of(jarOf(Plugin.class), jarOf(Logger.class)))
                    .toList();
        }
    }

    private static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** Those that provide a service of the API, but for the engine. */
    private static List<Component> components() throws Exception {
        List<Component> components = new ArrayList<>();
        for (Path path : jars()) {
            try (JarFile jar = new JarFile(path.toFile())) {
                String files = jar.getManifest().getMainAttributes().getValue("Service-Component");
                for (String file : files == null ? new String[0] : files.split(",", -1)) {
                    Document xml = DocumentBuilderFactory.newInstance()
                            .newDocumentBuilder()
                            .parse(jar.getInputStream(jar.getEntry(file)));
                    String name = attributes(xml, "implementation", "class").getFirst();
                    attributes(xml, "provide", "interface").stream()
                            .filter(service -> service.startsWith("dev.quadrille.api.")
                                    && !service.equals(StudyRunner.class.getName()))
                            .forEach(service -> components.add(new Component(name, service)));
                }
            }
        }
        return components;
    }

    private static List<String> attributes(Document xml, String tag, String attribute) {
        NodeList elements = xml.getElementsByTagName(tag);
        return IntStream.range(0, elements.getLength())
                .mapToObj(i -> ((Element) elements.item(i)).getAttribute(attribute))
                .toList();
    }
}
