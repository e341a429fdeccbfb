package dev.quadrille.engine.journal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/** Solves that are stored as one row: for each its key, the count of its numbers, and those, all little-endian. */
final class Block {
    static final int HEADER_BYTES = 2 * Long.BYTES + Integer.BYTES;
    private static final int FULL_BYTES = 1 << 20;

    /** @param anchor whether the index is to lead from this solve to its block; a block's first always does */
    record Solve(Key key, double[] numbers, boolean anchor) {
        int bytes() {
            return HEADER_BYTES + Double.BYTES * numbers.length;
        }
    }

    private final List<Solve> solves;
    private final int size;

    private Block(List<Solve> solves, int size) {
        this.solves = solves;
        this.size = size;
    }

    static List<Block> pack(List<Solve> solves) {
        List<Block> blocks = new ArrayList<>();
        int size = 0;
        for (int from = 0, to = 1; to <= solves.size(); to++) {
            size += solves.get(to - 1).bytes();
            if (size >= FULL_BYTES || to == solves.size()) {
                blocks.add(new Block(solves.subList(from, to), size));
                from = to;
                size = 0;
            }
        }
        return blocks;
    }

    /** @param anchors is given the keys by which the index is to find this block */
    byte[] bytes(List<Key> anchors) {
        ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
        for (Solve solve : solves) {
            if (solve.anchor || out.position() == 0) {
                anchors.add(solve.key);
            }
            write(solve, out);
        }
        return out.array();
    }

    private static void write(Solve solve, ByteBuffer out) {
        out.putLong(solve.key.high()).putLong(solve.key.low()).putInt(solve.numbers.length);
        out.asDoubleBuffer().put(solve.numbers);
        out.position(out.position() + Double.BYTES * solve.numbers.length);
    }

    static void read(byte[] block, BiConsumer<Key, double[]> solves) {
        ByteBuffer in = ByteBuffer.wrap(block).order(ByteOrder.LITTLE_ENDIAN);
        while (in.hasRemaining()) {
            Key key = new Key(in.getLong(), in.getLong());
            double[] numbers = new double[in.getInt()];
            Arrays.setAll(numbers, _ -> in.getDouble());
            solves.accept(key, numbers);
        }
    }
}
