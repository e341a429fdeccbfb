package dev.quadrille.engine.journal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/** Solves that are stored as one row: for each its key, the count of its numbers, and those, all little-endian. */
final class Block {
    static final int HEADER_BYTES = 2 * Long.BYTES + Integer.BYTES;

    private static final int FULL_BYTES = 1 << 20;

    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private final LongStream.Builder anchors = LongStream.builder();

    /** @param anchor whether the index is to lead from this solve to the block; the first always does */
    void add(Key key, double[] numbers, boolean anchor) {
        if (anchor || size() == 0) {
            anchors.add(key.high());
        }
        int length = HEADER_BYTES + Double.BYTES * numbers.length;
        if (bytes.remaining() < length) {
            bytes = ByteBuffer.allocate(2 * size() + length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(bytes.flip());
        }
        bytes.putLong(key.high()).putLong(key.low()).putInt(numbers.length);
        for (double number : numbers) {
            bytes.putDouble(number);
        }
    }

    int size() {
        return bytes.position();
    }

    boolean isFull() {
        return size() >= FULL_BYTES;
    }

    byte[] bytes() {
        return Arrays.copyOf(bytes.array(), size());
    }

    /** It may be asked once. */
    long[] anchors() {
        return anchors.build().toArray();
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
