package dev.quadrille.massaction.ode.graph;

import dev.quadrille.numerics.kernel.Tapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders a program's nodes, gives them slots and writes their code. Nodes go by their depth, so that neighbours do not
 * wait for each other, and then by their operation and length, so that the processor can predict its branches.
 */
final class Assembler {
    private static final int FOREVER = Integer.MAX_VALUE;

    private final List<List<Node>> sections;
    private final List<List<Node>> schedules = new ArrayList<>();
    private final List<Node> constants = new ArrayList<>();
    private final boolean reuse;

    // By the nodes' ids.
    private final int[] depths;
    private final int[] usesLeft;
    private final int[] slots;

    private final ArrayDeque<Integer> free = new ArrayDeque<>();
    private int slotCount;
    private int words;

    Assembler(List<Node> inputs, List<List<Node>> sections, boolean reuse) {
        this.sections = sections;
        this.reuse = reuse;
        int ids = idsBelow(inputs);
        for (List<Node> outputs : sections) {
            ids = Math.max(ids, idsBelow(outputs));
        }
        depths = new int[ids];
        usesLeft = new int[ids];
        slots = new int[ids];
        for (Node input : inputs) {
            keep(input);
        }
        for (List<Node> outputs : sections) {
            schedules.add(schedule(outputs));
        }
    }

    private static int idsBelow(List<Node> nodes) {
        int bound = 0;
        for (Node node : nodes) {
            bound = Math.max(bound, node.id + 1);
        }
        return bound;
    }

    private void keep(Node leaf) {
        depths[leaf.id] = 1;
        usesLeft[leaf.id] = FOREVER;
        slots[leaf.id] = slotCount++;
    }

    /** The nodes that these outputs need and no earlier section computes. */
    private List<Node> schedule(List<Node> outputs) {
        List<Node> fresh = new ArrayList<>();
        for (Node output : outputs) {
            visit(output, fresh);
            usesLeft[output.id] = FOREVER;
        }
        for (int next = 0; next < fresh.size(); next++) {
            Node node = fresh.get(next);
            words += node.kind == Node.Kind.SUM ? (node.arguments.length + 1) / 2 : 2;
            for (Node argument : node.arguments) {
                visit(argument, fresh);
                usesLeft[argument.id] += usesLeft[argument.id] == FOREVER ? 0 : 1;
            }
        }
        fresh.sort((a, b) -> a.id - b.id);
        for (Node node : fresh) {
            for (Node argument : node.arguments) {
                depths[node.id] = Math.max(depths[node.id], depths[argument.id] + 1);
            }
        }
        fresh.sort(this::compare);
        return fresh;
    }

    private void visit(Node node, List<Node> fresh) {
        if (depths[node.id] > 0) {
            return;
        }
        switch (node.kind) {
            case INPUT -> throw new IllegalArgumentException("a program lacks an input");
            case CONSTANT -> {
                keep(node);
                constants.add(node);
            }
            case SUM, CALL -> {
                depths[node.id] = 1;
                fresh.add(node);
            }
        }
    }

    private int compare(Node a, Node b) {
        if (depths[a.id] != depths[b.id]) {
            return depths[a.id] - depths[b.id];
        }
        return a.operation != b.operation
                ? a.operation.compareTo(b.operation)
                : a.arguments.length - b.arguments.length;
    }

    Program program() {
        long[] code = new long[words];
        Program.Run[][] runs = new Program.Run[sections.size()][];
        int[][] outputs = new int[sections.size()][];
        int at = 0;
        for (int section = 0; section < runs.length; section++) {
            List<Node> schedule = schedules.get(section);
            List<Program.Run> own = new ArrayList<>();
            int from = at;
            for (int k = 0; k < schedule.size(); k++) {
                Node node = schedule.get(k);
                at = write(node, code, at);
                if (k + 1 == schedule.size() || schedule.get(k + 1).operation != node.operation) {
                    own.add(new Program.Run(node.operation, from, at));
                    from = at;
                }
            }
            runs[section] = own.toArray(new Program.Run[0]);
            outputs[section] = new int[sections.get(section).size()];
            for (int k = 0; k < outputs[section].length; k++) {
                outputs[section][k] = slots[sections.get(section).get(k).id];
            }
        }
        double[] blank = new double[slotCount];
        for (Node constant : constants) {
            blank[slots[constant.id]] = constant.value;
        }
        return new Program(code, runs, outputs, blank);
    }

    private int write(Node node, long[] code, int start) {
        Node[] arguments = node.arguments;
        int last = arguments.length - 1;
        int at = start;
        for (int k = 0; k == 0 || k < last; k += 2) {
            code[at++] = Tapes.operands(slots[arguments[k].id], slots[arguments[Math.min(k + 1, last)].id]);
        }
        for (Node argument : arguments) {
            if (reuse && usesLeft[argument.id] != FOREVER && --usesLeft[argument.id] == 0) {
                free.push(slots[argument.id]);
            }
        }
        slots[node.id] = free.isEmpty() ? slotCount++ : free.pop();
        code[at++] = Tapes.result(slots[node.id], slots[arguments[last].id]);
        return at;
    }
}
