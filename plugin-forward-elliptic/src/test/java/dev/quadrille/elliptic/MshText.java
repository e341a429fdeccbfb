package dev.quadrille.elliptic;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes MSH 2.2 files, numbering the groups of lines, the nodes and the elements from 1. */
final class MshText {
    private MshText() {}

    static String write(Path file, List<String> sides, List<String> nodes, List<String> elements) throws IOException {
        String text = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n" + section("PhysicalNames", "1 %d \"%s\"\n", sides)
                + section("Nodes", "%d %s\n", nodes) + section("Elements", "%d %s\n", elements);
        return Files.writeString(file, text).toString();
    }

    private static String section(String name, String format, List<String> rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(i -> String.format(Locale.ROOT, format, i + 1, rows.get(i)))
                .collect(Collectors.joining("", "$" + name + "\n" + rows.size() + "\n", "$End" + name + "\n"));
    }
}
