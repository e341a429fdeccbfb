package dev.quadrille.engine.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quadrille.api.estimator.Attachment;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;

/** Content in UTF-8. */
interface TextFile extends Attachment.Content {
    void writeText(Writer out) throws IOException;

    @Override
    default void write(OutputStream out) throws IOException {
        Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
        writeText(text);
        text.flush();
    }
}
