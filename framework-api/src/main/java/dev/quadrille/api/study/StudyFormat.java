package dev.quadrille.api.study;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Plugin;
import dev.quadrille.api.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** Lets a file of another kind than TOML, such as a PEtab problem, stand for a study. */
@ConsumerType
public interface StudyFormat extends Plugin {
    /** The endings of the file names that this format reads, in lower case, such as {@code .yaml}. */
    List<String> suffixes();

    /**
     * The study's tables, as numbers, strings, booleans, lists, maps and {@link Value}s. Relative file names start from
     * the file's folder.
     *
     * @throws InputException if the file cannot be read
     */
    Map<String, ?> read(Path file);
}
