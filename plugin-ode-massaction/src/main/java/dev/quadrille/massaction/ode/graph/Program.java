package dev.quadrille.massaction.ode.graph;

import static dev.quadrille.numerics.kernel.Tapes.high;
import static dev.quadrille.numerics.kernel.Tapes.low;

import dev.quadrille.numerics.formula.Operation;
import dev.quadrille.numerics.formula.Slopes;
import dev.quadrille.numerics.kernel.Tapes;
import java.util.Arrays;
import java.util.List;

/**
 * Nodes compiled to instructions for {@link Tapes}. Input k has slot k, and running changes no input. A program is in
 * sections; a later one may be left out, or else run once after those before it. Threads may share a program.
 */
public final class Program {
    /** Instructions of one operation, in which {@code ADD} stands for sums. */
    record Run(Operation operation, Loop loop, int from, int to) {
        Run(Operation operation, int from, int to) {
            this(operation, loopOf(operation), from, to);
        }
    }

    /** Called through an interface so that the JIT compiles each loop alone: in one method they take three times as long. */
    interface Loop {
        void run(Tapes tapes, long[] code, int from, int to, double[] memory);
    }

    private final long[] code;
    private final Run[][] sections;
    private final int[][] outputs;
    /** The constants in their slots. */
    private final double[] blank;

    Program(long[] code, Run[][] sections, int[][] outputs, double[] blank) {
        this.code = code;
        this.sections = sections;
        this.outputs = outputs;
        this.blank = blank;
    }

    /** A program with a section for each list of outputs. It reuses slots, so as to stay in the cache. */
    public static Program compact(List<Node> inputs, List<List<Node>> sections) {
        return new Assembler(inputs, sections, true).program();
    }

    /** A program that keeps every value, and so can be {@linkplain #reverse reversed}. */
    public static Program reversible(List<Node> inputs, List<List<Node>> sections) {
        return new Assembler(inputs, sections, false).program();
    }

    /** The length of the code, to which the time to run it is about proportional. */
    public int words() {
        return code.length;
    }

    /** The slots of a section's outputs. Do not change them. */
    public int[] slots(int section) {
        return outputs[section];
    }

    /** Room for all slots, at any offset. It is yet to be {@linkplain #clear cleared}. */
    public double[] newMemory(int lanes) {
        return new double[(blank.length + 1) * lanes];
    }

    /** Writes the constants, and zeros elsewhere. */
    public void clear(Tapes tapes, double[] memory) {
        for (int slot = 0; slot < blank.length; slot++) {
            int first = tapes.offset() + slot * tapes.lanes();
            Arrays.fill(memory, first, first + tapes.lanes(), blank[slot]);
        }
    }

    /** Runs all sections in one lane, on the inputs given in parts, and returns the memory. */
    public double[] evaluate(double[]... inputs) {
        double[] memory = blank.clone();
        int slot = 0;
        for (double[] part : inputs) {
            System.arraycopy(part, 0, memory, slot, part.length);
            slot += part.length;
        }
        for (int section = 0; section < sections.length; section++) {
            run(section, Tapes.PLAIN, memory);
        }
        return memory;
    }

    /** A section's outputs, from the memory of one lane. */
    public double[] outputs(int section, double[] memory) {
        int[] slots = outputs[section];
        double[] values = new double[slots.length];
        for (int k = 0; k < slots.length; k++) {
            values[k] = memory[slots[k]];
        }
        return values;
    }

    public void run(int section, Tapes tapes, double[] memory) {
        for (Run run : sections[section]) {
            run.loop.run(tapes, code, run.from, run.to, memory);
        }
    }

    private static Loop loopOf(Operation operation) {
        return switch (operation) {
            case ADD -> Tapes::sums;
            case DIVIDE -> Tapes::quotients;
            case ABS -> Tapes::magnitudes;
            case EXP -> Tapes::exponentials;
            default -> (tapes, code, from, to, memory) -> runLaneByLane(operation, tapes, code, from, to, memory);
        };
    }

    private static void runLaneByLane(
            Operation operation, Tapes tapes, long[] code, int from, int to, double[] memory) {
        int lanes = tapes.lanes();
        int offset = tapes.offset();
        for (int at = from; at < to; at += 2) {
            int a = low(code[at]) * lanes;
            int b = high(code[at]) * lanes;
            int c = low(code[at + 1]) * lanes;
            int result = high(code[at + 1]) * lanes;
            for (int lane = offset; lane < offset + lanes; lane++) {
                memory[result + lane] = operation.apply(memory[a + lane], memory[b + lane], memory[c + lane]);
            }
        }
    }

    /**
     * The gradient of a weighted sum of the outputs. The result begins with the inputs' entries.
     *
     * @param weights for the outputs of the first sections
     */
    public double[] gradient(double[][] weights, double[]... inputs) {
        double[] adjoints = new double[blank.length];
        for (int section = 0; section < weights.length; section++) {
            seed(section, weights[section], adjoints);
        }
        reverse(weights.length, evaluate(inputs), adjoints);
        return adjoints;
    }

    /** Adds weights on a section's outputs to the adjoints of their slots. */
    public void seed(int section, double[] weights, double[] adjoints) {
        for (int k = 0; k < weights.length; k++) {
            adjoints[outputs[section][k]] += weights[k];
        }
    }

    /**
     * Differentiates in reverse mode. A slope that is not finite counts as 0, as in {@link Gradients}.
     *
     * @param count how many sections were run
     * @param memory as they left it, in one lane
     * @param adjoints a weight for each slot; those of the inputs gain the gradient of the weighted sum
     */
    public void reverse(int count, double[] memory, double[] adjoints) {
        for (int section = count - 1; section >= 0; section--) {
            for (int k = sections[section].length - 1; k >= 0; k--) {
                Run run = sections[section][k];
                if (run.operation == Operation.ADD) {
                    reverseSums(run, memory, adjoints);
                } else {
                    reverseCalls(run, memory, adjoints);
                }
            }
        }
    }

    private void reverseSums(Run run, double[] memory, double[] adjoints) {
        int at = run.to - 1;
        while (at > run.from) {
            int scale = low(code[at]);
            double weight = adjoints[high(code[at])];
            double scaled = weight * memory[scale];
            double sum = 0;
            for (at--; at >= run.from && code[at] >= 0; at--) {
                // What nothing depends on may be NaN.
                if (weight != 0) {
                    int a = low(code[at]);
                    int b = high(code[at]);
                    sum += memory[a] * memory[b];
                    adjoints[a] += scaled * memory[b];
                    adjoints[b] += scaled * memory[a];
                }
            }
            adjoints[scale] += weight * sum;
        }
    }

    private void reverseCalls(Run run, double[] memory, double[] adjoints) {
        for (int at = run.to - 2; at >= run.from; at -= 2) {
            int a = low(code[at]);
            int b = high(code[at]);
            int result = high(code[at + 1]);
            double weight = adjoints[result];
            if (run.operation == Operation.IF) {
                adjoints[memory[a] != 0 ? b : low(code[at + 1])] += weight;
            } else if (weight != 0) {
                double[] variables = {memory[a], memory[b], memory[result]};
                for (int k = 0; k < 2; k++) {
                    double slope = Slopes.of(run.operation, k).evaluate(variables);
                    adjoints[k == 0 ? a : b] += Double.isFinite(slope) ? weight * slope : 0;
                }
            }
        }
    }
}
