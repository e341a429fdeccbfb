package dev.quadrille.api;

import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.header.Attrs;
import aQute.bnd.header.Parameters;
import aQute.bnd.osgi.Jar;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Tree;
import aQute.bnd.service.diff.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The tree that bnd compares, as text, so that a baseline needs no old jar. A line holds an element and then its leaves,
 * with tabs between; its other children follow, indented by one more space. An element is its type, the change that
 * adding and removing it would be, and its name.
 */
record ApiText(List<String> lines) {
    static ApiText of(Jar bundle) throws Exception {
        List<String> lines = new ArrayList<>();
        write(new DiffPluginImpl().tree(bundle).get("<api>").serialize(), "", lines);
        return new ApiText(lines);
    }

    private static void write(Tree.Data element, String indent, List<String> lines) {
        List<Tree.Data> children = List.of(element.children);
        if (element.type == Type.INTERFACE && !has(element, "org.osgi.annotation.versioning.ProviderType")) {
            // Once bnd has met a default method, it takes the abstract ones after it for minor additions too.
            children.stream().filter(method -> has(method, "abstract")).forEach(method -> method.add = Delta.MAJOR);
        }
        lines.add(Stream.concat(Stream.of(element), children.stream().filter(child -> child.children.length == 0))
                .map(one -> one.type + " " + one.add + " " + one.rem + " " + one.name.replaceAll("\\s", " "))
                .collect(Collectors.joining("\t", indent, "")));
        children.stream()
                .filter(child -> child.children.length > 0)
                .forEach(child -> write(child, indent + " ", lines));
    }

    private static boolean has(Tree.Data element, String name) {
        return Stream.of(element.children).anyMatch(child -> child.name.equals(name));
    }

    Tree tree() throws Exception {
        Deque<Tree.Data> parents = new ArrayDeque<>(List.of(element("BUNDLE CHANGED CHANGED api")));
        for (String line : lines) {
            while (parents.size() > 1 + line.length() - line.stripLeading().length()) {
                parents.pop();
            }
            List<Tree.Data> elements = Stream.of(line.stripLeading().split("\t"))
                    .map(ApiText::element)
                    .toList();
            elements.stream().skip(1).forEach(leaf -> add(elements.getFirst(), leaf));
            add(parents.element(), elements.getFirst());
            parents.push(elements.getFirst());
        }
        return new DiffPluginImpl().deserialize(parents.getLast());
    }

    /** The packages with their versions. */
    Parameters exports() throws Exception {
        Parameters exports = new Parameters();
        for (Tree api : tree().getChildren()) {
            for (Tree exported : api.getChildren()) {
                Stream.of(exported.getChildren())
                        .filter(child -> child.getType() == Type.VERSION)
                        .forEach(
                                version -> exports.put(exported.getName(), Attrs.create("version", version.getName())));
            }
        }
        return exports;
    }

    private static Tree.Data element(String text) {
        String[] words = text.split(" ", 4);
        Tree.Data element = new Tree.Data();
        element.type = Type.valueOf(words[0]);
        element.add = Delta.valueOf(words[1]);
        element.rem = Delta.valueOf(words[2]);
        element.name = words[3];
        element.children = new Tree.Data[0];
        return element;
    }

    private static void add(Tree.Data parent, Tree.Data child) {
        parent.children =
                Stream.concat(Stream.of(parent.children), Stream.of(child)).toArray(Tree.Data[]::new);
    }
}
