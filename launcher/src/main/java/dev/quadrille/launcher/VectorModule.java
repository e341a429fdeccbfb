package dev.quadrille.launcher;

import java.util.List;
import org.slf4j.LoggerFactory;

/**
 * Adds the Vector API to the running JVM, as the JDK adds its own management agent. The option {@code --add-modules}
 * would print a warning at every start, which nothing turns off. Kernels ask for the API only once a study runs.
 */
final class VectorModule {
    /** The module and its one package. */
    private static final String NAME = "jdk.incubator.vector";

    /** A property for the rehearsal: the JVM makes no cache from a run that has used the module. */
    static final String LEAVE_OUT = "quadrille.scalar";

    private VectorModule() {}

    private static boolean addedAtStart() {
        return ModuleLayer.boot().findModule(NAME).isPresent();
    }

    /** Felix exports the packages of only those modules that the JVM started with. */
    static List<String> packagesUnknownToFelix() {
        return addedAtStart() ? List.of() : List.of(NAME);
    }

    static void load() {
        if (addedAtStart() || Boolean.getBoolean(LEAVE_OUT)) {
            return;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
        } catch (ReflectiveOperationException _) {
            LoggerFactory.getLogger(VectorModule.class)
                    .warn("Solves will be slower without the Vector API; try QUADRILLE_OPTS=--add-modules={}", NAME);
        }
    }
}
