package dev.quadrille.numerics.kernel;

import static dev.quadrille.numerics.kernel.Tapes.high;
import static dev.quadrille.numerics.kernel.Tapes.low;

final class PlainTapes implements Tapes {
    @Override
    public int lanes() {
        return 1;
    }

    @Override
    public int offset() {
        return 0;
    }

    @Override
    public Tapes fittedTo(double[] memory) {
        return this;
    }

    @Override
    public void sums(long[] code, int from, int to, double[] memory) {
        int at = from;
        while (at < to) {
            long word = code[at++];
            double sum = memory[low(word)] * memory[high(word)];
            for (word = code[at++]; word >= 0; word = code[at++]) {
                sum = Math.fma(memory[low(word)], memory[high(word)], sum);
            }
            memory[high(word)] = sum * memory[low(word)];
        }
    }

    @Override
    public void quotients(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            memory[high(code[at + 1])] = memory[low(code[at])] / memory[high(code[at])];
        }
    }

    @Override
    public void magnitudes(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            memory[high(code[at + 1])] = Math.abs(memory[low(code[at])]);
        }
    }

    @Override
    public void exponentials(long[] code, int from, int to, double[] memory) {
        for (int at = from; at < to; at += 2) {
            memory[high(code[at + 1])] = Loops.exp(memory[low(code[at])]);
        }
    }
}
