package dev.quadrille.api.text;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Where a {@link Summary} goes: a terminal, or a page. Everything that it is given is plain text. */
@ConsumerType
public interface Sheet {
    /** Ends a group of lines that belong together. The first group is the verdict. */
    void gap();

    /** A line that stays whole. An indented one is to be typed, or is a detail of the one before. */
    void line(String text);

    /** Sentences that may wrap. */
    void paragraph(String text);

    /** A header and rows, each with a label and then numbers. */
    void table(List<List<String>> rows);

    /** The most rows that a table should have. */
    int mostRows();

    /** Whether fields are drawn, so that their ranges need no telling. */
    boolean drawsFields();
}
