package dev.quadrille.numerics.mesh;

import dev.quadrille.api.InputException;
import dev.quadrille.api.Origin;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The words and numbers of an MSH file, as text or binary, and errors that say where reading stands. */
final class MshInput {
    private static final String SAVE_AGAIN = "save the mesh again from Gmsh";
    private static final int LONGEST_SHOWN = 40;
    private static final int LONGEST_SECTION_NAME = 256;

    private final Path file;
    private final byte[] bytes;
    private final ByteBuffer buffer;
    private int position;
    private String section = "";

    /** The width of a size_t in a binary file; 0 in a text file. */
    private int sizeBytes;

    private boolean inBinary;

    MshInput(Path file, byte[] bytes) {
        this.file = file;
        this.bytes = bytes;
        buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Reads the binary number 1, which gives the byte order of the rest. */
    void declareBinary(int sizeBytes) {
        this.sizeBytes = sizeBytes;
        beginData();
        int one = integer();
        if (one == Integer.reverseBytes(1)) {
            buffer.order(ByteOrder.BIG_ENDIAN);
        } else if (one != 1) {
            throw damaged("the binary data are damaged, as by a transfer in text mode");
        }
    }

    boolean isBinary() {
        return sizeBytes > 0;
    }

    /** Moves into the next section and gives its name, or none at the file's end. Gmsh too ignores text in between. */
    Optional<String> nextSection() {
        while (position < bytes.length && bytes[position] != '$') {
            position++;
        }
        if (position == bytes.length) {
            return Optional.empty();
        }
        section = word().substring(1);
        if (section.length() > LONGEST_SECTION_NAME) {
            throw damaged("a section's name has over " + LONGEST_SECTION_NAME + " characters");
        }
        return Optional.of(section);
    }

    /** From the next line to the section's end, the numbers of a binary file are binary. */
    void beginData() {
        if (isBinary()) {
            restOfLine();
            advance(1);
            inBinary = true;
        }
    }

    void endSection() {
        inBinary = false;
        String found = word();
        if (!found.equals("$End" + section)) {
            throw unexpected(found, "$End" + section);
        }
    }

    void skipSection() {
        byte[] end = ("$End" + section).getBytes(StandardCharsets.UTF_8);
        int first;
        do {
            first = advance(end.length);
            position = first + 1;
        } while (bytes[first] != '$' || !Arrays.equals(bytes, first, first + end.length, end, 0, end.length));
        position = first + end.length;
    }

    /** What the format calls an int. */
    int integer() {
        return narrow(inBinary ? buffer.getInt(advance(Integer.BYTES)) : decimal());
    }

    /** What the format calls a size_t. */
    int size() {
        return inBinary && sizeBytes == Long.BYTES ? narrow(buffer.getLong(advance(Long.BYTES))) : integer();
    }

    /** Refuses a count of records that the rest of the file could not hold, before anything is allocated for them. */
    int plausible(int count) {
        if (count < 0 || count > bytes.length - position) {
            throw damaged("$" + section + " announces " + count + " entries, which the file cannot hold;"
                    + " it is truncated or damaged");
        }
        return count;
    }

    double real() {
        if (inBinary) {
            return buffer.getDouble(advance(Double.BYTES));
        }
        String word = word();
        try {
            return Double.parseDouble(word);
        } catch (NumberFormatException _) {
            throw unexpected(word, "a number");
        }
    }

    /** Checks that a line of text holds no more, so that a lost or added number cannot shift all that follow. */
    void endRecord() {
        if (inBinary) {
            return;
        }
        while (!atLineEnd() && isSpace(bytes[position])) {
            position++;
        }
        if (!atLineEnd()) {
            throw damaged("this line or the one before has the wrong count of numbers");
        }
    }

    String word() {
        int first = nextWord();
        return new String(bytes, first, position - first, StandardCharsets.UTF_8);
    }

    String restOfLine() {
        int first = position;
        while (!atLineEnd()) {
            position++;
        }
        return new String(bytes, first, position - first, StandardCharsets.UTF_8).strip();
    }

    InputException damaged(String cause) {
        return error(cause + "; " + SAVE_AGAIN);
    }

    /** An error at the line, or in a binary file the byte, that was read last. */
    InputException error(String complaint) {
        if (isBinary()) {
            return errorInFile("at byte " + position + ", " + complaint);
        }
        int line = 1;
        for (int i = 0; i < position - 1; i++) {
            line += endsLine(i) ? 1 : 0;
        }
        return new Origin(file.toString(), line, "", file).error(complaint);
    }

    /** An error that belongs to no one line. */
    InputException errorInFile(String complaint) {
        return new Origin(file.toString(), 0, "", file).error(complaint);
    }

    private long decimal() {
        int first = nextWord();
        if (position == bytes.length) {
            throw truncated();
        }
        boolean negative = bytes[first] == '-' && position > first + 1;
        long value = 0;
        for (int i = negative ? first + 1 : first; i < position; i++) {
            if (bytes[i] < '0' || bytes[i] > '9' || value >= Long.MAX_VALUE / 10) {
                position = first;
                throw unexpected(word(), "a whole number");
            }
            value = 10 * value + (bytes[i] - '0');
        }
        return negative ? -value : value;
    }

    private int narrow(long value) {
        if (value != (int) value) {
            throw damaged("the count or tag " + value + " is beyond the limit of " + Integer.MAX_VALUE);
        }
        return (int) value;
    }

    /** Moves past the next word, and gives its start. */
    private int nextWord() {
        while (position < bytes.length && isSpace(bytes[position])) {
            position++;
        }
        int first = advance(1);
        while (position < bytes.length && !isSpace(bytes[position])) {
            position++;
        }
        return first;
    }

    /** Moves past some bytes, and gives their start. */
    private int advance(int count) {
        if (count > bytes.length - position) {
            position = bytes.length;
            throw truncated();
        }
        position += count;
        return position - count;
    }

    private InputException truncated() {
        return error("the file is truncated: it ends within $" + section + "; copy it again, or " + SAVE_AGAIN);
    }

    private InputException unexpected(String found, String wanted) {
        if (position == bytes.length) {
            return truncated();
        }
        String shown =
                found.substring(0, Math.min(found.length(), LONGEST_SHOWN)).replaceAll("\\p{C}", "?");
        return damaged("$" + section + " has \"" + shown + "\" where " + wanted + " belongs");
    }

    private boolean atLineEnd() {
        return position == bytes.length || endsLine(position);
    }

    /** A line ends in LF, CR LF or CR. */
    private boolean endsLine(int i) {
        return bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n'));
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\n' || b == '\r' || b == '\t';
    }
}
