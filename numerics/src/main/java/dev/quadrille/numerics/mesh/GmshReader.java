package dev.quadrille.numerics.mesh;

import dev.quadrille.api.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads Gmsh's MSH 2.2 and 4.1 files, text or binary, as laid down in the Gmsh manual's chapter on file formats. */
public final class GmshReader {
    private static final long MOST_BYTES = 2_000_000_000;

    /** Each element is stored once for each group of its entity. */
    private static final int MOST_GROUPS = 100;

    private static final int[] NO_GROUPS = {};

    private final MshInput input;
    private final MshContent content;

    /** In MSH 4.1, the physical groups of each entity, by its dimension and tag. */
    private final Map<List<Integer>, int[]> entityGroups = new HashMap<>();

    private GmshReader(MshInput input) {
        this.input = input;
        content = new MshContent(input);
    }

    /**
     * Physical curves become sides and physical surfaces regions, under their names or else their numbers.
     *
     * @throws InputException unless the file holds a planar mesh of 3-node triangles
     */
    public static TriangleMesh read(Path file) {
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw new InputException(file + ": the file is over the limit of 2 GB; save the mesh alone, as binary");
            }
            return new GmshReader(new MshInput(file, Files.readAllBytes(file))).readSections();
        } catch (IOException e) {
            throw new InputException(file + ": cannot be read (" + e + "); check its name and permissions");
        }
    }

    private TriangleMesh readSections() {
        boolean legacy = readFormat().equals("2.2");
        boolean hasElements = false;
        for (Optional<String> next = input.nextSection(); next.isPresent(); next = input.nextSection()) {
            switch (next.get()) {
                case "PhysicalNames" -> readNames();
                case "Entities" -> readEntities();
                case "Nodes" -> {
                    if (legacy) {
                        readNodeList();
                    } else {
                        readNodeBlocks();
                    }
                }
                case "Elements" -> {
                    hasElements = true;
                    if (legacy) {
                        readElementList();
                    } else {
                        readElementBlocks();
                    }
                }
                case "PartitionedEntities" ->
                    throw input.error("the mesh is partitioned; save it whole, without -part or PartitionMesh");
                case "ParametricNodes" ->
                    throw input.error("MSH 2.2 with parametric nodes is not supported; save with -format msh41");
                default -> {
                    input.skipSection();
                    continue;
                }
            }
            input.endSection();
        }
        if (!hasElements) {
            throw input.error("the file has no $Elements: it is truncated, or was saved before meshing; run gmsh -2");
        }
        return content.toMesh();
    }

    /** Gives the version. */
    private String readFormat() {
        Optional<String> first = input.nextSection();
        while (first.equals(Optional.of("Comments"))) {
            input.skipSection();
            first = input.nextSection();
        }
        if (!first.equals(Optional.of("MeshFormat"))) {
            throw input.errorInFile("this is not an MSH 2.2 or 4.1 file: it does not begin with $MeshFormat in ASCII"
                    + " or UTF-8; make one with gmsh -2 -format msh41");
        }
        double version = input.real();
        if (version != 2.2 && version != 4.1) {
            throw input.error("MSH version " + version + " is not supported, only 2.2 and 4.1 are; convert it with"
                    + " gmsh FILE -save -format msh41 -o NEW.msh");
        }
        boolean binary = input.integer() != 0;
        int sizeBytes = input.integer();
        if (binary) {
            if (sizeBytes != Long.BYTES && (version == 2.2 || sizeBytes != Integer.BYTES)) {
                throw input.damaged("binary numbers of " + sizeBytes + " bytes are not supported");
            }
            input.declareBinary(sizeBytes);
        }
        input.endSection();
        return Double.toString(version);
    }

    private void readNames() {
        for (int left = input.plausible(input.integer()); left > 0; left--) {
            int dimension = input.integer();
            int group = input.integer();
            content.name(dimension, group, input.restOfLine().replaceAll("^\"|\"$", ""));
        }
    }

    private void readEntities() {
        input.beginData();
        int[] counts = {count(), count(), count(), count()};
        for (int dimension = 0; dimension < counts.length; dimension++) {
            for (int left = counts[dimension]; left > 0; left--) {
                int entity = input.integer();
                skipReals(dimension == 0 ? 3 : 6);
                // A group's sign gives an orientation.
                int[] groups = Arrays.stream(integers(count())).map(Math::abs).toArray();
                if (groups.length > MOST_GROUPS) {
                    throw input.error("entity " + entity + " is in over " + MOST_GROUPS
                            + " physical groups; keep those that the study names");
                }
                entityGroups.put(List.of(dimension, entity), groups);
                integers(dimension == 0 ? 0 : count());
                input.endRecord();
            }
        }
    }

    private void readNodeList() {
        int total = content.reserveNodes(input.integer());
        input.beginData();
        while (content.nodes() < total) {
            content.readNode(input.integer());
            input.endRecord();
        }
    }

    private void readNodeBlocks() {
        input.beginData();
        int blocks = count();
        int total = content.reserveNodes(input.size());
        skipTagRange();
        for (; blocks > 0; blocks--) {
            int dimension = input.integer();
            input.integer();
            boolean parametric = input.integer() != 0;
            int[] tags = new int[count()];
            if (tags.length > total - content.nodes()) {
                throw input.damaged("$Nodes holds more nodes than it announces");
            }
            Arrays.setAll(tags, _ -> input.size());
            for (int tag : tags) {
                content.readNode(tag);
                skipReals(parametric ? dimension : 0);
                input.endRecord();
            }
        }
    }

    /** In binary, runs of elements share a header with their type and their count of tags. */
    private void readElementList() {
        int left = input.plausible(input.integer());
        input.beginData();
        while (left > 0) {
            if (input.isBinary()) {
                int type = input.integer();
                int run = input.plausible(input.integer());
                int tags = input.integer();
                for (left -= run; run > 0; run--) {
                    readListedElement(input.integer(), type, tags);
                }
            } else {
                readListedElement(input.integer(), input.integer(), input.integer());
                left--;
            }
        }
    }

    private void readListedElement(int element, int type, int tagCount) {
        int[] tags = integers(input.plausible(tagCount));
        int[] groups = tags.length == 0 || tags[0] == 0 ? NO_GROUPS : new int[] {Math.abs(tags[0])};
        content.readElement(element, type, groups, input::integer);
    }

    private void readElementBlocks() {
        input.beginData();
        int blocks = count();
        long left = count();
        skipTagRange();
        for (; blocks > 0; blocks--) {
            int[] groups = entityGroups.getOrDefault(List.of(input.integer(), input.integer()), NO_GROUPS);
            int type = input.integer();
            for (int run = count(); run > 0; run--, left--) {
                content.readElement(input.size(), type, groups, input::size);
            }
        }
        if (left != 0) {
            throw input.damaged("$Elements holds " + (left > 0 ? "fewer" : "more") + " elements than it announces");
        }
    }

    private int count() {
        return input.plausible(input.size());
    }

    private int[] integers(int count) {
        int[] values = new int[count];
        Arrays.setAll(values, _ -> input.integer());
        return values;
    }

    private void skipTagRange() {
        input.size();
        input.size();
    }

    private void skipReals(int count) {
        for (int i = 0; i < count; i++) {
            input.real();
        }
    }
}
