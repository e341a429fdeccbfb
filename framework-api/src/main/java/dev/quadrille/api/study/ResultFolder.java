package dev.quadrille.api.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** A folder that one run has claimed for its result. */
@ProviderType
public interface ResultFolder extends AutoCloseable {
    Path path();

    /** Whether a run that is journalled here goes on with the folder's earlier one. */
    boolean resumes();

    /**
     * Writes each file whole, and {@code result.json} last.
     *
     * @return the names of the files
     */
    List<String> write(Result result) throws IOException;

    /** Gives up the claim. If nothing was written, the folder is left as it was found. */
    @Override
    void close() throws IOException;
}
