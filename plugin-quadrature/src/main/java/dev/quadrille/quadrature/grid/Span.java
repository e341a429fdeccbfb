package dev.quadrille.quadrature.grid;

import java.util.Arrays;

/** Blocks laid end to end along one side of a tensor, one block for each level. A block may be empty. */
public final class Span {
    private final int[] starts;

    public Span(int[] sizes) {
        starts = new int[sizes.length + 1];
        for (int block = 0; block < sizes.length; block++) {
            starts[block + 1] = starts[block] + sizes[block];
        }
    }

    public int start(int block) {
        return starts[block];
    }

    public int size(int block) {
        return starts[block + 1] - starts[block];
    }

    public int length() {
        return starts[starts.length - 1];
    }

    /** This span with one more block. */
    public Span plus(int size) {
        int[] sizes = new int[starts.length];
        Arrays.setAll(sizes, block -> block < sizes.length - 1 ? size(block) : size);
        return new Span(sizes);
    }
}
