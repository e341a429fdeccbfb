package dev.quadrille.api.study;

import dev.quadrille.api.Plugin;
import dev.quadrille.api.estimator.Attachment;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Adds files of its own, such as a report, to each result folder. A writer that fails costs only its own files. */
@ConsumerType
public interface ResultWriter extends Plugin {
    /** The files for a result; none if the writer has nothing to show of it. */
    List<Attachment> files(Result result);
}
