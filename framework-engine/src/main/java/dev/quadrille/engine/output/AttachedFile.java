package dev.quadrille.engine.output;

import dev.quadrille.api.estimator.Attachment;
import dev.quadrille.api.study.Result;
import dev.quadrille.api.study.ResultWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** An estimator's or a writer's own file. */
record AttachedFile(Attachment attachment) implements ResultFile {
    /** They are written to memory first, so that a writer's fault cannot cost the result. */
    static List<AttachedFile> writtenBy(ResultWriter writer, Result result) {
        try {
            List<AttachedFile> files = new ArrayList<>();
            for (Attachment file : writer.files(result)) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                file.content().write(bytes);
                files.add(new AttachedFile(new Attachment(file.fileName(), bytes::writeTo)));
            }
            return List.copyOf(files);
        } catch (IOException | RuntimeException | LinkageError | VirtualMachineError | AssertionError e) {
            LoggerFactory.getLogger(AttachedFile.class)
                    .warn("The writer {} failed, so its files are left out: {}", writer.type(), e.toString());
            return List.of();
        }
    }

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
