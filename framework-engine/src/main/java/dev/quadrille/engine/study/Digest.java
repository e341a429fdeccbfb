package dev.quadrille.engine.study;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quadrille.api.Settings;
import dev.quadrille.api.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** SHA-256 of a study's values, whatever the order of a table's keys and the spelling of a number. */
public final class Digest {
    private final MessageDigest sha;

    public Digest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }

    /** Adds a value, a table, bytes, or lists and maps of them. Each part states its kind and size, so none runs into the next. */
    public Digest add(Object content) {
        switch (content) {
            case Value value -> add(value.content());
            case Settings table -> add(table.values());
            case Map<?, ?> table -> {
                mark('{', table.size());
                new TreeMap<>(table).forEach((key, value) -> add(key).add(value));
            }
            case List<?> list -> {
                mark('[', list.size());
                list.forEach(this::add);
            }
            case Number number -> mark('#', Double.doubleToLongBits(number.doubleValue()));
            case byte[] bytes -> {
                mark('"', bytes.length);
                sha.update(bytes);
            }
            default -> add(content.toString().getBytes(UTF_8));
        }
        return this;
    }

    /** Adds the content of every file that some text within the value names. */
    Digest addFiles(Value value) {
        if (value.content() instanceof Map) {
            new TreeMap<>(value.table()).values().forEach(this::addFiles);
        } else if (value.content() instanceof List) {
            value.list().forEach(this::addFiles);
        } else if (value.content() instanceof String name) {
            try {
                Path file = value.origin().folder().resolve(name);
                if (Files.isRegularFile(file)) {
                    mark('/', Files.size(file));
                    try (InputStream in = Files.newInputStream(file)) {
                        in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), sha));
                    }
                }
            } catch (InvalidPathException _) {
                return this; // text of another kind, such as a formula
            } catch (IOException e) {
                throw value.mustBe("a readable file (" + e.getMessage() + ")");
            }
        }
        return this;
    }

    private void mark(char kind, long number) {
        sha.update(ByteBuffer.allocate(Character.BYTES + Long.BYTES)
                .putChar(kind)
                .putLong(number)
                .array());
    }

    public String hex() {
        return HexFormat.of().formatHex(sha.digest());
    }
}
