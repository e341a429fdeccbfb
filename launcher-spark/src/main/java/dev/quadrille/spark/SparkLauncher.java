package dev.quadrille.spark;

import dev.quadrille.launcher.Launcher;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** The command line under {@code spark-submit}. This jar lies in a folder beside that of the bundles. */
public final class SparkLauncher {
    private SparkLauncher() {}

    public static void main(String[] arguments) {
        System.getProperties()
                .putIfAbsent(
                        "quadrille.bundles", folder().resolveSibling("bundles").toString());
        Launcher.main(arguments);
    }

    /** The folder of this jar and of those that it needs. */
    static Path folder() {
        try {
            return Path.of(SparkLauncher.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .resolveSibling("");
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
