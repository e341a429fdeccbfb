package dev.quadrille.engine.output;

import dev.quadrille.api.estimator.Attachment;
import java.io.IOException;
import java.io.OutputStream;

/** An estimator's own file. */
record AttachedFile(Attachment attachment) implements ResultFile {
    @Override
    public String name() {
        return attachment.fileName().substring(0, attachment.fileName().indexOf('.'));
    }

    @Override
    public String suffix() {
        return attachment.fileName().substring(name().length());
    }

    @Override
    public void write(OutputStream out) throws IOException {
        attachment.content().write(out);
    }
}
