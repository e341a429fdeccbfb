import dev.quadrille.api.study.RunMonitor;
import dev.quadrille.api.study.StudyRunner;
import java.nio.file.Path;
import java.util.List;

/** Runs a study through the Java API, with no OSGi. */
public class PlainHost {
    public static void main(String[] arguments) {
        StudyRunner runner = StudyRunner.load();
        System.exit(runner.run(runner.read(Path.of(arguments[0]), List.of()), 2, RunMonitor.NONE).converged() ? 0 : 3);
    }
}
