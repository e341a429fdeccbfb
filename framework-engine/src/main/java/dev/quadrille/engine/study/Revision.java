package dev.quadrille.engine.study;

import java.util.jar.JarFile;

/** The code behind a plugin. */
public interface Revision {
    /** The bundle's symbolic name. */
    String name();

    String version();

    /**
     * Changes whenever the code does, though its version stays the same. It reads every class, which may take a few
     * tenths of a second.
     */
    String digest();

    /** Whether a jar's entry counts for the digest. Those that do not hold the time of the build. */
    static boolean isCode(String entry) {
        String name = entry.startsWith("/") ? entry.substring(1) : entry;
        return !(entry.endsWith("/")
                || name.equals(JarFile.MANIFEST_NAME)
                || name.startsWith("META-INF/maven/")
                || name.equals("module-info.class"));
    }

    /** Whether the host has withdrawn the code, so that classes which are not yet loaded never will be. */
    default boolean withdrawn() {
        return false;
    }
}
