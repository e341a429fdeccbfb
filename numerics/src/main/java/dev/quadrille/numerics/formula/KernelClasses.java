package dev.quadrille.numerics.formula;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** The hidden classes of one scope's formulas, which are unloaded with them. Equal code is loaded once. */
final class KernelClasses {
    /** With more classes than this in turn, calls miss the processor's caches and cost more than walking trees. */
    private static final int FEW = 64;

    private final AtomicInteger formulas = new AtomicInteger();
    private final Map<ByteBuffer, Constructor<? extends Kernel>> byCode = new HashMap<>();

    void countFormula() {
        formulas.incrementAndGet();
    }

    /** Whether formulas that differ only in their constants and variables should share a class. */
    boolean crowded() {
        return formulas.get() > FEW;
    }

    synchronized Kernel instantiate(byte[] code, Kernel[] parts, double[] constants, int[] indices) {
        try {
            Constructor<? extends Kernel> constructor = byCode.get(ByteBuffer.wrap(code));
            if (constructor == null) {
                constructor = MethodHandles.lookup()
                        .defineHiddenClass(code, true)
                        .lookupClass()
                        .asSubclass(Kernel.class)
                        .getDeclaredConstructor(Kernel[].class, double[].class, int[].class);
                byCode.put(ByteBuffer.wrap(code), constructor);
            }
            return constructor.newInstance(parts, constants, indices);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a compiled formula did not load", e);
        }
    }
}
