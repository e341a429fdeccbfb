package dev.quadrille.engine;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Generators that depend only on a study's seed and their own name. */
final class RandomStreams {
    private RandomStreams() {}

    static RandomGenerator of(long seed, String name) {
        long mixed = new SplittableRandom(seed).nextLong();
        for (int i = 0; i < name.length(); i++) {
            mixed = new SplittableRandom(mixed + name.charAt(i)).nextLong();
        }
        return new SplittableRandom(mixed);
    }
}
