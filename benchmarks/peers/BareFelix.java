import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;

/** Boots Felix with Declarative Services and nothing else, and stops it. Arguments: a cache folder, then the jars. */
public class BareFelix {
    public static void main(String[] arguments) throws Exception {
        Felix felix = new Felix(
                Map.of("org.osgi.framework.storage", arguments[0], "org.osgi.framework.storage.clean", "onFirstInit"));
        felix.start();
        List<Bundle> bundles = new ArrayList<>();
        for (int k = 1; k < arguments.length; k++) {
            bundles.add(felix.getBundleContext().installBundle("reference:file:" + Path.of(arguments[k]).toAbsolutePath()));
        }
        for (Bundle bundle : bundles) {
            bundle.start();
        }
        felix.stop();
        felix.waitForStop(0);
        System.exit(0);
    }
}
