package dev.quadrille.numerics.mesh;

/** Numbers ordered pairs of nodes as they first appear: a hash table with open addressing and no boxes. */
final class PairIndex {
    private final IntList firsts = new IntList();
    private final IntList seconds = new IntList();

    /** A pair's number plus 1, or 0 where the slot is empty. */
    private int[] slots;

    PairIndex(int expectedPairs) {
        slots = new int[4 * Integer.highestOneBit(expectedPairs + 8)];
    }

    /** The pair's number, which is {@link #size} before the call if the pair is new. */
    int add(int first, int second) {
        if (2 * size() >= slots.length) {
            slots = new int[4 * slots.length];
            for (int pair = 0; pair < size(); pair++) {
                slots[slot(firsts.get(pair), seconds.get(pair))] = pair + 1;
            }
        }
        int slot = slot(first, second);
        if (slots[slot] == 0) {
            firsts.add(first);
            seconds.add(second);
            slots[slot] = size();
        }
        return slots[slot] - 1;
    }

    /** The pair's number, or -1. */
    int find(int first, int second) {
        return slots[slot(first, second)] - 1;
    }

    int size() {
        return firsts.size();
    }

    int[] firsts() {
        return firsts.toArray();
    }

    int[] seconds() {
        return seconds.toArray();
    }

    private int slot(int first, int second) {
        long hash = ((long) first << 32 | second) * 0x9E3779B97F4A7C15L;
        int slot = (int) (hash >>> (33 + Integer.numberOfLeadingZeros(slots.length)));
        while (slots[slot] != 0 && (firsts.get(slots[slot] - 1) != first || seconds.get(slots[slot] - 1) != second)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }
}
